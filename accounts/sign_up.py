"""Who may make an account, and the invitation that brought a visitor here."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.invitations import open_invitations
from accounts.models import Invitation, User

_SESSION_KEY = "invitation"


def remember_invitations(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Keep an invitation in the session, whichever way the visitor then takes to an account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (route := request.resolver_match) and route.view_name == "accounts:join":
            if request.user.is_authenticated:
                request.session.pop(_SESSION_KEY, None)
            elif open_invitations().filter(token=route.kwargs["token"]).exists():
                request.session[_SESSION_KEY] = route.kwargs["token"]
        return response

    return middleware


def invitation_of(request: HttpRequest) -> Invitation | None:
    # An error page may be drawn before there is a session.
    token = getattr(request, "session", {}).get(_SESSION_KEY)
    return open_invitations().filter(token=token).first() if token else None


def may_sign_up(request: HttpRequest) -> bool:
    if settings.SIGN_UP != "invited":
        return bool(settings.SIGN_UP == "open")
    invitation = invitation_of(request)
    return invitation is not None and may_add_people(invitation.coach)


def may_add_people(user: User) -> bool:
    """Whether the user may bring new accounts to the site. An admin can in any case, on the admin site."""
    invites = settings.SIGN_UP == "invited" and user.may_invite
    return settings.SIGN_UP == "open" or invites or user.has_perm("accounts.add_user")
