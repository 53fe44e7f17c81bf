"""What EloCoach adds to allauth."""

from allauth.account.adapter import DefaultAccountAdapter

from accounts.models import User


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def set_password(self, user: User, password: str) -> None:
        """A child who sets a password takes the account over from the coach who made it."""
        if user.code_digest or user.managed_by_id:
            user.managed_by, user.code_digest = None, ""
            user.api_tokens.all().delete()
        super().set_password(user, password)
