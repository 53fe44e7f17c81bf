"""A child who has signed in by code sets a password."""

from typing import Any

from allauth.account.forms import SetPasswordForm
from django import forms
from django.utils.translation import gettext as _


class FirstPasswordForm(SetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if coach := self.user.managed_by:
            label = _("If I forget it, %(coach)s may give me a new code") % {"coach": coach.name}
            self.fields["coach_may_reset"] = forms.BooleanField(label=label, required=False, initial=True)

    def save(self) -> None:
        self.user.coach_may_reset = self.cleaned_data.get("coach_may_reset", False)
        super().save()
