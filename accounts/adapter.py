"""What EloCoach adds to allauth."""

import hashlib
import logging
from ipaddress import ip_address
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.locks import in_turn
from accounts.models import User
from accounts.sign_up import invitation_of, may_sign_up

logger = logging.getLogger(__name__)


class NameTaken(IntegrityError):
    """Someone else has signed up with the name or address since the form was checked."""


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def new_user(self, request: HttpRequest) -> User:
        return User(may_invite=settings.SIGN_UP == "open")

    def get_client_ip(self, request: HttpRequest) -> str:
        """What the limits for one address count by.

        An address that may be a proxy's stands for every visitor, and one of them could use up its limits.
        Each browser is then counted apart. The limits for one account hold either way.
        """
        address = str(super().get_client_ip(request))
        untold = settings.PROXY_COUNT and "X-Forwarded-For" not in request.headers
        if ip_address(address).is_global and not untold:
            return address
        return hashlib.sha256(f"{address} {request.META.get('CSRF_COOKIE')}".encode()).hexdigest()

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return self.get_login_redirect_url(request)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        invitation = invitation_of(request)
        return invitation.get_absolute_url() if invitation else str(super().get_login_redirect_url(request))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent through EMAIL_URL: %s", error)
            self.request.META["mail_failed"] = True
            messages.error(
                self.request, _("The mail could not be sent. Try later, or tell whoever runs the site.")
            )

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        if commit:
            save_newcomer(user)
        return user

    def set_password(self, user: User, password: str) -> None:
        user.end_other_ways_in()
        super().set_password(user, password)


def save_newcomer(user: User) -> None:
    """Save a new account. The database alone would let in both Ada and ada, if they signed up together."""
    same = Q(username__iexact=user.username) | (Q(email__iexact=user.email) & ~Q(email=""))
    with in_turn("sign-up"):
        if User.objects.filter(same).exists():
            raise NameTaken(f"The name or address of {user.username} has just been taken.")
        user.save()
