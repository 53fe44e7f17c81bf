"""Facts about the installation that any page may show."""

from django.conf import settings
from django.http import HttpRequest


def installation(request: HttpRequest) -> dict[str, bool]:
    return {
        "mail_is_printed": settings.EMAIL_BACKEND.endswith("console.EmailBackend"),
        "has_demo": settings.DEMO,
    }
