"""A pupil who answers the course's exercises, rightly or not."""

from practice.answering import take_answer
from practice.course.progress import begin, check_slots, exercise_slots, retake_check
from practice.course.units import course
from practice.kinds import kind_of
from practice.kinds.kind import Answer


def right_answer(kind):
    """The last part of a right answer, with the moves before it."""
    problem = kind.problem
    if not kind.by_move:
        return Answer(choice=problem.squares[0] if problem.squares else kind.right_choice())
    *played, move = problem.script.lines[0] if problem.script.lines else problem.accepted[:1]
    return Answer(move, played)


def answer(schedule, right=True):
    return take_answer(schedule, right_answer(kind_of(schedule.exercise)) if right else Answer())


def do_exercises(player, key, wrong=0):
    begin(player.pk, unit := course().units[key])
    for place, slot in enumerate(exercise_slots(player.pk, unit)):
        answer(slot.schedule, place >= wrong)


def take_check(player, key, wrong=0):
    """Returns the exercises that it asked."""
    unit = course().units[key]
    slots = check_slots(retake_check(player.pk, unit), unit)
    for place, slot in enumerate(slots):
        assert answer(slot.schedule, place >= wrong).counted
    return [slot.schedule.exercise for slot in slots]
