"""Making children's accounts, printing their codes, and signing in with one."""

from allauth.core import ratelimit
from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import managed
from accounts.access import SignedInRequest, coached_class
from accounts.actions import once, repeatable
from accounts.personal_data import delete_account
from accounts.refusal import posted, refusal_as_message, refusal_on


class NamesForm(forms.Form):
    names = forms.CharField(label=_("One name on each line"), max_length=60_000, widget=forms.Textarea)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code from your coach"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "autofocus": True}),
    )


@login_required
@never_cache
@once
def add_children(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, form = coached_class(request.user, pk), NamesForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "names"):
            slips = managed.create_managed(
                request.user, classroom, managed.names_in(form.cleaned_data["names"])
            )
            return render(request, "accounts/codes.html", {"slips": slips, "classroom": classroom})
    return render(request, "accounts/add_children.html", {"classroom": classroom, "form": form})


@login_required
@require_POST
@never_cache
@once
def new_class_codes(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    children = request.user.managed.filter(memberships__classroom=classroom).order_by("first_name")
    if "missing" in request.POST:
        children = children.filter(code_digest="")
    slips = [managed.new_code(child) for child in children]
    return render(request, "accounts/codes.html", {"slips": slips, "classroom": classroom})


@login_required
@require_POST
@never_cache
@once
def new_code(request: SignedInRequest, username: str) -> HttpResponse:
    with refusal_as_message(request):
        slip = managed.new_code(get_object_or_404(request.user.managed, username=username))
        return render(request, "accounts/codes.html", {"slips": [slip]})
    return redirect("accounts:classes")


@login_required
@require_POST
@once
def delete_child(request: SignedInRequest, username: str) -> HttpResponse:
    delete_account(get_object_or_404(request.user.managed, username=username))
    return redirect("accounts:classes")


@repeatable
def sign_in_with_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        # Only wrong codes count, so that any number of classes can sign in from one address.
        if refusal := ratelimit.consume_or_429(request, action="wrong_code", dry_run=True):
            return HttpResponse(refusal.content, status=429)
        if child := managed.holder_of(form.cleaned_data["code"]):
            login(request, child)
            # Children share computers, so this sign-in ends when the browser closes.
            request.session.set_expiry(0)
            return redirect("home")
        ratelimit.consume(request, action="wrong_code")
        text = _(
            "That code does not work. Check it, or ask your coach for a new one. "
            "If you have set a password, sign in with that and the username on your slip."
        )
        form.add_error("code", text)
    return render(request, "accounts/code.html", {"form": form})
