import re
from fractions import Fraction
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from charts.scatter import scatter_chart
from coaching.cards.calibration import bounce, episodes, slips_removed
from coaching.cards.calibration.evidence import gather
from coaching.cards.calibration.focuses import followed_focuses
from coaching.cards.calibration.preview import preview
from coaching.cards.fraction import fixable_fraction
from coaching.cards.worth import check_fixable_fraction
from coaching.models import Commitment, FixableFraction


class FractionForm(forms.ModelForm[FixableFraction]):
    value = forms.CharField(
        max_length=20,
        label=_("New value"),
        help_text=_(
            "Of the losses that a habit decided, the part that fixing it would turn into draws. "
            "Write 1/3 or 0.33."
        ),
    )

    class Meta:
        model = FixableFraction
        fields = ["value", "reason"]

    def clean_value(self) -> float:
        text = self.cleaned_data["value"].replace(",", ".").replace(" ", "")
        if not re.fullmatch(r"-?(\d*\.?\d+|\d+/0*[1-9]\d*)", text, re.ASCII):
            raise forms.ValidationError(_("Write a fraction such as 1/3, or a decimal such as 0.33."))
        value = float(Fraction(text))
        try:
            check_fixable_fraction(value)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return value


@admin.register(FixableFraction)
class FixableFractionAdmin(admin.ModelAdmin[FixableFraction]):
    """Rows can be added but never edited or deleted, so the list is a true history."""

    form = FractionForm
    list_display = ["__str__", "reason", "changed_by", "changed_at"]
    list_display_links = None

    def has_change_permission(self, request: HttpRequest, obj: FixableFraction | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: FixableFraction | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        title = _("The fixable fraction is {fraction:.3f}. Add a value to change it on every card.").format(
            fraction=fixable_fraction()
        )
        return super().changelist_view(request, {"title": title})

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """A new value is saved only from the page that shows what it would do."""
        form = FractionForm(request.POST or None)
        if not (self.has_add_permission(request) and form.is_valid()) or "previewed" in request.POST:
            return super().add_view(request, form_url, extra_context)
        current, proposed = fixable_fraction(), form.cleaned_data["value"]
        context = {
            **self.admin_site.each_context(request),
            "title": _("Change the fixable fraction from {current:.3f} to {proposed:.3f}?").format(
                current=current, proposed=proposed
            ),
            "form": form,
            "movements": preview(current, proposed),
        }
        return render(request, "admin/fraction_preview.html", context)

    def save_model(
        self, request: HttpRequest, obj: FixableFraction, form: FractionForm, change: bool
    ) -> None:
        obj.changed_by = request.user.get_username()
        obj.save()


@admin.register(Commitment)
class CalibrationAdmin(admin.ModelAdmin[Commitment]):
    """One page of totals. It names no player, and it changes nothing."""

    def get_urls(self) -> list[URLPattern]:
        return [one for one in super().get_urls() if one.name == "coaching_commitment_changelist"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Commitment | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        evidence, focuses = gather(), followed_focuses()
        context = {
            **self.admin_site.each_context(request),
            "title": _("Is the fixable fraction right?"),
            "current": fixable_fraction(),
            "evidence": evidence,
            "focuses": len(focuses),
            "removed": slips_removed.part_removed(focuses),
            "slips_after": slips_removed.AFTER,
            "slips_history": 2 * episodes.BEFORE + slips_removed.AFTER,
            "ratings_history": 2 * episodes.BEFORE + episodes.AFTER,
            "chart": scatter_chart(evidence.points),
            "before": episodes.BEFORE,
            "after": episodes.AFTER,
            "fewest_players": bounce.FEWEST_PLAYERS,
        }
        return render(request, "admin/calibration.html", context)
