"""API tokens. Only their digests are stored."""

import hashlib
import secrets

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import ApiToken, User
from accounts.refusal import Refused

MOST_TOKENS = 20


def create_token(user: User, name: str) -> str:
    """Returns the token itself, which cannot be had again."""
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refused(_("You have %(limit)d tokens. Revoke one first.") % {"limit": MOST_TOKENS})
    token = f"elo_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(token))
    return token


def find_token(key: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user").filter(digest=_digest(key)).first()


def token_of(request: HttpRequest) -> ApiToken | None:
    """The request's API token, for middleware, which runs before the API has authenticated it."""
    header = request.headers.get("Authorization")
    return find_token(header.rpartition(" ")[2]) if header else None


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = find_token(key)
        if token is None or not token.user.is_active:
            raise AuthenticationFailed(_("That token is unknown or has been revoked."))
        return token.user, token


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
