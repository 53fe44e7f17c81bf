"""The course's pages: the map, a unit, its exercises and check, and the placement."""

from dataclasses import asdict

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, player_page
from accounts.actions import once, once_in_steps
from accounts.models import User
from accounts.refusal import Refused, refusal_as_message
from engine.reasons.patterns import PATTERNS
from practice.course.checking import examples_of
from practice.course.exercises import refusing_faults
from practice.course.in_games import since_unit
from practice.course.placement import begin_placement, place, placing_of
from practice.course.progress import TO_PASS, Slot, begin, check_slots, exercise_slots, retake_check
from practice.course.standing import Standing, standing_of
from practice.course.units import CHECK_SIZE, Unit, course
from practice.library.shipped import pattern_counts
from practice.models import Placement
from practice.views.drills import drill_page


def known_unit(key: str) -> Unit:
    if (unit := course().units.get(key)) is None:
        raise Http404
    return unit


def course_map(request: HttpRequest) -> HttpResponse:
    return render(request, "course/map.html", {"standing": _viewers_standing(request), "is_own": True})


@player_page
def players_map(request: HttpRequest, player: User) -> HttpResponse:
    context = {"player": player, "standing": standing_of(player), "is_own": player == request.user}
    return render(request, "course/map.html", context)


def habit_unit(request: HttpRequest, habit: str) -> HttpResponse:
    if (unit := course().unit_on(habit)) is None:
        raise Http404
    return redirect("practice:unit", unit.key)


def unit_page(request: HttpRequest, key: str) -> HttpResponse:
    unit = known_unit(key)
    try:
        examples = refusing_faults(examples_of, unit)
    except Refused as error:
        return render(request, "error.html", {"heading": unit.title, "cause": str(error)})
    progress = _viewers_standing(request).on(unit).progress
    context = {
        "unit": unit,
        "pictures": [asdict(picture) for example in examples for picture in example],
        "progress": progress,
        "slots": exercise_slots(progress.player_id, unit) if progress else [],
        "in_games": progress and progress.done_at and since_unit(progress.player_id, unit, progress.done_at),
        "themes": [PATTERNS[key] for key in unit.file.patterns if key in PATTERNS and pattern_counts()[key]],
    }
    return render(request, "course/unit.html", context)


@login_required
@require_POST
@once_in_steps
def start_unit(request: SignedInRequest, key: str) -> HttpResponse:
    unit = known_unit(key)
    with refusal_as_message(request):
        if "check" in request.POST:
            retake_check(request.user.pk, unit)
            return redirect("practice:unit_check", key)
        progress = begin(request.user.pk, unit)
        is_through = all(slot.unaided is not None for slot in exercise_slots(request.user.pk, unit))
        if is_through and (progress.done_at or progress.check_failed):
            return redirect("practice:unit_exercise", key, 1)
        return redirect("practice:unit_next", key)
    return redirect("practice:course")


@login_required
def next_exercise(request: SignedInRequest, key: str) -> HttpResponse:
    slots = exercise_slots(request.user.pk, unit := known_unit(key))
    if slot := _first_open(slots):
        return _task(request, unit, slots, slot, request.path)
    return _milestone(request, unit)


@login_required
def exercise_again(request: SignedInRequest, key: str, place: int) -> HttpResponse:
    """Goes through the exercises in order, answered or not."""
    slots = exercise_slots(request.user.pk, unit := known_unit(key))
    if not 1 <= place <= len(slots):
        return redirect("practice:unit_next", key)
    return _task(request, unit, slots, slots[place - 1], f"../{place + 1}/")


@login_required
def check(request: SignedInRequest, key: str) -> HttpResponse:
    progress = standing_of(request.user).on(unit := known_unit(key)).progress
    if progress and (progress.done_at or progress.check_failed):
        return _milestone(request, unit)
    if progress and (slot := _first_open(slots := check_slots(progress, unit))):
        return _task(request, unit, slots, slot, request.path, is_test=True)
    return redirect("practice:unit", key)


@login_required
@once_in_steps
def placement(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            begin_placement(request.user.pk)
        return redirect("practice:placement")
    row = Placement.objects.filter(pk=request.user.pk).first()
    slot = placing_of(row).next if row and row.asking_after is not None else None
    if slot and slot.schedule:
        return drill_page(request, slot.schedule, request.path, is_test=True, is_placement=True)
    standing = standing_of(request.user)
    context = {"standing": standing, "level": course().level(standing.placed or 0)}
    return render(request, "course/placement.html", context)


@login_required
@require_POST
@once
def choose_level(request: SignedInRequest) -> HttpResponse:
    levels = {str(level.number): level.number for level in course().levels}
    if (number := levels.get(request.POST.get("level", ""))) is None:
        return HttpResponseBadRequest()
    place(request.user.pk, number)
    return redirect("practice:course")


def _viewers_standing(request: HttpRequest) -> Standing:
    return standing_of(request.user) if isinstance(request.user, User) else Standing(User(), {}, None)


def _first_open(slots: list[Slot]) -> Slot | None:
    return next((slot for slot in slots if slot.unaided is None), None)


def _task(
    request: SignedInRequest,
    unit: Unit,
    slots: list[Slot],
    slot: Slot,
    next_url: str,
    *,
    is_test: bool = False,
) -> HttpResponse:
    if slot.schedule is None:
        return redirect("practice:unit", unit.key)
    return drill_page(request, slot.schedule, next_url, slots=slots, here=slot, is_test=is_test)


def _milestone(request: SignedInRequest, unit: Unit) -> HttpResponse:
    """Before the check, after one that was not passed, or when the unit is done."""
    standing = standing_of(request.user)
    level = next(one for one in standing.levels if one.level.number == unit.level)
    context = {
        "unit": unit,
        "progress": standing.on(unit).progress,
        "level": level,
        "next": standing.next,
        "to_pass": TO_PASS,
        "size": CHECK_SIZE,
    }
    return render(request, "course/milestone.html", context)
