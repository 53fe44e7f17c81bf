"""A chapter from a mistake in a game, from the library, or from any position."""

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from coaching.cards.moments import Moment, explain_game, moments_of
from engine.drills.point import is_mate, to_the_point
from engine.phrases import say
from engine.wording import notation
from games.fen import read_fen
from games.models import Game
from games.notation import board_after
from practice.library.shipped import LibraryPosition
from teaching.lessons.chapter_tree import composed
from teaching.lessons.study_pgn import NewChapter
from translations import gettext_noop

QUESTIONS = {
    "threat_response": gettext_noop("What does your opponent threaten, and how do you meet it?"),
    "hanging_piece": gettext_noop("Which pieces are loose? Find a move that leaves nothing to be taken."),
    "allowed_tactic": gettext_noop("Which tactic is your opponent hoping for? Find a move that avoids it."),
    "king_safety": gettext_noop("What is the danger to your king, and how do you deal with it?"),
    "missed_tactic": gettext_noop("Look at every check and capture. What can you win?"),
    "bad_trade": gettext_noop("Count the captures to the end. What should you play?"),
    "opening_prep": gettext_noop("What does this opening position need?"),
    "endgame_technique": gettext_noop("What matters most in this ending, and which move sees to it?"),
    "passed_pawns": gettext_noop("Which pawn can run, and what do you do about it?"),
    "pawn_structure": gettext_noop("Look at the pawns. Which move keeps your structure sound?"),
    "piece_activity": gettext_noop("Which pieces matter here, and how do you keep yours active?"),
    "conversion": gettext_noop("You are winning. How do you keep it so?"),
}


def from_moment(moment: Moment, title: str = "") -> NewChapter:
    mistake, habits = moment.mistake, [one.habit for one in moment.findings]
    line = to_the_point(mistake.fen, mistake.best_line or (mistake.best,), mistake.win_before)
    wrong = [step.uci for step in moment.lines["refutation"]]
    question = _question(mistake.fen, habits[0].key if habits else "", line)
    reason = _("From the game: %(why)s") % {"why": moment.explanation or mistake.explanation}
    title = title or (habits[0].title if habits else "")
    return NewChapter(title, composed(mistake.fen, question, line, reason, wrong))


def from_library(position: LibraryPosition, title: str) -> NewChapter:
    reason = _("From the game: %(why)s") % {"why": say(position.phrases)} if position.phrases else ""
    if position.played and not reason:
        played = notation(chess.Board(position.fen), chess.Move.from_uci(position.played))
        reason = _("In the game, %(move)s went wrong.") % {"move": played}
    question = _question(position.fen, position.habit, position.line)
    pgn = composed(
        position.fen, question, position.line, reason, [position.played] if position.played else []
    )
    return NewChapter(title, pgn, play_out=position.goal is not None)


def from_board(fen: str, game: Game | None = None, move: str = "") -> NewChapter:
    """A chapter from any position, with the reason if it is a mistake of `game`. `move` solves it, in UCI."""
    line = [move] if move else []
    try:
        fen = read_fen(fen, diagrams=not move).fen()
        board_after(fen, line)
    except ValueError as error:
        raise Refused(str(error)) from None
    if game and hasattr(game, "review"):
        for moment in moments_of(game.review, explain_game(game)):
            if chess.Board(moment.mistake.fen).epd() == chess.Board(fen).epd():
                return from_moment(moment)
    return NewChapter("", composed(fen, line=line))


def _question(fen: str, habit: str, line: tuple[str, ...]) -> str:
    side = _("White to move.") if chess.Board(fen).turn else _("Black to move.")
    if line and is_mate(fen, line):
        return f"{side} " + _("Find the mate.")
    if chess.Board(fen).is_check():
        return f"{side} " + _("Which is the right way out of check?")
    return f"{side} " + (_(QUESTIONS[habit]) if habit in QUESTIONS else _("What would you play?"))
