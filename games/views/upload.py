"""The Add games page."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from games.importing import CHUNK_BYTES, start_import
from games.linking import Refused, link_account
from games.models import Import
from games.pgn.limits import MAX_FILE_BYTES, MAX_GAMES
from games.views.linked import LinkForm, accounts_context

MOST_UNREAD = 30
"""Files that one player may have waiting to be read."""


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

    def __init__(self, *args: Any, unread: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.unread = unread

    def clean(self) -> None:
        files, text = self.cleaned_data.get("uploads", []), self.cleaned_data.get("text")
        if not (files or text or self.errors):
            raise forms.ValidationError(_("Choose a file or paste some games first."))
        if self.unread + len(files) + bool(text) > MOST_UNREAD:
            raise forms.ValidationError(
                _("At most %(limit)d files can wait to be read. Zip them, or let the others finish."),
                params={"limit": MOST_UNREAD},
            )


@login_required
def add_games(request: SignedInRequest) -> HttpResponse:
    player = request.user
    unread = player.imports.filter(state__in=[Import.State.READING, Import.State.NEEDS_OWNER]).count()
    link_form = LinkForm(request.POST if "username" in request.POST else None)
    if link_form.is_valid():
        try:
            link_account(player.pk, link_form.cleaned_data["site"], link_form.cleaned_data["username"])
            return redirect("coaching:tab", player.username)
        except Refused as error:
            link_form.add_error("username", str(error))
    bound = (request.POST, request.FILES) if request.method == "POST" and not link_form.is_bound else ()
    form = UploadForm(*bound, unread=unread)
    if form.is_valid():
        for file in form.cleaned_data["uploads"]:
            start_import(player.pk, file.name, file.chunks(CHUNK_BYTES))
        if text := form.cleaned_data["text"]:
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
