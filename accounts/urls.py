from django.contrib.auth.decorators import login_required
from django.urls import path
from django.views.generic import TemplateView

from accounts.first_admin import first_admin

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", first_admin, name="first_admin"),
    path(
        "settings/",
        login_required(TemplateView.as_view(template_name="accounts/settings.html")),
        name="settings",
    ),
]
