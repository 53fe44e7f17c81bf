from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from games.models import SITE_CHOICES, ChessSite, LinkedAccount
from games.record import Site


@admin.register(ChessSite)
class ChessSiteAdmin(admin.ModelAdmin[ChessSite]):
    list_display = ["site", "syncing", "sign_in", "contact", "quiet_until"]

    def get_fields(self, request: HttpRequest, obj: ChessSite | None = None) -> tuple[str, ...]:
        return (
            ("syncing", "sign_in", "contact") if obj and obj.site == Site.LICHESS else ("syncing", "contact")
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        for site, _ in SITE_CHOICES:
            ChessSite.objects.get_or_create(site=site)
        return super().changelist_view(request, extra_context)

    def save_model(self, request: HttpRequest, obj: ChessSite, form: Any, change: bool) -> None:
        # The other columns are the workers', who may have changed them since this row was read.
        obj.save(update_fields=form.changed_data)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ChessSite | None = None) -> bool:
        return False


@admin.register(LinkedAccount)
class LinkedAccountAdmin(admin.ModelAdmin[LinkedAccount]):
    list_display = ["name", "site", "player", "standing", "synced"]
    list_filter = ["site", "standing"]
    list_select_related = ["player"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: LinkedAccount | None = None) -> bool:
        return False
