"""What EloCoach adds to allauth."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest

from accounts.locks import in_turn
from accounts.models import User


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        if commit:
            save_newcomer(user)
        return user

    def set_password(self, user: User, password: str) -> None:
        """Whoever knew the old password may have made a token, so none survives.

        A child who sets a password takes the account over from the coach who made it.
        """
        user.managed_by, user.code_digest = None, ""
        user.api_tokens.all().delete()
        super().set_password(user, password)


def save_newcomer(user: User) -> None:
    """The database itself would let Ada and ada both in, if they signed up at the same moment."""
    same = Q(username__iexact=user.username) | (Q(email__iexact=user.email) & ~Q(email=""))
    with in_turn("sign-up"):
        if User.objects.filter(same).exists():
            raise IntegrityError(f"The name or address of {user.username} has just been taken.")
        user.save()
