"""Facts about the installation that any page may show."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest

from accounts.mail import sends_mail
from accounts.sign_up import may_sign_up


def installation(request: HttpRequest) -> dict[str, object]:
    return {
        "sends_mail": sends_mail(),
        "sign_up_policy": settings.SIGN_UP,
        "may_sign_up": partial(may_sign_up, request),
        "has_demo": settings.DEMO,
    }
