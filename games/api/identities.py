"""A player's linked accounts and other names."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actions import once, once_in_steps
from accounts.api.base import user_of
from games import aliases, linking
from games.models import Alias, LinkedAccount
from games.undoing import forget_name


class AccountRow(serializers.ModelSerializer[LinkedAccount]):
    class Meta:
        model = LinkedAccount
        fields = ["id", "site", "name", "standing", "synced", "source"]
        read_only_fields = ["standing", "synced", "source"]


class AliasRow(serializers.ModelSerializer[Alias]):
    class Meta:
        model = Alias
        fields = ["id", "name"]


class OwnAccounts(generics.GenericAPIView[LinkedAccount]):
    serializer_class = AccountRow

    def get_queryset(self) -> QuerySet[LinkedAccount]:
        return LinkedAccount.objects.filter(player=self.request.user.pk)


@once
class Accounts(OwnAccounts, generics.ListCreateAPIView[LinkedAccount]):
    """Your linked accounts. Linking a username starts its first sync."""

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = linking.link_account(user_of(self.request).pk, **serializer.validated_data)


@once
class OneAccount(OwnAccounts, generics.DestroyAPIView[LinkedAccount]):
    @extend_schema("linked_sync", request=None, responses={202: None}, summary="Sync now")
    def post(self, request: Request, pk: int) -> Response:
        if not linking.request_sync(self.get_object()):
            raise Throttled(linking.LEAST_INTERVAL.total_seconds(), "That account has just been synced.")
        return Response(status=status.HTTP_202_ACCEPTED)

    def perform_destroy(self, instance: LinkedAccount) -> None:
        linking.unlink_account(instance)


class OwnAliases(generics.GenericAPIView[Alias]):
    serializer_class = AliasRow

    def get_queryset(self) -> QuerySet[Alias]:
        return Alias.objects.filter(player=self.request.user.pk)


@once_in_steps
class Aliases(OwnAliases, generics.ListCreateAPIView[Alias]):
    """Your names in games. A new one also brings in the games that were skipped as someone else's."""

    def perform_create(self, serializer: Any) -> None:
        player = user_of(self.request)
        serializer.instance = aliases.remember(
            player.pk, aliases.typed_name(serializer.validated_data["name"])
        )
        aliases.claim_skipped(player.pk)


@once_in_steps
class OneAlias(OwnAliases, generics.DestroyAPIView[Alias]):
    """Forget a name."""

    def perform_destroy(self, instance: Alias) -> None:
        forget_name(instance)
