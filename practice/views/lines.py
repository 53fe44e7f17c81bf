"""Practising the lines of one's repertoire."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest
from openings.models import KeptLine
from practice.day import DAY_SECONDS, day_of
from practice.opening_lines import next_line, question_of


@login_required
def lines(request: SignedInRequest) -> HttpResponse:
    """Lines alone, for as long as any is new or due."""
    if line := next_line(request.user.pk):
        return line_page(request, line, request.path)
    messages.success(request, _("No line of your repertoire is due today."))
    return redirect(reverse("openings:repertoire", args=[request.user.username], query={"moves": ""}))


def line_page(request: SignedInRequest, line: KeptLine, next_url: str) -> HttpResponse:
    question = question_of(line)
    context = {
        "player": request.user,
        "day": day_of(request.user.pk),
        "day_seconds": DAY_SECONDS,
        "question": question,
        "line": asdict(question) | {"url": reverse("practice_api:line_answer", args=[line.pk])},
        "path": ",".join(line.line),
        "is_new": line.memory is None,
        "next_url": next_url,
    }
    return render(request, "practice/line_drill.html", context)
