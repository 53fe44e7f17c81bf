"""The moments where a game went wrong, as a card's examples and the game's own page show them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.html import format_html
from django.utils.translation import gettext as _

from coaching.forecasts.odds import Odds, odds_of
from coaching.models import Review
from coaching.reviews.stored_tags import correction_of, explanation_of, tags_of
from coaching.reviews.tagging import HABITS_BY_KEY
from engine.habits import Habit
from engine.habits.tag import Tag
from engine.phrases import say
from engine.reasons.patterns import PATTERNS, Pattern
from engine.review.findings import Mistake
from games.models import Game
from games.notation import Step, board_at, steps

SHOWN_PLIES = 8


@dataclass(frozen=True)
class TaggedHabit:
    habit: Habit
    tag: Tag


@dataclass(frozen=True)
class Moment:
    """A mistake, with its moves written out."""

    mistake: Mistake
    decisive: bool
    findings: tuple[TaggedHabit, ...]
    odds: Odds | None
    """How often peers find the move, or None until the move model has seen the position."""
    gradual: bool = False
    """Whether it is one of the moves that cost most in a game that no one move lost."""
    explanation: str = ""
    """The mistake's explanation, as a correction or a repeated opening slip has changed it."""

    @cached_property
    def played(self) -> Step:
        return steps(self.mistake.fen, [self.mistake.played])[0]

    @cached_property
    def better(self) -> list[Step]:
        return steps(self.mistake.fen, self.mistake.best_line or (self.mistake.best,))

    @cached_property
    def refutation(self) -> list[Step]:
        return steps(self.played.fen, self.mistake.refutation)

    @property
    def paragraphs(self) -> list[str]:
        """The idea on its own, then the rest. Text from before there were phrases stays in one piece."""
        phrases, text = self.mistake.phrases, self.explanation or self.mistake.explanation
        return [say(phrases[:1]), say(phrases[1:])] if say(phrases) == text else ["", text]

    @property
    def odds_sentence(self) -> str:
        if self.odds is None:
            return ""
        text = _(
            "Of players rated about {rating}, {found} would find {better} "
            "and {same} would make the same mistake."
        )
        found, same = (
            format_html("<strong>{}</strong>", one) for one in (self.odds.better_text, self.odds.same_text)
        )
        (better,) = steps(self.mistake.fen, self.mistake.best_line[:1] or (self.mistake.best,))
        return format_html(text, rating=self.odds.rating, found=found, better=better.label, same=same)

    @property
    def before(self) -> int:
        """The number of plies played before the mistake."""
        return self.mistake.ply - 1

    @property
    def lines(self) -> dict[str, list[Step]]:
        """The refutation and the better line, each from the position before the move."""
        lines = {
            "refutation": [self.played, *self.refutation][:SHOWN_PLIES],
            "better": self.better[:SHOWN_PLIES],
        }
        if len(self.mistake.reason_line) > 1:
            lines[self.telling_line] = steps(self.mistake.fen, self.mistake.reason_line)
        return lines

    @property
    def telling_line(self) -> str:
        """The name of the line that shows the reason: the better one, where a win was missed."""
        return "better" if self.mistake.reason_line[:1] == (self.mistake.best,) else "refutation"

    @property
    def pattern(self) -> Pattern | None:
        return PATTERNS.get(self.mistake.pattern)

    @property
    def fall(self) -> float:
        return self.mistake.win_before - self.mistake.win_after

    @property
    def arrows(self) -> str:
        """The move, the better move and the threat, in the form that the board's `arrows` attribute takes."""
        named = {"threat": self.mistake.threat, "played": self.mistake.played, "better": self.mistake.best}
        return " ".join(f"{kind}:{uci}" for kind, uci in named.items() if uci)

    @property
    def squares(self) -> str:
        return " ".join(square for one in self.findings for square in one.tag.squares)


@dataclass(frozen=True)
class ExplainedGame:
    """Why a game was lost, for a list of games."""

    game: Game
    findings: tuple[TaggedHabit, ...]
    decisive: Moment | None
    fen: str
    """The position where the game was lost: before the decisive move, or else the last one."""
    explanation: str


def explain_game(game: Game) -> ExplainedGame:
    tags, mistake = tags_of(game.review, correction_of(game)), game.review.findings.decisive
    explanation = explanation_of(game)
    decisive = _moment(game, mistake, tags, decisive=True) if mistake else None
    return ExplainedGame(
        game=game,
        findings=_findings(tags),
        decisive=replace(decisive, explanation=explanation) if decisive else None,
        fen=mistake.fen if mistake else board_at(game.record, game.plies).fen(),
        explanation=explanation,
    )


def newest_of_each(cards: Iterable[Sequence[int]]) -> Iterator[ExplainedGame | None]:
    """An example for each card, from the ids of its losses: the newest that no card before it shows."""
    shown: set[int] = set()
    for losses in cards:
        shown.update(newest := [pk for pk in losses if pk not in shown][:1])
        game = Game.objects.filter(pk__in=newest).select_related("review", "correction").first()
        yield explain_game(game) if game else None


def moments_of(review: Review, summary: ExplainedGame) -> list[Moment]:
    """The decisive move first, then the turning points and a gradual loss's costliest moves in game order."""
    found = review.findings
    others = {one.ply: _moment(summary.game, one, one.tags, decisive=False) for one in found.turning_points}
    for one in found.costliest:
        others.setdefault(
            one.ply, replace(_moment(summary.game, one, one.tags, decisive=False), gradual=True)
        )
    return [*filter(None, [summary.decisive]), *(others[ply] for ply in sorted(others))]


def _findings(tags: Sequence[Tag]) -> tuple[TaggedHabit, ...]:
    return tuple(TaggedHabit(HABITS_BY_KEY[tag.habit], tag) for tag in tags)


def _moment(game: Game, mistake: Mistake, tags: Sequence[Tag], *, decisive: bool) -> Moment:
    return Moment(mistake, decisive, _findings(tags), odds_of(game, mistake))
