"""Writing and removing a note."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.refusal import Refused, refusal_as_message
from coaching.teaching.notes import add_note, removable_by
from games.access import game_to_act_on


class NoteForm(forms.Form):
    text = forms.CharField()
    ply = forms.IntegerField(required=False)


@login_required
@require_POST
def write(request: SignedInRequest, pk: int) -> HttpResponse:
    game, form = game_to_act_on(request.user, pk), NoteForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused(_("A note needs some text."))
        note = add_note(game, request.user, form.cleaned_data["text"], form.cleaned_data["ply"] or None)
        return redirect(game.get_absolute_url() + (f"?ply={note.ply}" if note.ply else ""))
    return redirect(game)


@login_required
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    note = get_object_or_404(removable_by(request.user), pk=pk)
    note.delete()
    return redirect(note.game)
