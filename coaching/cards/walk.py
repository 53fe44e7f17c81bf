"""A guided walk through a game: a few moments in order, each asked before it is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from coaching.cards.moments import ExplainedGame, Moment, explain_game, moments_of
from engine.chances import BLUNDER, INACCURACY, LEVEL
from engine.habits.routines import CHECKING
from engine.phrases import say
from engine.review.findings import BestMoment
from engine.wording import standing
from games.models import Game
from games.notation import Step, board_at, steps

FEWEST, MOST = 3, 5


@dataclass(frozen=True)
class Stop:
    """One moment of a walk."""

    ply: int
    position: Step | dict[str, str]
    """The position that is asked about, with the move that led to it if one did."""
    question: str
    title: str
    text: str
    played: str
    """The game's move, in UCI."""
    answer: str
    """A good move, in UCI: the game's own, unless that was a mistake."""
    arrows: str
    squares: str
    line: list[Step]
    """The moves that show the point."""
    remembered: bool = False
    """Whether the walk's takeaway is this moment's pattern."""


@dataclass(frozen=True)
class Takeaway:
    title: str
    advice: str


@dataclass(frozen=True)
class Walk:
    stops: list[Stop]
    takeaway: Takeaway


def walk_of(game: Game) -> Walk:
    """The walk of a reviewed game. It is shorter than FEWEST only where the game has no more to show."""
    summary = explain_game(game)
    moments = sorted(moments_of(game.review, summary), key=lambda one: (not one.decisive, -one.fall))
    lesson = _lesson(summary, moments)
    mistakes = [replace(_mistake(game, one), remembered=one is lesson) for one in moments]
    finest = [
        _best(game, one) for one in sorted(game.review.findings.best_moments, key=lambda one: one.share)
    ]
    # The worst and the best come first, so that a walk has both wherever the game has.
    stops = {stop.ply: stop for stop in [*mistakes[:1], *finest[:1], *mistakes[1:], *finest[1:]][:MOST]}
    for stop in _chances_taken(game):
        if len(stops) < FEWEST:
            stops.setdefault(stop.ply, stop)
    return Walk([stops[ply] for ply in sorted(stops)], _takeaway(summary, lesson))


def _position(game: Game, ply: int) -> Step | dict[str, str]:
    if ply == 1:
        return {"fen": board_at(game.record, 0).fen()}
    return steps(board_at(game.record, ply - 2).fen(), game.record.moves[ply - 2 : ply - 1])[0]


def _mistake(game: Game, moment: Moment) -> Stop:
    mistake = moment.mistake
    circumstance = [
        one for tag in mistake.tags if not tag.pattern for one in tag.phrases if one not in mistake.why
    ]
    return Stop(
        ply=mistake.ply,
        position=_position(game, mistake.ply),
        question=_("You went wrong here. What would you play now?"),
        title=moment.pattern.title if moment.pattern else _("A mistake"),
        text=say(one for one in mistake.phrases if one not in circumstance) or mistake.explanation,
        played=mistake.played,
        answer=mistake.best,
        arrows=moment.arrows,
        squares=moment.squares,
        line=moment.lines[moment.telling_line],
    )


def _best(game: Game, moment: BestMoment) -> Stop:
    line = steps(board_at(game.record, moment.ply - 1).fen(), moment.line)
    return _good_move(game, moment.ply, _("A best moment"), moment.text, line)


def _chances_taken(game: Game) -> Iterator[Stop]:
    """The opponent's blunders that the player punished, the largest first."""
    chances, start = game.review.findings.win_chances, board_at(game.record, 0)
    gifts = {}
    for ply in range(3 if start.turn == game.as_white else 2, len(chances), 2):
        earlier, before, now = chances[ply - 2 : ply + 1]
        if earlier is None or before is None or now is None:
            continue
        if now - earlier >= BLUNDER and before - now < INACCURACY and now >= LEVEL:
            gifts[ply] = now - earlier, now
    for ply in sorted(gifts, key=gifts.__getitem__, reverse=True):
        slip, reply = steps(board_at(game.record, ply - 2).fen(), game.record.moves[ply - 2 : ply])
        text = _("%(slip)s was a mistake, and after your %(reply)s the position was %(standing)s.") % {
            "slip": slip.label.replace(" ", ""),
            "reply": reply.label.replace(" ", ""),
            "standing": standing(gifts[ply][1]),
        }
        yield _good_move(game, ply, _("A chance taken"), text, [reply])


def _good_move(game: Game, ply: int, title: str, text: str, line: list[Step]) -> Stop:
    move = game.record.moves[ply - 1]
    question = _("You did well here. Can you find the move again?")
    return Stop(ply, _position(game, ply), question, title, text, move, move, f"better:{move}", "", line)


def _lesson(summary: ExplainedGame, moments: Sequence[Moment]) -> Moment | None:
    """The largest mistake with a pattern, unless a habit that has none lost the game."""
    if summary.findings and not (summary.decisive and summary.decisive.pattern):
        return None
    return next((one for one in moments if one.pattern), None)


def _takeaway(summary: ExplainedGame, lesson: Moment | None) -> Takeaway:
    if lesson and lesson.pattern:
        return Takeaway(lesson.pattern.title, lesson.pattern.look_for)
    habit = summary.findings[0].habit if summary.findings else CHECKING
    return Takeaway(habit.title, habit.advice)
