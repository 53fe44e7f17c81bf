"""The signed-in account, and its tokens."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once
from accounts.api.base import Person, given, user_of
from accounts.models import ApiToken
from accounts.personal_data import delete_account
from accounts.preferences import time_zones
from accounts.refusal import Refused
from accounts.tokens import create_token


class Confirmation(serializers.Serializer[Any]):
    username = serializers.CharField(help_text="Your own, to show that you mean it.")


class TokenRow(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created"]


class NewToken(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only this once.")


class OwnAccount(Person):
    time_zone = serializers.CharField(help_text="As in Europe/Paris. Empty until a browser has told it.")

    class Meta(Person.Meta):
        fields = [*Person.Meta.fields, "time_zone"]
        read_only_fields = ["username"]

    def validate_time_zone(self, zone: str) -> str:
        if zone not in time_zones():
            raise serializers.ValidationError("That is not a time zone that this site knows.")
        return zone


@once
class Me(APIView):
    @extend_schema(responses=OwnAccount, summary="Who you are")
    def get(self, request: Request) -> Response:
        return Response(OwnAccount(user_of(request)).data)

    @extend_schema(request=OwnAccount, responses=OwnAccount, summary="Change your time zone")
    def put(self, request: Request) -> Response:
        user = user_of(request)
        user.time_zone = given(OwnAccount, request)["time_zone"]
        user.save(update_fields=["time_zone"])
        return self.get(request)


@once
class Deletion(APIView):
    @extend_schema(request=Confirmation, responses={204: None}, summary="Delete your account and its data")
    def post(self, request: Request) -> Response:
        if given(Confirmation, request)["username"] != user_of(request).username:
            raise Refused("That is not your username. Nothing was deleted.")
        delete_account(user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnTokens(generics.GenericAPIView[ApiToken]):
    serializer_class = TokenRow

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=self.request.user.pk)


@once
class Tokens(OwnTokens, generics.ListAPIView[ApiToken]):
    @extend_schema(responses={201: NewToken}, summary="Make a token")
    def post(self, request: Request) -> Response:
        token = create_token(user_of(request), given(TokenRow, request)["name"])
        return Response({"token": token}, status.HTTP_201_CREATED)


@once
class Token(OwnTokens, generics.DestroyAPIView[ApiToken]):
    """Revoke a token."""
