"""A reviewed game, made ready for the pages that show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import chess

from coaching.models import Correction, Review
from coaching.played import has_clocks
from coaching.reviewing import tags_of
from coaching.style.odds import Odds, odds_of
from coaching.tagging import HABITS_BY_KEY
from engine.findings import Mistake, Tag
from engine.habits import Habit
from games.models import Game
from games.notation import Step, board_at, steps

SHOWN_PLIES = 8


@dataclass(frozen=True)
class Finding:
    habit: Habit
    tag: Tag


@dataclass(frozen=True)
class Moment:
    """A mistake, with its moves written out."""

    mistake: Mistake
    decisive: bool
    findings: tuple[Finding, ...]
    played: Step
    better: list[Step]
    refutation: list[Step]
    odds: Odds | None
    """None until the move model has seen it."""

    @property
    def before(self) -> int:
        """Plies played before it."""
        return self.mistake.ply - 1

    @property
    def lines(self) -> dict[str, list[Step]]:
        """Both start from the position before the move."""
        return {
            "refutation": [self.played, *self.refutation][:SHOWN_PLIES],
            "better": self.better[:SHOWN_PLIES],
        }

    @property
    def arrows(self) -> str:
        """In the form that the board's `arrows` attribute takes."""
        named = {"threat": self.mistake.threat, "played": self.mistake.played, "better": self.mistake.best}
        return " ".join(f"{kind}:{uci}" for kind, uci in named.items() if uci)

    @property
    def squares(self) -> str:
        return " ".join(square for finding in self.findings for square in finding.tag.squares)


@dataclass(frozen=True)
class Summary:
    """Why a game was lost, for a list of games."""

    game: Game
    findings: tuple[Finding, ...]
    decisive: Moment | None
    fen: str
    """Where it was lost: before the decisive move, or else the final position."""
    explanation: str


def summarise(game: Game) -> Summary:
    review = game.review
    correction = correction_of(game)
    tags = tags_of(review, correction)
    mistake = review.findings.decisive
    explanation = (
        " ".join(tag.sentence for tag in tags if tag.sentence) if correction or review.repeats else ""
    )
    return Summary(
        game=game,
        findings=_findings(tags),
        decisive=_moment(game, mistake, tags, decisive=True) if mistake else None,
        fen=mistake.fen if mistake else board_at(game.record, game.plies).fen(),
        explanation=explanation or review.findings.explanation,
    )


def newest_of(losses: Sequence[int]) -> Summary | None:
    """The example beside a card, from the ids of its losses, newest first."""
    game = Game.objects.filter(pk__in=losses[:1]).select_related("review", "correction").first()
    return summarise(game) if game else None


def correction_of(game: Game) -> Correction | None:
    return getattr(game, "correction", None)


def moments_of(review: Review, summary: Summary) -> list[Moment]:
    """The decisive move first, then the turning points in game order."""
    others = [_moment(summary.game, one, one.tags, decisive=False) for one in review.findings.turning_points]
    return [summary.decisive, *others] if summary.decisive else others


def board_data(game: Game, review: Review | None, moments: Sequence[Moment]) -> dict[str, Any]:
    """What the game page's script needs."""
    record = game.record
    start = record.start_fen or chess.STARTING_FEN
    return {
        "start": start,
        "white": game.as_white,
        "open_at": moments[0].before if moments and moments[0].decisive else len(record.moves),
        "steps": steps(start, record.moves),
        "clocks": record.clocks if has_clocks(record) else (),
        "chances": review.findings.win_chances if review else (),
        "moments": [
            {
                "ply": moment.mistake.ply,
                "decisive": moment.decisive,
                "arrows": moment.arrows,
                "squares": moment.squares,
                **moment.lines,
            }
            for moment in moments
        ],
    }


def _findings(tags: Sequence[Tag]) -> tuple[Finding, ...]:
    return tuple(Finding(HABITS_BY_KEY[tag.habit], tag) for tag in tags)


def _moment(game: Game, mistake: Mistake, tags: Sequence[Tag], *, decisive: bool) -> Moment:
    played, *refutation = steps(mistake.fen, (mistake.played, *mistake.refutation))
    better = steps(mistake.fen, mistake.best_line or (mistake.best,))
    return Moment(mistake, decisive, _findings(tags), played, better, refutation, odds_of(game, mistake))
