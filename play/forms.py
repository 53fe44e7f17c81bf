"""The forms that start a game."""

from collections.abc import Sequence
from typing import Any

import chess
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from coaching.forecasts.opponent import LEVELS
from games.fen import LONGEST_FEN
from games.notation import opening_steps
from openings.models import KeptLine
from play.starting import Terms, listed_classmates

CLOCKS = ((900, 10), (600, 5), (300, 3), (180, 2))
MOST_LINES = 100


def clock_field(initial: str) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        words = _("%(minutes)d min, plus %(seconds)d s a move")
        timed = [
            (f"{base}+{more}", words % {"minutes": base // 60, "seconds": more}) for base, more in CLOCKS
        ]
        return [("0+0", _("No clock")), *timed]

    return forms.ChoiceField(label=gettext_lazy("Clock"), choices=choices, initial=initial)


def read_clock(text: str) -> tuple[int, int]:
    base, _plus, increment = text.partition("+")
    return int(base), int(increment)


class GameForm(forms.Form):
    colour = forms.ChoiceField(
        label=gettext_lazy("Your colour"),
        choices=[
            ("random", gettext_lazy("Either")),
            ("white", gettext_lazy("White")),
            ("black", gettext_lazy("Black")),
        ],
    )

    def terms(self) -> Terms:
        return Terms(self.cleaned_data["colour"], *read_clock(self.cleaned_data["clock"]))


class ClassmateForm(GameForm):
    opponent = forms.ChoiceField(label=gettext_lazy("Who"))
    clock = clock_field("600+5")
    prefix = "classmate"
    field_order = ["opponent", "clock", "colour"]

    def __init__(self, player: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.classmates = [(one.username, one.name) for one in listed_classmates(player)]
        self.fields["opponent"].choices = self.classmates  # type: ignore[attr-defined]


class ComputerForm(GameForm):
    level = forms.TypedChoiceField(
        label=gettext_lazy("Its level"), choices=[(one, str(one)) for one in LEVELS], coerce=int
    )
    clock = clock_field("0+0")
    coached = forms.BooleanField(
        required=False,
        label=gettext_lazy("Coach me"),
        help_text=gettext_lazy(
            "It tests your focus, and lets you take a slip back. No clock, and it does not count."
        ),
    )
    line = forms.ChoiceField(required=False, label=gettext_lazy("After a line of your repertoire"))
    fen = forms.CharField(required=False, max_length=LONGEST_FEN, label=gettext_lazy("From a position (FEN)"))

    def __init__(self, player: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kept = (
            KeptLine.objects.filter(repertoire__player=player)
            .select_related("repertoire")
            .order_by("moves")[:MOST_LINES]
        )
        self.lines = {str(one.pk): one for one in kept}
        named = [(key, _written(one.line)) for key, one in self.lines.items()]
        self.fields["line"].choices = [("", "–"), *named]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("line") and self.cleaned_data.get("fen"):
            raise forms.ValidationError(_("Choose a line or a position, not both."))
        return self.cleaned_data

    def terms(self) -> Terms:
        """A line is played with its own colour, and a position by default with the side to move."""
        given = self.cleaned_data
        clock = (0, 0) if given["coached"] else read_clock(given["clock"])
        if line := self.lines.get(given["line"]):
            return Terms("white" if line.repertoire.white else "black", *clock, moves=line.line)
        if given["fen"] and given["colour"] == "random":
            return Terms("black" if " b" in given["fen"] else "white", *clock, given["fen"])
        return Terms(given["colour"], *clock, given["fen"] or chess.STARTING_FEN)


def _written(line: Sequence[str]) -> str:
    return " ".join(
        ("" if ply % 2 else step.number) + step.san for ply, step in enumerate(opening_steps(line))
    )
