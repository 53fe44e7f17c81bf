"""An account's email address, on a site that sends mail and on one that does not."""

from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _


def sends_mail() -> bool:
    return not settings.EMAIL_BACKEND.endswith("dummy.EmailBackend")


class AddressForm(AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        # The coach knows the code too, and an address of theirs could later reset the child's password.
        if self.user.code_digest:
            raise ValidationError(_("Set a password first. Then you can add an address."))
        return str(super().clean_email())

    def save(self, request: HttpRequest) -> EmailAddress:
        """A confirmed address stays until the new one is confirmed. Otherwise the new one counts at once."""
        own = EmailAddress.objects.filter(user=self.user)
        if not sends_mail():
            with transaction.atomic():
                own.delete()
                address = EmailAddress.objects.create(
                    user=self.user, email=self.cleaned_data["email"].lower()
                )
            messages.success(request, _("Your address is saved."))
        else:
            address = super().save(request)
        if address.pk and not own.filter(verified=True).exists():
            address.set_as_primary()
        return address
