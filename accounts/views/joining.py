"""Handing out invitations, and accepting one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import invitations
from accounts.access import SignedInRequest, coached_class
from accounts.actions import once
from accounts.refusal import refusal_as_message


@login_required
@require_POST
@once
def invite(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    classroom = None if pk is None else coached_class(request.user, pk)
    with refusal_as_message(request):
        invitations.invite(request.user, classroom, for_coach="for_coach" in request.POST)
    return redirect(classroom or "accounts:classes")


@login_required
@require_POST
@once
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(invitations.withdrawable_by(request.user), pk=pk)
    invitation.delete()
    return redirect(invitation.classroom or "accounts:classes")


@login_required
@once
def join(request: SignedInRequest, token: str) -> HttpResponse:
    invitation = invitations.open_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "accounts/link_ended.html", status=404)
    if request.method == "POST":
        with refusal_as_message(request):
            shown = request.POST.getlist("coach")
            invitations.accept(invitation, request.user, shown, on_ladder="on_ladder" in request.POST)
            return redirect("accounts:classes")
    elif invitations.has_accepted(invitation, request.user):
        messages.info(request, _("You are in this class already."))
        return redirect("coaching:tab", request.user.username)
    context = {"invitation": invitation, "coaches": invitations.coaches_behind(invitation)}
    return render(request, "accounts/join.html", context)
