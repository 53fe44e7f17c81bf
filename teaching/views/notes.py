"""Writing, reading, answering and removing notes."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.actions import once
from accounts.refusal import Refused, refusal_as_message
from games.access import game_to_act_on
from practice.drills import ask
from practice.kinds import kind_of
from teaching import notes
from teaching.homework import is_set_again


class NoteForm(forms.Form):
    text = forms.CharField()
    ply = forms.IntegerField(required=False)
    question = forms.BooleanField(required=False)


@login_required
@require_POST
@once
def write(request: SignedInRequest, pk: int) -> HttpResponse:
    game = game_to_act_on(request.user, pk)
    with refusal_as_message(request):
        typed = _typed(request)
        note = notes.add_note(
            game, request.user, typed["text"], typed["ply"] or None, question=typed["question"]
        )
        if typed["question"]:
            messages.success(request, _("Sent. Your coach's reply will show on your Coaching tab."))
        return redirect(note)
    return redirect(game)


@login_required
@require_POST
@once
def reply(request: SignedInRequest, pk: int) -> HttpResponse:
    note = get_object_or_404(notes.notes_open_to(request.user), pk=pk)
    with refusal_as_message(request):
        notes.reply(note, request.user, _typed(request)["text"])
    return redirect(note)


@login_required
@require_POST
@once
def read(request: SignedInRequest, pk: int) -> HttpResponse:
    """Opens a note from the list of new ones. All that stand with it are then read too."""
    note = get_object_or_404(notes.notes_open_to(request.user), pk=pk)
    notes.mark_read(request.user, notes.shown_with(note))
    return redirect(note)


@login_required
@require_POST
@once
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    note = get_object_or_404(notes.removable_by(request.user), pk=pk)
    note.delete()
    return (
        redirect(note) if note.game_id or note.answer_id else redirect("teaching:log", note.player.username)
    )


@login_required
def thread_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """A note with its replies, wherever it stands. One whose game or answer has gone is shown here."""
    note = get_object_or_404(notes.notes_open_to(request.user), pk=pk)
    if note.game_id or note.answer_id:
        return redirect(note)
    [thread] = notes.threads_of(notes.shown_with(note).select_related("author"))
    return render(request, "teaching/note.html", {"player": note.player, "thread": thread})


@login_required
def newest_answer(request: SignedInRequest, pk: int) -> HttpResponse:
    """Leads from a drill to the page where the student asks about the answer that they have just given."""
    drill = get_object_or_404(request.user.schedules, pk=pk)
    if answer := notes.answers_open_to(request.user).filter(schedule=drill).last():
        return redirect("teaching:answer", answer.pk)
    messages.info(request, _("No answer to that position has been handed in as homework."))
    return redirect("teaching:log", request.user.username)


@login_required
@once
def answer_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """One answer to homework or in a live lesson, with what has been said about it."""
    answer = get_object_or_404(notes.answers_open_to(request.user), pk=pk)
    if request.method == "POST":
        with refusal_as_message(request):
            notes.comment_on(answer, request.user, _typed(request)["text"])
        return redirect("teaching:answer", pk)
    context = {
        "player": answer.schedule.player,
        "answer": answer,
        "question": ask(answer.schedule).question,
        "solution": None
        if is_set_again(answer) and answer.schedule.player == request.user
        else kind_of(answer.exercise).explain(),
        "threads": notes.threads_of(answer.notes.select_related("author")),
    }
    return render(request, "teaching/answer.html", context)


def _typed(request: SignedInRequest) -> dict[str, Any]:
    form = NoteForm(request.POST)
    if not form.is_valid():
        raise Refused(_("A note needs some text."))
    return form.cleaned_data
