"""An account's email address, on a site that sends mail and on one that does not."""

from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _


def mail_is_printed() -> bool:
    return bool(settings.EMAIL_BACKEND.endswith("console.EmailBackend"))


class AddressForm(AddEmailForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> EmailAddress:
        """A confirmed address stays until the new one is confirmed. Otherwise the new one counts at once."""
        own = EmailAddress.objects.filter(user=self.user)
        if mail_is_printed():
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
