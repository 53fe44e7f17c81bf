"""Invitations, and the links between coaches and students that they make."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import invitations, links
from accounts.access import coached_class
from accounts.actions import once
from accounts.api.base import Person, given, user_of
from accounts.models import CoachLink, Invitation


class InvitationRow(serializers.ModelSerializer[Invitation]):
    classroom = serializers.IntegerField(source="classroom_id", default=None, allow_null=True)
    path = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Invitation
        fields = ["id", "token", "path", "classroom", "for_coach", "expires"]
        read_only_fields = ["token", "expires"]


class Offer(serializers.Serializer[Any]):
    classroom = serializers.CharField(allow_null=True)
    for_coach = serializers.BooleanField()
    coaches = Person(many=True)


class Acceptance(serializers.Serializer[Any]):
    coaches = serializers.ListField(
        child=serializers.CharField(), help_text="Usernames of those who may see you."
    )
    on_ladder = serializers.BooleanField(default=False)


class LinkRow(serializers.ModelSerializer[CoachLink]):
    coach = Person()
    student = Person()

    class Meta:
        model = CoachLink
        fields = ["id", "coach", "student", "created"]


class LateCoach(serializers.Serializer[Any]):
    coach = serializers.CharField(help_text="The username of a coach of one of your classes.")


class OwnInvitations(generics.GenericAPIView[Invitation]):
    serializer_class = InvitationRow
    queryset = Invitation.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return invitations.withdrawable_by(user_of(self.request))


@once
class Invitations(OwnInvitations, generics.ListCreateAPIView[Invitation]):
    def perform_create(self, serializer: Any) -> None:
        coach, asked = user_of(self.request), serializer.validated_data
        classroom = None if asked["classroom_id"] is None else coached_class(coach, asked["classroom_id"])
        serializer.instance = invitations.invite(coach, classroom, for_coach=asked.get("for_coach", False))


@once
class OneInvitation(OwnInvitations, generics.DestroyAPIView[Invitation]):
    """Withdraw an invitation."""


@once
class Join(APIView):
    @extend_schema(responses=Offer, summary="What an invitation offers")
    def get(self, request: Request, token: str) -> Response:
        invitation = get_object_or_404(invitations.open_invitations(), token=token)
        return Response(
            Offer(
                {
                    **vars(invitation),
                    "classroom": invitation.classroom,
                    "coaches": invitations.coaches_behind(invitation),
                }
            ).data
        )

    @extend_schema(request=Acceptance, responses={204: None}, summary="Accept an invitation")
    def post(self, request: Request, token: str) -> Response:
        invitation = get_object_or_404(invitations.open_invitations(), token=token)
        invitations.accept(invitation, user_of(request), **given(Acceptance, request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnLinks(generics.GenericAPIView[CoachLink]):
    serializer_class = LinkRow
    queryset = CoachLink.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return links.links_of(user_of(self.request)).order_by("pk")


@once
class Links(OwnLinks, generics.ListAPIView[CoachLink]):
    @extend_schema(request=LateCoach, responses={204: None}, summary="Let a coach of your class see you")
    def post(self, request: Request) -> Response:
        links.allow_coach(user_of(request), given(LateCoach, request)["coach"])
        return Response(status=status.HTTP_204_NO_CONTENT)


@once
class OneLink(OwnLinks, generics.DestroyAPIView[CoachLink]):
    """Either the coach or the student can end it."""

    def perform_destroy(self, instance: CoachLink) -> None:
        links.end_link(instance, user_of(self.request))
