"""The Account page: language, time zone, tokens, and deleting the account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.actions import once
from accounts.language import language_choices
from accounts.personal_data import delete_account
from accounts.preferences import time_zones
from accounts.refusal import posted, refusal_on
from accounts.tokens import create_token


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=80)


@login_required
@never_cache
@once
def settings(request: SignedInRequest) -> HttpResponse:
    form, token = TokenForm(posted(request)), None
    if form.is_valid():
        with refusal_on(form):
            token, form = create_token(request.user, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "new_token": token, "languages": language_choices(), "time_zones": time_zones()}
    return render(request, "accounts/settings.html", context)


@login_required
@require_POST
@once
def choose_language(request: SignedInRequest) -> HttpResponse:
    if (language := request.POST.get("language", "")) in dict(language_choices()):
        request.user.language = language
        request.user.save(update_fields=["language"])
    else:
        messages.error(request, _("This site does not have that language."))
    return redirect("accounts:settings")


@login_required
@require_POST
@once
def choose_time_zone(request: SignedInRequest) -> HttpResponse:
    if (zone := request.POST.get("time_zone", "")) in time_zones():
        request.user.time_zone = zone
        request.user.save(update_fields=["time_zone"])
        messages.success(request, _("Saved. Your days now begin at midnight in %(zone)s.") % {"zone": zone})
    else:
        messages.error(request, _("That is not a time zone that this site knows."))
    return redirect("accounts:settings")


@login_required
@require_POST
@once
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=pk).delete()
    return redirect("accounts:settings")


@login_required
@once
def delete(request: SignedInRequest) -> HttpResponse:
    if request.POST.get("username", "").strip().casefold() != request.user.username.casefold():
        return render(request, "accounts/delete.html")
    delete_account(request.user)
    logout(request)
    messages.success(request, _("Your account and all its data are deleted."))
    return redirect("home")
