from django.urls import path

import accounts.addresses  # noqa: F401
from accounts.first_admin import first_admin
from accounts.views import children, classes, joining, settings

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", first_admin, name="first_admin"),
    path("code/", children.sign_in_with_code, name="code"),
    path("settings/", settings.settings, name="settings"),
    path("settings/language/", settings.choose_language, name="language"),
    path("settings/time-zone/", settings.choose_time_zone, name="time_zone"),
    path("settings/tokens/<int:pk>/revoke/", settings.revoke_token, name="revoke_token"),
    path("settings/delete/", settings.delete, name="delete"),
    path("invite/", joining.invite, name="invite"),
    path("invitations/<int:pk>/withdraw/", joining.withdraw, name="withdraw"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("links/<int:pk>/end/", classes.end_link, name="end_link"),
    path("coaches/<name:username>/allow/", classes.allow_coach, name="allow_coach"),
    path("memberships/<int:pk>/", classes.membership, name="membership"),
    path("classes/", classes.overview, name="classes"),
    path("classes/<int:pk>/", classes.class_page, name="class"),
    path("classes/<int:pk>/invite/", joining.invite, name="invite_to_class"),
    path("classes/<int:pk>/enrol/", classes.enrol, name="enrol"),
    path("classes/<int:pk>/leave/", classes.stop_coaching, name="stop_coaching"),
    path("classes/<int:pk>/coaches/<name:username>/remove/", classes.remove_coach, name="remove_coach"),
    path("classes/<int:pk>/children/", children.add_children, name="add_children"),
    path("classes/<int:pk>/codes/", children.new_class_codes, name="new_class_codes"),
    path("children/<name:username>/code/", children.new_code, name="new_code"),
    path("children/<name:username>/delete/", children.delete_child, name="delete_child"),
]
