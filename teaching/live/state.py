"""A live lesson as one person may see it."""

from collections import Counter
from dataclasses import dataclass, replace

from accounts.models import User
from teaching.live.attending import is_pupil, may_move
from teaching.live.board import LiveBoard, board_of
from teaching.live.leading import named_followers
from teaching.live.questions import answers_in_hand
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
    board, teaches = board_of(live), live.coach_id == user.pk
    answers = {
        pk: (uci, san)
        for pk, uci, san in answers_in_hand(live).values_list("schedule__player", "moves", "answer")
    }
    counts, unanswered = Counter(answers.values()), ("", "")
    sees_votes = live.mode == Mode.SHOWN or (bool(counts) and not is_pupil(user, live))
    named = named_followers(live) if teaches else ()
    handed_to = live.handed_to_id if live.mode == Mode.HANDED else None
    return LiveState(
        version=live.version,
        mode=live.mode,
        chapter=live.chapter_id,
        board=board if board.revealed else replace(board, comment=""),
        may_move=may_move(user, live),
        own_answer=answers.get(user.pk, unanswered)[0],
        handed_to_you=handed_to == user.pk,
        joined=live.followers.count(),
        answered=counts.total(),
        votes=[Votes(*move, count) for move, count in counts.most_common() if sees_votes],
        pupils=[
            Pupil(one.student_id, one.student.name, answers.get(one.student_id, unanswered)[1])
            for one in named
        ],
        handed_to=handed_to if teaches else None,
    )
