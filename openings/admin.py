from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from jobs.queue import enqueue
from openings.models import NetworkBuild


@admin.register(NetworkBuild)
class NetworkBuildAdmin(admin.ModelAdmin[NetworkBuild]):
    list_display = ["source", "created", "state", "outcome"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[NetworkBuild]:
        return super().get_queryset(request).defer("packed")

    def save_model(self, request: HttpRequest, obj: NetworkBuild, form: Any, change: bool) -> None:
        obj.save()
        enqueue("opening_network", obj.pk, None)

    def has_change_permission(self, request: HttpRequest, obj: NetworkBuild | None = None) -> bool:
        return False
