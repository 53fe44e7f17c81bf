"""The sign-up page."""

from typing import Any

from allauth.account.views import SignupView
from django.http import HttpResponse

from accounts.adapter import NameTaken


class SignUp(SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except NameTaken:
            # The form's own checks now find the other account, and say so beside the field.
            form.full_clean()
            response = self.form_invalid(form)
        return response
