"""Two periods that someone asks to compare."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from coaching.focus.progress import History
from engine.moves.bitboards import Flags


def _day_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class PeriodsForm(forms.Form):
    earlier_from = _day_field(_("First period, from"))
    earlier_to = _day_field(_("to"))
    later_from = _day_field(_("Second period, from"))
    later_to = _day_field(_("to"))

    def games_in(self, history: History) -> tuple[Flags, Flags] | None:
        """The games of the two periods, or None if none were asked for."""
        if not (self.is_valid() and any((days := self.cleaned_data).values())):
            return None
        earlier, later = (
            history.between(days[f"{one}_from"], days[f"{one}_to"]) for one in ("earlier", "later")
        )
        if (earlier & later).any():
            self.add_error(None, _("The two periods share some games. Choose periods that do not overlap."))
            return None
        return (later, earlier) if later.any() and earlier.argmax() > later.argmax() else (earlier, later)
