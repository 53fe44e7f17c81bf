"""The admin's page on how the installation is doing."""

from importlib.metadata import version

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.actions import once
from coaching.models import Review
from jobs.health import depths, scheduler_is_alive
from jobs.owed import all_held_up
from jobs.queue import retry

MOST_SHOWN = 50


@once
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("jobs.delete_job"):
        raise PermissionDenied
    stuck = all_held_up()
    if request.method == "POST":
        one = request.POST.get("job", "")
        count = retry(stuck.filter(pk=one) if one.isdecimal() else stuck)
        messages.success(request, _("Jobs put back in line: %(count)d.") % {"count": count})
        return redirect("status")
    engines = Review.objects.values("engine").annotate(reviews=Count("pk"), last=Max("reviewed_at"))
    context = {
        **admin.site.each_context(request),
        "title": _("Status"),
        "version": version("elocoach"),
        "database": connection.display_name,
        "celery": bool(settings.REDIS_URL),
        "scheduler_is_alive": scheduler_is_alive(),
        "depths": depths(),
        "stuck": stuck.select_related("player").order_by("-available_at")[:MOST_SHOWN],
        "engines": engines.order_by("-last"),
    }
    return render(request, "admin/status.html", context)
