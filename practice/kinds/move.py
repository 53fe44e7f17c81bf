"""Find a good move, and play on until its point is shown. Every move was scored beforehand."""

from collections.abc import Sequence

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.fairness import MISSES_MATE
from engine.drills.point import is_mate, mates_in_one, to_the_point
from engine.drills.problem import Grade, Kind
from engine.wording import listed, notation
from games.notation import board_after, steps
from practice.kinds.hinting import hint_for
from practice.kinds.kind import Answer, ExerciseKind, GoesOn, Hint, Mark, NeedsTheEngine, Solution
from practice.kinds.takeaway import takeaway_of
from practice.models import AnswerUnderWay
from practice.odds import exercise_odds

MOST_NAMED = 5


def check_place(so_far: AnswerUnderWay, played: Sequence[str]) -> None:
    """Refuse moves that are not the start of the line under way."""
    if played and (len(played) % 2 or list(played) != so_far.line[:-1][: len(played)]):
        raise Refused(_("This drill has moved on, perhaps in another tab. Reload the page."))


class FindAMove(ExerciseKind):
    key = Kind.MOVE
    allowance = 45

    def prompt(self) -> str:
        return self.problem.script.question or _("Play a good move.")

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark | GoesOn | NeedsTheEngine:
        check_place(so_far, answer.played)
        if answer.move is None:
            return self.give_up(answer)
        mark: Mark | NeedsTheEngine
        if answer.played:
            mark = self._mark_later_move(answer.move, answer, so_far)
        elif (mark := self.mark_first_move(answer.move, answer, so_far)).grade == Grade.GOOD:
            so_far.line = list(self.problem.line_after(answer.move))
        is_good = isinstance(mark, Mark) and mark.grade == Grade.GOOD
        if is_good and answer.to_the_point and len(so_far.line) > len(answer.moves):
            return self._go_on(so_far.line, len(answer.played))
        return mark

    def give_up(self, answer: Answer) -> Mark:
        return Mark(Grade.WRONG, _("Here is the answer."), _("no answer"))

    def mark_first_move(self, move: str, answer: Answer, so_far: AnswerUnderWay, fault: str = "") -> Mark:
        """Mark the first move. `fault` is a sentence that makes even a good move a miss."""
        option, written = self.problem.options[move], self.written(move)
        if option.grade == Grade.WRONG:
            return Mark(Grade.WRONG, option.why, written, steps(self.problem.fen, option.line))
        if option.grade == Grade.CLOSE:
            return Mark(Grade.CLOSE, self._try_again([move], written), written)
        text = _("%(move)s is a good move.") % {"move": written}
        return Mark(Grade.WRONG if fault else Grade.GOOD, f"{text} {fault or option.why}".strip(), written)

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        check_place(so_far, played)
        line = so_far.line[len(played) :] if played else self.problem.line
        return hint_for(self.exercise, board_after(self.problem.fen, played), line, step)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        problem, game = self.problem, self.exercise.game
        first = reached[0] if reached else problem.accepted[0]
        line = problem.options[first].line
        words = [
            self._where_it_was_missed(reached) if reached else self.name_the_answer(),
            problem.script.comment_on([first]),
            self._how_many_find_it(),
        ]
        return Solution(
            " ".join(filter(None, words)),
            steps(problem.fen, line if line[: len(reached)] == tuple(reached) else reached),
            " ".join([*(f"threat:{move}" for move in problem.threats[:1]), f"better:{first}"]),
            f"{game.get_absolute_url()}?ply={self.exercise.ply}" if game else None,
            takeaway_of(self.exercise),
        )

    def name_the_answer(self) -> str:
        good = [self.written(move) for move in self.problem.accepted]
        if self.problem.script.line_from(self.problem.accepted[:1]):
            return _("Your coach's answer is %(move)s.") % {"move": good[0]}
        if self.problem.quiet:
            return _("There was nothing to find here: %(count)d moves are sound.") % {"count": len(good)}
        if len(good) == 1:
            return _("The only good move is %(move)s.") % {"move": good[0]}
        more = [_("%(count)d more") % {"count": len(good) - MOST_NAMED}] if len(good) > MOST_NAMED else []
        return _("Good moves: %(moves)s.") % {"moves": listed(good[:MOST_NAMED] + more)}

    def point_of_line(self, first: str) -> str:
        """What an answer of several moves has achieved."""
        return self.problem.options[first].why

    def written(self, *moves: str) -> str:
        """A line from the exercise's position, as people write it."""
        return notation(self.board, *map(chess.Move.from_uci, moves))

    def _where_it_was_missed(self, reached: Sequence[str]) -> str:
        facts = {"line": self.written(*reached[:-1]), "move": steps(self.problem.fen, reached)[-1].label}
        return _("You began well. After %(line)s, the move is %(move)s.") % facts

    def _how_many_find_it(self) -> str:
        if self.problem.quiet or not (odds := exercise_odds(self.exercise)):
            return ""
        shares = {"rating": odds.rating, "share": odds.better_text}
        return _("Of players rated about %(rating)d, %(share)s find a good move here.") % shares

    def _go_on(self, line: Sequence[str], plies: int) -> GoesOn:
        *_earlier, own, reply = steps(self.problem.fen, line[: plies + 2])
        text = _("%(move)s is good. Go on after %(reply)s.") % {"move": own.label, "reply": reply.label}
        # The comment on the first move is the reason for the whole line, and is kept for its end.
        prompts = [self.problem.script.comment_on(line[:end]) for end in range(max(2, plies + 1), plies + 3)]
        return GoesOn(" ".join(filter(None, (text, *prompts))), reply)

    def _mark_later_move(self, move: str, answer: Answer, so_far: AnswerUnderWay) -> Mark | NeedsTheEngine:
        problem, moves = self.problem, answer.moves
        board = board_after(problem.fen, answer.played)
        written, whole = notation(board, chess.Move.from_uci(move)), self.written(*moves)
        if (mates := mates_in_one(board)) and move not in mates:
            return Mark(Grade.WRONG, str(MISSES_MATE(written=written)), whole)
        if mates:
            so_far.line = moves
        elif scripted := problem.script.line_from(moves):
            so_far.line = list(scripted)
        elif move != so_far.line[len(answer.played)]:
            if (verdict := answer.verdict) is None:
                return NeedsTheEngine()
            line = [*moves, *verdict["line"]]
            if verdict["mistake"]:
                why = problem.script.comment_on(moves) or verdict["explanation"]
                return Mark(Grade.WRONG, why, whole, steps(board.fen(), line[len(moves) - 1 :]))
            new = to_the_point(problem.fen, line, verdict["win_after"])
            lost_the_mate = is_mate(problem.fen, so_far.line) and not is_mate(problem.fen, new)
            if not verdict["good"] or lost_the_mate or problem.script.lines:
                return Mark(Grade.CLOSE, self._try_again(moves, written), whole)
            so_far.line = list(new if len(new) > len(moves) else moves)
        ending = _("Checkmate.") if mates else _("%(line)s: you have played it to the end.") % {"line": whole}
        words = (ending, problem.script.comment_on(moves), self.point_of_line(moves[0]))
        return Mark(Grade.GOOD, " ".join(filter(None, words)), whole)

    def _try_again(self, moves: Sequence[str], written: str) -> str:
        """The words for a move that is neither right nor wrong."""
        if not self.problem.script.lines:
            return _("%(move)s is playable, but there is better.") % {"move": written}
        text = _("%(move)s is playable, but your coach has another move in mind.") % {"move": written}
        return f"{text} {self.problem.script.comment_on(moves)}".strip()
