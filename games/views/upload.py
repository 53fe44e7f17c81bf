"""The Add games page."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from accounts.actions import once_in_steps
from accounts.refusal import refusal_on
from games.importing import check_room, start_import
from games.linking import link_account
from games.pgn.limits import MAX_FILE_BYTES, MAX_GAMES
from games.uploads import CHUNK_BYTES
from games.views.linked import LinkForm, accounts_context


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [super(ManyFilesField, self).clean(file, initial) for file in data or []]


class UploadForm(forms.Form):
    uploads = ManyFilesField(
        label=_("PGN files"), required=False, error_messages={"empty": _("That file is empty.")}
    )
    text = forms.CharField(label=_("Or paste PGN"), required=False, widget=forms.Textarea({"rows": 4}))

    def clean(self) -> None:
        if not (self.cleaned_data.get("uploads") or self.cleaned_data.get("text") or self.errors):
            raise forms.ValidationError(_("Choose a file or paste some games first."))


@login_required
@once_in_steps
def add_games(request: SignedInRequest) -> HttpResponse:
    player = request.user
    link_form = LinkForm(request.POST if "username" in request.POST else None)
    if link_form.is_valid():
        with refusal_on(link_form, "username"):
            link_account(player.pk, link_form.cleaned_data["site"], link_form.cleaned_data["username"])
            return redirect("coaching:tab", player.username)
    bound = (request.POST, request.FILES) if request.method == "POST" and not link_form.is_bound else ()
    form = UploadForm(*bound)
    if form.is_valid():
        files, text = form.cleaned_data["uploads"], form.cleaned_data["text"]
        with refusal_on(form):
            check_room(player.pk, len(files) + bool(text), sum(file.size for file in files) + len(text))
            for file in files:
                start_import(player.pk, file.name, file.chunks(CHUNK_BYTES))
            if text:
                start_import(player.pk, str(_("Pasted games")), [text.encode()])
            return redirect("coaching:tab", player.username)
    context = {
        "player": player,
        "form": form,
        "link_form": link_form,
        **accounts_context(player),
        "imports": player.imports.select_related("account").defer("candidates")[:100],
        "max_bytes": MAX_FILE_BYTES,
        "max_games": MAX_GAMES,
    }
    return render(request, "games/add.html", context)
