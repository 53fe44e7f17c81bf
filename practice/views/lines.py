"""Practising the lines of one's repertoire."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest
from practice.api.replies import LineQuestion
from practice.day import DAY_SECONDS, Day, day_of, next_line
from practice.kinds.line import RepertoireLine
from practice.models import Schedule
from practice.repertoire_lines import ask_line


@login_required
def lines(request: SignedInRequest) -> HttpResponse:
    """Lines alone, for as long as any is new or due."""
    if line := next_line(request.user):
        return line_page(request, line, day_of(request.user), request.path)
    messages.success(request, _("No line of your repertoire is due today."))
    return redirect(reverse("openings:repertoire", args=[request.user.username], query={"moves": ""}))


def line_page(request: SignedInRequest, line: Schedule, day: Day, next_url: str) -> HttpResponse:
    question, kind = ask_line(line), RepertoireLine(line.exercise)
    context = {
        "player": request.user,
        "day": day,
        "day_seconds": DAY_SECONDS,
        "question": question,
        "line": LineQuestion(question).data | {"url": reverse("practice_api:line_answer", args=[line.pk])},
        "path": ",".join(kind.line),
        "prompt": kind.prompt(),
        "is_new": line.answered_on is None,
        "next_url": next_url,
    }
    return render(request, "practice/line_drill.html", context)
