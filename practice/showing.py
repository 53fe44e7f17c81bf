"""A drill's question for the board, and its solution, which is sent only after an answer."""

from dataclasses import dataclass

import chess
from django.utils.translation import gettext as _

from engine.drills.composing import passed
from engine.drills.problem import Goal, Kind
from engine.wording import listed, notation
from games.notation import Step, legal_steps, steps
from practice import marking
from practice.answering import marked_threat
from practice.library.choosing import last_move_of
from practice.models import Drill
from practice.odds import drill_odds
from practice.progress import progress_of

MOST_NAMED = 5


@dataclass(frozen=True)
class Question:
    id: int
    habit: str
    kind: str
    fen: str
    white: bool
    last_move: str | None
    check: str | None
    prompt: str
    seconds: int | None
    """The limit of a quick decision, or the least time for a slow one."""
    legal: list[Step]
    opponent_moves: list[Step]
    """To name the threat with."""
    moves: int | None = None
    """Allowed in a play-out."""
    from_library: bool = False
    named_threat: dict[str, str | None] | None = None
    """How the threat was marked, if it has been named already."""


@dataclass(frozen=True)
class Solution:
    text: str
    line: list[Step]
    arrows: str
    game_url: str | None


def question_of(drill: Drill) -> Question:
    problem, board = drill.problem, chess.Board(drill.fen)
    king = board.king(board.turn)
    return Question(
        id=drill.pk,
        habit=drill.habit,
        kind=problem.kind,
        fen=drill.fen,
        white=board.turn,
        last_move=drill.game.record.moves[drill.ply - 1] if drill.game and drill.ply else last_move_of(drill),
        check=chess.square_name(king) if king is not None and board.is_check() else None,
        prompt=_question_text(drill),
        seconds={Kind.QUICK: marking.QUICK_SECONDS, Kind.SLOW: marking.SLOW_SECONDS}.get(problem.kind),
        legal=legal_steps(board),
        opponent_moves=legal_steps(passed(board)) if problem.kind == Kind.THREAT else [],
        moves=marking.moves_allowed(problem) if problem.kind == Kind.PLAYOUT else None,
        from_library=drill.from_library,
        named_threat=_named_threat(drill),
    )


def solution_of(drill: Drill) -> Solution:
    problem, board = drill.problem, chess.Board(drill.fen)
    good = [notation(board, chess.Move.from_uci(move)) for move in problem.accepted]
    if problem.kind == Kind.PLAYOUT:
        text = _("A good start is %(move)s.") % {"move": good[0]}
    elif problem.script.line_from(problem.accepted[:1]):
        text = _("Your coach's answer is %(move)s.") % {"move": good[0]}
    elif problem.quiet:
        text = _("There was nothing to find here: %(count)d moves are sound.") % {"count": len(good)}
    elif len(good) == 1:
        text = _("The only good move is %(move)s.") % {"move": good[0]}
    else:
        more = [_("%(count)d more") % {"count": len(good) - MOST_NAMED}] if len(good) > MOST_NAMED else []
        text = _("Good moves: %(moves)s.") % {"moves": listed(good[:MOST_NAMED] + more)}
    if reason := problem.script.comment_on(problem.accepted[:1]):
        text += f" {reason}"
    if problem.played and drill.from_library:
        played = notation(board, chess.Move.from_uci(problem.played))
        text += " " + _("In the game that this is from, %(move)s went wrong.") % {"move": played}
    elif problem.played:
        played = notation(board, chess.Move.from_uci(problem.played))
        text += " " + _("In the game you played %(move)s.") % {"move": played}
    if not problem.quiet and (odds := drill_odds(drill)):
        shares = {"rating": odds.rating, "share": odds.better_text}
        text += " " + _("Of players rated about %(rating)d, %(share)s find a good move here.") % shares
    arrows = [f"threat:{move}" for move in problem.threats[:1]] + [f"better:{problem.accepted[0]}"]
    url = f"{drill.game.get_absolute_url()}?ply={drill.ply}" if drill.game else None
    return Solution(text, steps(drill.fen, problem.options[problem.accepted[0]].line), " ".join(arrows), url)


def _named_threat(drill: Drill) -> dict[str, str | None] | None:
    progress = progress_of(drill)
    if not (progress.threat_named and progress.counts):
        return None
    mark, shown = marked_threat(drill.problem, progress)
    return {"grade": mark.grade, "text": mark.text, "threat": shown}


def _question_text(drill: Drill) -> str:
    asked = drill.problem.script.question
    return (
        f"{asked} {_prompt(drill)}".strip() if drill.problem.kind == Kind.PLAYOUT else asked or _prompt(drill)
    )


def _prompt(drill: Drill) -> str:
    kind, goal, moves = (
        drill.problem.kind,
        drill.problem.goal,
        {"moves": marking.moves_allowed(drill.problem)},
    )
    if kind == Kind.PLAYOUT and goal == Goal.MATE:
        return _("Give mate within %(moves)d moves.") % moves
    if kind == Kind.PLAYOUT and goal == Goal.PROMOTE:
        return _("Promote a pawn safely, or give mate, within %(moves)d moves.") % moves
    if kind == Kind.PLAYOUT and marking.plays_to_win(drill.problem):
        return _("You are winning. Give mate, or keep the win for %(moves)d moves.") % moves
    if kind == Kind.PLAYOUT:
        return _("Hold this position for %(moves)d moves.") % moves
    if kind == Kind.QUICK:
        return _("Play a safe move within %(seconds)d seconds.") % {"seconds": marking.QUICK_SECONDS}
    if kind == Kind.SLOW:
        return _("Check your opponent's replies until the bar is full. Then play a good move.")
    return _("Play a good move.")
