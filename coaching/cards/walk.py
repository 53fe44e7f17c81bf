"""A guided walk through a game: a few moments in order, each asked before it is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import chess
from django.utils.translation import gettext as _

from coaching.cards.moments import ExplainedGame, Moment, explain_game, moments_of
from engine.chances import CAP, INACCURACY, PLAYABLE
from engine.habits.routines import CHECKING
from engine.material import SERIOUS
from engine.phrases import say
from engine.reasons.attacks import gain_on, is_forcing
from engine.reasons.purpose import Aim, aims_of
from engine.review.best_moments import ACHIEVES
from engine.review.findings import BestMoment
from engine.uci.protocol import EngineLine
from engine.wording import notation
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
    spare = (stop for stop in _sound_moves(game) if stop.ply not in stops)
    stops |= {stop.ply: stop for stop in islice(spare, max(0, FEWEST - len(stops)))}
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
        question=_("You slipped here. What is better?"),
        title=moment.pattern.title if moment.pattern else _("The game's move was a mistake"),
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


def _sound_moves(game: Game) -> Iterator[Stop]:
    """Moves that gave mate, won a piece or saved one, and gave nothing away. The weightiest come first."""
    chances, board, found = game.review.findings.win_chances, board_at(game.record, 0), []
    for ply, (uci, before, now) in enumerate(zip(game.record.moves, chances, chances[1:], strict=False), 1):
        move = chess.Move.from_uci(uci)
        is_sound = before is not None and now is not None and before - now < INACCURACY and now >= PLAYABLE
        if board.turn == game.as_white and is_sound and (aim := _plain_aim(board, move)):
            found.append(
                (aim, ply, say([ACHIEVES(played=notation(board, move), does=aim.phrase)]), board.fen())
            )
        board.push(move)
    for aim, ply, text, fen in sorted(found, key=lambda one: -one[0].weight):
        title = _("A threat met") if aim.key == "defence" else _("A chance taken")
        yield _good_move(game, ply, title, text, steps(fen, [game.record.moves[ply - 1]]))


def _plain_aim(board: chess.Board, move: chess.Move) -> Aim | None:
    """What a move achieves, if that is worth a piece and is more than the second half of a trade."""
    last = board.peek() if board.move_stack else None
    if board.is_check() or (last and last.to_square == move.to_square and board.halfmove_clock == 0):
        return None
    if not is_forcing(board, move) and not gain_on(board, move.from_square):
        return None
    aims = aims_of(board, EngineLine(CAP, (move,)))
    return next((aim for aim in aims if aim.weight >= SERIOUS), None)


def _good_move(game: Game, ply: int, title: str, text: str, line: list[Step]) -> Stop:
    move = game.record.moves[ply - 1]
    question = _("You did well here. Find it again.")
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
