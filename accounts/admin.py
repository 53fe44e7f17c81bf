from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.personal_data import delete_account
from accounts.reset_links import reset_path


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        self.user.end_other_ways_in()
        return super().save(commit)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    change_password_form = NewPasswordForm
    fieldsets = [*(UserAdmin.fieldsets or ()), (_("Coaching"), {"fields": ["may_invite"]})]
    actions = ["make_reset_links"]

    @admin.action(description=_("Make a link to reset the password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse:
        users = queryset.filter(is_demo=False)
        links = [(user, request.build_absolute_uri(reset_path(user))) for user in users]
        context = {**self.admin_site.each_context(request), "title": _("Reset links"), "links": links}
        return render(request, "admin/reset_links.html", context)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
