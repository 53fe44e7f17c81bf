"""The names under which a player appears in games."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.actions import once_in_steps
from accounts.refusal import Refused, posted, refusal_as_message
from games import aliases, undoing
from games.text import MAX_NAME


class NameForm(forms.Form):
    name = forms.CharField(label=_("Another name or spelling"), max_length=MAX_NAME)

    def clean_name(self) -> str:
        try:
            return aliases.typed_name(self.cleaned_data["name"])
        except Refused as error:
            raise forms.ValidationError(str(error)) from error


@login_required
@once_in_steps
def names(request: SignedInRequest) -> HttpResponse:
    form = NameForm(posted(request))
    if not form.is_valid():
        return render(request, "games/names.html", {"player": request.user, "form": form})
    aliases.remember(request.user.pk, form.cleaned_data["name"])
    count = 0
    with refusal_as_message(request):
        count = aliases.claim_skipped(request.user.pk)
    if count:
        text = ngettext(
            "Added %(count)d game that had been skipped.",
            "Added %(count)d games that had been skipped.",
            count,
        )
        messages.success(request, text % {"count": count})
    return redirect("games:names")


@login_required
@require_POST
@once_in_steps
def forget_name(request: SignedInRequest, pk: int) -> HttpResponse:
    undoing.forget_name(get_object_or_404(request.user.aliases, pk=pk))
    return redirect("games:names")
