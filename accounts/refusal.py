"""Saying no in words that a page or the API can pass on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


class Refused(ValueError):
    """An action cannot be done. The message is a sentence for the user."""


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal beside what the user typed."""
    try:
        yield
    except Refused as error:
        form.add_error(field, str(error))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        messages.error(request, str(error))


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refuse(request: HttpRequest, status: int, heading: str, cause: str) -> HttpResponse:
    """Turn a whole request down, with a page or with JSON."""
    if is_api(request):
        return JsonResponse({"detail": f"{heading}. {cause}"}, status=status)
    return render(request, "error.html", {"heading": heading, "cause": cause}, status=status)


def posted(request: HttpRequest) -> Any:
    """A form's data: None unless it was submitted, even empty."""
    return request.POST if request.method == "POST" else None
