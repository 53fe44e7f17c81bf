from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from jobs.models import Job
from jobs.queue import retry


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    list_display = ["__str__", "player", "queue", "state", "attempts", "available_at", "error"]
    list_filter = ["state", "queue", "kind"]
    list_select_related = ["player"]
    actions = ["retry_selected"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False

    @admin.action(description=_("Retry the selected jobs"), permissions=["delete"])
    def retry_selected(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        self.message_user(request, _("Jobs put back in line: {count}.").format(count=retry(queryset)))
