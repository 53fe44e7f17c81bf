"""A live lesson as one person may see it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from accounts.access import Viewer
from accounts.models import User
from push.feeds import States
from schemas.replies import reply
from teaching.live.attending import may_move, open_to, pupils_of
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
    return _states([user], live, set(pupils_of(live).filter(pk=user.pk).values_list("pk", flat=True)))[0]


def lesson_states(key: UUID, viewers: Sequence[Viewer]) -> States:
    if (live := LiveLesson.objects.filter(key=key).first()) is None:
        return [None] * len(viewers)
    pupils, users = (
        set(pupils_of(live).values_list("pk", flat=True)),
        [one for one in viewers if isinstance(one, User)],
    )
    let_in = [one for one in users if one.pk in pupils or open_to(one).filter(pk=live.pk).exists()]
    states = dict(zip((one.pk for one in let_in), map(reply, _states(let_in, live, pupils)), strict=True))
    return [states.get(viewer.pk or 0) for viewer in viewers]


def _states(users: Sequence[User], live: LiveLesson, pupils: Collection[int]) -> list[LiveState]:
    board, joined = board_of(live), live.followers.count()
    answers = {
        pk: (uci, san)
        for pk, uci, san in answers_in_hand(live).values_list("schedule__player", "moves", "answer")
    }
    counts, unanswered = Counter(answers.values()), ("", "")
    handed_to = live.handed_to_id if live.mode == Mode.HANDED else None

    def state(user: User) -> LiveState:
        teaches, sees_votes = live.coach_id == user.pk, live.mode == Mode.SHOWN or user.pk not in pupils
        return LiveState(
            version=live.version,
            mode=live.mode,
            chapter=live.chapter_id,
            board=board if board.revealed else replace(board, comment=""),
            may_move=may_move(user, live, pupil=user.pk in pupils),
            own_answer=answers.get(user.pk, unanswered)[0],
            handed_to_you=handed_to == user.pk,
            joined=joined,
            answered=counts.total(),
            votes=[Votes(*move, count) for move, count in counts.most_common() if sees_votes],
            pupils=[
                Pupil(one.student_id, one.student.name, answers.get(one.student_id, unanswered)[1])
                for one in (named_followers(live) if teaches else ())
            ],
            handed_to=handed_to if teaches else None,
        )

    return list(map(state, users))
