"""One import: how it went, who the owner is, and deleting it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.actions import once, once_in_steps
from accounts.refusal import Refused, refusal_as_message
from games import aliases, importing, rereading, undoing
from games.models import Import
from games.pgn.text_stream import ENCODINGS
from jobs.owed import failure_of
from translations.terms import term


def encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("The alphabet of its names"),
        choices=lambda: [
            ("", _("Unicode or Western European")),
            *((key, term(name)) for key, name in ENCODINGS.items()),
        ],
        required=False,
    )


class EncodingForm(forms.Form):
    encoding = encoding_field()


@login_required
def import_page(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    context = {
        "player": request.user,
        "source": source,
        "failure": failure_of("import", pk),
        "encoding_form": EncodingForm(initial={"encoding": source.encoding}) if _may_reread(source) else None,
        "names": _accented_names(source),
        "page": Paginator(source.skipped_games.all(), 50).get_page(request.GET.get("page")),
    }
    return render(request, "games/import.html", context)


@login_required
@require_POST
@once
def choose_owner(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    with refusal_as_message(request):
        importing.choose_owner(source, request.POST.get("name", ""))
        return redirect("coaching:tab", request.user.username)
    return redirect(source)


@login_required
@require_POST
@once
def choose_encoding(request: SignedInRequest, pk: int) -> HttpResponse:
    source, form = get_object_or_404(request.user.imports, pk=pk), EncodingForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused(_("Choose one of the alphabets in the list."))
        rereading.choose_encoding(source, form.cleaned_data["encoding"])
    return redirect(source)


@login_required
@once_in_steps
def delete_import(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    if request.method != "POST":
        going = undoing.held_only_by(source).count()
        counts = {
            "going": going,
            "staying": source.games.count() - going,
            "names": aliases.brought_only_by(source),
        }
        return render(
            request, "games/delete_import.html", {"player": request.user, "source": source, **counts}
        )
    count = undoing.delete_import(source)
    text = ngettext(
        "Deleted the import and %(count)d game.", "Deleted the import and %(count)d games.", count
    )
    messages.success(request, text % {"count": count})
    return redirect("games:add")


def _may_reread(source: Import) -> bool:
    doubtful = source.encoding_assumed or source.encoding
    return bool(doubtful and source.state != Import.State.READING and source.chunks.exists())


def _accented_names(source: Import) -> list[str]:
    """A few names with accents, by which the player can judge the encoding."""
    if not (source.encoding_assumed or source.encoding):
        return []
    opponents = source.games.values_list("opponent", flat=True)[:500]
    names = [source.owner_name, *(name for name, _games in source.candidates), *opponents]
    return [name for name in dict.fromkeys(names) if not name.isascii()][:3]
