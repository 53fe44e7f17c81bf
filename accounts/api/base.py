"""What every API view shares: paging, errors and reading a request."""

from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers, status, views
from rest_framework.exceptions import ParseError, PermissionDenied
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.refusal import Refused
from accounts.versions import VERSION_LENGTH, Stale


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class Person(serializers.ModelSerializer[User]):
    name = serializers.CharField(read_only=True)

    class Meta:
        model = User
        fields = ["id", "username", "name"]


class Versioned(serializers.Serializer[Any]):
    version = serializers.CharField(
        required=False,
        max_length=VERSION_LENGTH,
        help_text="Send the one that you read. If it is no longer current, the answer is 409.",
    )


def explain_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Stale):
        return Response({"detail": str(error), "version": error.version}, status.HTTP_409_CONFLICT)
    if isinstance(error, Refused):
        error = ParseError(str(error))
    elif isinstance(error, PermissionDenied) and str(error).startswith("CSRF Failed"):
        error = PermissionDenied(_("Your sign-in has ended or changed. Reload the page, and sign in again."))
    elif isinstance(error, RecursionError):
        error = ParseError("The JSON is nested too deeply.")
    return views.exception_handler(error, context)


def user_of(request: Request) -> User:
    """The signed-in user, in a view that requires one."""
    return cast(User, request.user)


def given(question: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    """The request's body, or for a GET its query, once it is known to be valid."""
    serializer = question(data=request.query_params if request.method in ("GET", "HEAD") else request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def check_form(form: forms.Form) -> None:
    """Raise the form's errors as the reply, for a route that shares its page's form."""
    if not form.is_valid():
        raise serializers.ValidationError({name: list(map(str, said)) for name, said in form.errors.items()})


def named(users: QuerySet[User], usernames: list[str]) -> list[User]:
    found = users.in_bulk(usernames, field_name="username")
    if missing := [name for name in usernames if name not in found]:
        raise Refused(f"{missing[0]} is not one of these students.")
    return list(found.values())
