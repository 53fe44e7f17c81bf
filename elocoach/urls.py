from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext_lazy as _
from drf_spectacular.views import SpectacularAPIView

from accounts.actions import declare_routes
from accounts.views.sign_up import SignUp
from elocoach import browser_engine, licences, status, views

admin.site.site_header = admin.site.site_title = _("EloCoach admin")
# Django's own admin sign-in form is not throttled, so admins use the same one as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler400 = "elocoach.request_limits.bad_request"

library_routes: list[URLPattern | URLResolver] = [
    path("admin/", admin.site.urls),
    path("accounts/signup/", SignUp.as_view(), name="account_signup"),
    path("accounts/", include("allauth.urls")),
]
# A kept reply has no cookies, so the pages that sign in or out are run each time.
declare_routes(
    library_routes,
    repeatable_names={
        *("account_login", "account_logout", "account_signup", "account_reauthenticate"),
        *("socialaccount_signup", "lichess_login", "login", "logout"),
    },
)

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("licences/", licences.licences, name="licences"),
    path("source.zip", licences.source, name="source"),
    path("engine/<str:name>", browser_engine.engine_file, name="engine_file"),
    path("admin/status/", admin.site.admin_view(status.status), name="status"),
    *library_routes,
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("ratings.api.urls")),
    path("api/v1/", include("coaching.api.urls")),
    path("api/v1/", include("practice.api.urls")),
    path("api/v1/", include("play.api.urls")),
    path("api/v1/", include("teaching.api.urls")),
    path("api/v1/players/<str:username>/openings/", include("openings.api")),
    path("", include("openings.own_urls")),
    path("players/<str:username>/openings/", include("openings.urls")),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("ratings.urls")),
    path("", include("coaching.views.urls")),
    path("", include("coaching.views.skills")),
    path("", include("coaching.views.style.urls")),
    path("", include("practice.urls")),
    path("", include("play.urls")),
    path("", include("teaching.urls")),
]
