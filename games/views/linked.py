"""Linked accounts: how each stands, syncing one now, and unlinking it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedInRequest
from accounts.actions import once
from accounts.models import User
from games import linking
from games.models import SITE_CHOICES, Import
from games.site_access import syncing_sites
from jobs.owed import errors_of


class LinkForm(forms.Form):
    site = forms.ChoiceField(choices=SITE_CHOICES)
    username = forms.CharField(
        label=_("Your username"),
        max_length=200,
        widget=forms.TextInput({"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}),
    )


def accounts_context(player: User) -> dict[str, Any]:
    linked = player.linked_accounts.select_related("source").annotate(games=Count("source__games"))
    accounts = list(linked.order_by("pk"))
    delays = errors_of("import", [account.source_id for account in accounts])
    for account in accounts:
        account.delay = delays.get(account.source_id)  # type: ignore[attr-defined]
    return {
        "accounts": accounts,
        "syncing": any(account.source.state == Import.State.READING for account in accounts),
        "sites": dict(syncing_sites()),
    }


@login_required
@require_safe
def account_list(request: SignedInRequest) -> HttpResponse:
    return render(request, "games/accounts.html", accounts_context(request.user))


@login_required
@require_POST
@once
def sync_now(request: SignedInRequest, pk: int) -> HttpResponse:
    if not linking.request_sync(get_object_or_404(request.user.linked_accounts, pk=pk)):
        messages.info(request, _("That account was synced less than a minute ago."))
    return redirect("games:add")


@login_required
@require_POST
@once
def unlink(request: SignedInRequest, pk: int) -> HttpResponse:
    linking.unlink_account(get_object_or_404(request.user.linked_accounts, pk=pk))
    messages.success(request, _("Unlinked. Its games stay until you delete their import."))
    return redirect("games:add")
