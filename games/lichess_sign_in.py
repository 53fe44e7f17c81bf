"""Signing in with Lichess: on while the admin's switch is on, and it brings the player's games along."""

from contextlib import suppress
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from django.http import Http404, HttpRequest

from accounts.models import User
from accounts.refusal import Refused
from games.linking import link_account
from games.models import ChessSite
from games.record import Site

CLIENT_ID = "elocoach"
"""Our OAuth id. Lichess takes any from a client that uses PKCE, with no registration and no secret."""


class LichessSignIn(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(
        self, request: HttpRequest, provider: str | None = None, client_id: str | None = None
    ) -> list[SocialApp]:
        wanted = provider in (None, Site.LICHESS) and client_id in (None, CLIENT_ID)
        if wanted and ChessSite.objects.filter(site=Site.LICHESS, sign_in=True).exists():
            return [SocialApp(provider=Site.LICHESS.value, name="Lichess", client_id=CLIENT_ID)]
        return []

    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> SocialApp:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404 from None

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        user: User = super().save_user(request, sociallogin, form)
        # An admin may allow signing in and still keep syncing off.
        with suppress(Refused):
            link_account(user.pk, Site.LICHESS, sociallogin.account.uid)
        return user
