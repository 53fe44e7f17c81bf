"""The first admin signs up through a link that only the person who started the server sees."""

from allauth.account.forms import SignupForm
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.actions import repeatable
from accounts.models import User


def setup_path() -> str | None:
    """Where the first admin signs up; None once there is an admin."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse(
        "accounts:first_admin", args=[salted_hmac("first-admin", "", algorithm="sha256").hexdigest()]
    )


def make_admin(user: User) -> None:
    user.is_staff = user.is_superuser = user.may_invite = True
    user.save(update_fields=["is_staff", "is_superuser", "may_invite"])


@repeatable
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, setup_path() or ""):
        raise Http404
    if request.method == "POST" and isinstance(request.user, User):
        make_admin(request.user)
        return redirect("admin:index")
    form = SignupForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            admin = form.save(request)
            make_admin(admin)
        login(request, admin)
        return redirect("admin:index")
    return render(request, "accounts/first_admin.html", {"form": form})
