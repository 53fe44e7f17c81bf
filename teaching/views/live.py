"""A live lesson's two pages: the board that everyone follows, and the coach's."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest
from accounts.actions import once
from accounts.refusal import refusal_as_message
from engine.moves.decisions import USUAL_RATING
from teaching.live.attending import is_pupil, open_to, taught_by
from teaching.live.leading import answers_given, end_teaching
from teaching.models import Chapter


@login_required
def follow(request: SignedInRequest, key: UUID) -> HttpResponse:
    """The page that follows a live lesson. For a coach this is the projector's page."""
    live = get_object_or_404(open_to(request.user), key=key)
    came = live.followers.filter(student=request.user).exists()
    return render(
        request, "teaching/follow.html", {"live": live, "is_pupil": came or is_pupil(request.user, live)}
    )


@login_required
@once
def teach(request: SignedInRequest, key: UUID) -> HttpResponse:
    live = get_object_or_404(taught_by(request.user), key=key)
    if "end" in request.POST:
        with refusal_as_message(request):
            end_teaching(live)
        return redirect("teaching:teach", key)
    context = {
        "live": live,
        "lesson": live.lesson,
        "link": request.build_absolute_uri(live.get_absolute_url()),
        "chapters": [
            {"id": one.pk, "title": one.title, "pgn": one.pgn, "version": one.version}
            for one in Chapter.objects.filter(lesson=live.lesson_id)
        ],
        "answers": answers_given(live),
        "audience": f"/{live.student.username}" if live.student else f"{live.classroom_id}/",
        "rating": USUAL_RATING,
    }
    return render(request, "teaching/teach.html", context)
