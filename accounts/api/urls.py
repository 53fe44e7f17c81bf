from django.urls import path

import accounts.addresses  # noqa: F401
from accounts.api import classes, joining, me

app_name = "accounts_api"
urlpatterns = [
    path("me/", me.Me.as_view(), name="me"),
    path("me/deletion/", me.Deletion.as_view(), name="deletion"),
    path("tokens/", me.Tokens.as_view(), name="tokens"),
    path("tokens/<int:pk>/", me.Token.as_view(), name="token"),
    path("invitations/", joining.Invitations.as_view(), name="invitations"),
    path("invitations/<int:pk>/", joining.OneInvitation.as_view(), name="invitation"),
    path("join/<slug:token>/", joining.Join.as_view(), name="join"),
    path("links/", joining.Links.as_view(), name="links"),
    path("links/<int:pk>/", joining.OneLink.as_view(), name="link"),
    path("classes/", classes.Classes.as_view(), name="classes"),
    path("classes/<int:pk>/", classes.OneClass.as_view(), name="class"),
    path("classes/<int:pk>/members/", classes.Members.as_view(), name="members"),
    path("classes/<int:pk>/coaches/<name:username>/", classes.CoCoach.as_view(), name="coach"),
    path("classes/<int:pk>/children/", classes.Children.as_view(), name="children"),
    path("children/<name:username>/", classes.Child.as_view(), name="child"),
    path("memberships/", classes.Memberships.as_view(), name="memberships"),
    path("memberships/<int:pk>/", classes.OneMembership.as_view(), name="membership"),
]
