"""A live lesson as one person may see it."""

from collections import Counter
from dataclasses import dataclass, replace

from accounts.models import User
from games.notation import steps
from teaching.live.attending import is_pupil, may_move
from teaching.live.board import LiveBoard
from teaching.live.leading import named_followers
from teaching.models import LiveLesson

Mode = LiveLesson.Mode


@dataclass(frozen=True)
class Votes:
    uci: str
    san: str
    count: int


@dataclass(frozen=True)
class Pupil:
    id: int
    name: str
    answer: str


@dataclass(frozen=True)
class LiveState:
    version: int
    mode: str
    chapter: int | None
    board: LiveBoard
    may_move: bool
    own_answer: str
    handed_to_you: bool
    joined: int
    answered: int
    votes: list[Votes]
    """The commonest first. Students get them only once the coach shows them."""
    pupils: list[Pupil]
    """For the coach who teaches it, and nobody else."""
    handed_to: int | None


def state_for(user: User, live: LiveLesson) -> LiveState:
    board, teaches = LiveBoard(**live.board), live.lesson.coach_id == user.pk
    asked = live.mode in (Mode.ASKING, Mode.SHOWN)
    answers = {pk: move if asked else "" for pk, move in live.followers.values_list("student", "answer")}
    counts = Counter(filter(None, answers.values()))
    san = {move: steps(board.fen, [move])[0].san for move in counts}
    sees_votes = live.mode == Mode.SHOWN or (bool(counts) and not is_pupil(user, live))
    named = named_followers(live) if teaches else ()
    handed_to = live.handed_to_id if live.mode == Mode.HANDED else None
    return LiveState(
        version=live.version,
        mode=live.mode,
        chapter=live.chapter_id,
        board=board if board.revealed else replace(board, comment=""),
        may_move=may_move(user, live),
        own_answer=answers.get(user.pk, ""),
        handed_to_you=handed_to == user.pk,
        joined=len(answers),
        answered=counts.total(),
        votes=[Votes(move, san[move], count) for move, count in counts.most_common() if sees_votes],
        pupils=[Pupil(one.student_id, one.student.name, san.get(one.answer, "")) for one in named],
        handed_to=handed_to if teaches else None,
    )
