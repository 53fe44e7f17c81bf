"""What each parameter may be, for forms and the API alike."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

LARGEST = 1_000_000
LARGEST_TEAM = 64


@dataclass(frozen=True)
class Parameter:
    label: StrOrPromise
    meaning: StrOrPromise
    least: float
    most: float = LARGEST


PARAMETERS = {
    "mu": Parameter(_("Starting mu"), _("The best guess at a new player's skill."), -LARGEST),
    "sigma": Parameter(_("Starting sigma"), _("Doubt about that guess. More doubt moves faster."), 0.000001),
    "beta": Parameter(_("Beta"), _("Luck in one game. More luck softens an upset."), 0.000001),
    "tau": Parameter(_("Tau"), _("Doubt added before each match, so that ratings never freeze."), 0),
    "draw_probability": Parameter(_("Draw probability"), _("Between equals, from 0 to below 1."), 0, 0.999),
    "k": Parameter(_("k"), _("The rating is mu less k sigmas: 3 is strict, 2 is loose."), 0, 10),
    "drift": Parameter(_("Drift"), _("Doubt added by 30 days without a match."), 0),
}
