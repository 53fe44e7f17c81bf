"""Drafting a lesson from a student's or a class's recent games."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import median_low

import chess
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from coaching.cards.moments import Moment, explain_game, moments_of
from coaching.cards.skill_profile import profile_of
from coaching.cards.window import choose_window
from coaching.reviews.tagging import TOPICS
from coaching.skills.positions import positions_of
from engine.drills.composing import WORTH_PLAYING_OUT
from engine.drills.point import to_the_point
from engine.skills.diagnosis import Skill
from practice.course.units import course
from practice.library.choosing import level_of, near_level
from practice.library.shipped import LibraryPosition
from teaching.examples import examples_of
from teaching.group import Group
from teaching.heat import heat_map
from teaching.lessons.editing import create_lesson
from teaching.lessons.from_positions import from_library, from_moment
from teaching.models import Lesson
from teaching.roster import Student, roster_of

POSITIONS = 6
FOR_FINDINGS = 2
MOST_PROFILES = 12
"""The most students of a class whose findings are worked out while the coach waits."""
FIRST_HABIT = "hanging_piece"
"""The habit for students who have no reviewed losses yet."""
NEARBY = 60


def draft_lesson(group: Group, habit: str = "") -> Lesson:
    """Draft a lesson of the group's own mistakes, the easiest first, each followed by a library position
    like it."""
    roster = roster_of(group)
    if not roster:
        raise Refused(_("There is no student to draft a lesson for."))
    habit = habit or _lead_habit(roster)
    findings = _findings([one.user for one in roster if one.coaching][:MOST_PROFILES])
    for_findings = _finding_moments(findings)
    moments = _habit_moments(
        group, habit, POSITIONS - len(for_findings), {one.mistake.fen for _, one in for_findings}
    )
    own = [(TOPICS[habit].title, one) for one in moments] + for_findings
    level, used = median_low(level_of(one.user.pk) for one in roster), set[str]()
    chapters = []
    for title, moment in own:
        chapters.append(from_moment(moment, f"{title}: {moment.played.label}?"))
        if twin := _like(moment, habit, level, used):
            used.add(twin.fen)
            chapters.append(from_library(twin, _("One like it")))
    for position in islice(near_level(habit, level, group.coach.lessons.count(), used), POSITIONS - len(own)):
        chapters.append(from_library(position, _("From the library")))
    notes = _notes(roster, habit, findings)
    return create_lesson(
        group.coach,
        TOPICS[habit].title,
        chapters,
        notes=notes,
        classroom=group.classroom,
        student=group.student,
    )


def _lead_habit(roster: Sequence[Student]) -> str:
    topic = heat_map(roster).topic
    return topic.habit.key if topic else FIRST_HABIT


def _findings(students: Sequence[User]) -> list[list[Skill]]:
    """The students' weaknesses, grouped by measure. The one that most of them share comes first."""
    windows = filter(None, (choose_window(one.pk) for one in students))
    found = [skill for one in windows for skill in profile_of(one).weaknesses]
    shared = Counter(skill.measure.key for skill in found).most_common(FOR_FINDINGS)
    return [[skill for skill in found if skill.measure.key == key] for key, _count in shared]


def _finding_moments(findings: Sequence[Sequence[Skill]]) -> list[tuple[str, Moment]]:
    chosen: dict[str, tuple[str, Moment]] = {}
    for skills in findings:
        slips = (one for one in positions_of(skills[0].examples) if one.mistake and one.fen not in chosen)
        moments = (
            moment
            for slip in slips
            for moment in moments_of(slip.game.review, explain_game(slip.game))
            if moment.mistake.ply == slip.example.ply and _teaches(moment)
        )
        if moment := next(moments, None):
            chosen[moment.mistake.fen] = skills[0].title, moment
    return list(chosen.values())


def _habit_moments(group: Group, habit: str, count: int, taken: set[str]) -> list[Moment]:
    moments = [one.decisive for one in examples_of(group, habit) if one.decisive and one.fen not in taken]
    return sorted(sorted(moments, key=lambda one: not _teaches(one))[:count], key=_hardness)


def _teaches(moment: Moment) -> bool:
    """The right move would have kept the game, and the review can say why the other failed."""
    return bool(moment.findings) and moment.mistake.win_before >= WORTH_PLAYING_OUT


def _hardness(moment: Moment) -> tuple[int, float]:
    mistake = moment.mistake
    line = to_the_point(mistake.fen, mistake.best_line or (mistake.best,), mistake.win_before)
    return len(line), -moment.odds.better if moment.odds else 0


def _like(moment: Moment, habit: str, level: int, used: set[str]) -> LibraryPosition | None:
    """A library position of the habit near the level, with the same kind of reason, piece and fullness of
    board."""
    cause = moment.findings[0].habit.key if moment.findings else habit
    board = chess.Board(moment.mistake.fen)
    piece = board.piece_type_at(chess.Move.from_uci(moment.mistake.played).from_square)

    def unlikeness(position: LibraryPosition) -> tuple[bool, bool, int]:
        other, played = chess.Board(position.fen), chess.Move.from_uci(position.played or "0000")
        men = abs(chess.popcount(other.occupied) - chess.popcount(board.occupied))
        same_reason = position.pattern == moment.mistake.pattern
        return not same_reason, other.piece_type_at(played.from_square) != piece, men

    return min(islice(near_level(cause, level, board.fen(), used), NEARBY), key=unlikeness, default=None)


def _notes(roster: Sequence[Student], habit: str, findings: Sequence[Sequence[Skill]]) -> str:
    cards = [card for one in roster if one.coaching and (card := one.coaching.card_for(habit))]
    counts = {
        "habit": TOPICS[habit].title,
        "decided": sum(card.decided for card in cards),
        "losses": sum(one.coaching.reviewed_losses for one in roster if one.coaching),
    }
    lead = _("%(habit)s decided %(decided)d of their %(losses)d reviewed losses.") % counts
    lines = [lead if counts["decided"] else _("No reviewed loss shows this habit, so the library stands in.")]
    if unit := course().unit_on(habit):
        lines += [unit.idea, _("The course has a unit on this: %(title)s.") % {"title": unit.title}]
    for skills in findings:
        shared = f" ({len(skills)} / {len(roster)})" if len(roster) > 1 else ""
        lines.append(f"{skills[0].headline}{shared} {skills[0].advice}")
    return "\n".join(lines)
