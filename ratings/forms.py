"""What people type on the calculator and on a ladder."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.bounds import PARAMETERS
from ratings.calculator import RESULT_NAMES, Preset
from ratings.careers import Played
from ratings.models import RESULT_CHOICES
from ratings.trueskill import Result, Rules, Skill

SEATS = 4
"""The seats in each team on the calculator page. The API takes larger teams."""


def number_field(parameter: str, **options: Any) -> forms.FloatField:
    bounds = PARAMETERS[parameter]
    options = {"label": bounds.label, "help_text": bounds.meaning, **options}
    return forms.FloatField(min_value=bounds.least, max_value=bounds.most, required=False, **options)


def shown(rules: Rules) -> dict[str, str]:
    return {name: f"{value:.6g}" for name, value in asdict(rules).items()}


class RulesForm(forms.Form):
    parameters: Iterable[str] = PARAMETERS

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields.update({name: number_field(name) for name in self.parameters})

    def over(self, rules: Rules, opened_with: Mapping[str, str] | None = None) -> Rules:
        """A field that is empty, untouched, or shows the rounded value, keeps the exact one."""
        touched = [name for name in self.parameters if self.data.get(name) != (opened_with or {}).get(name)]
        typed = {name: self.cleaned_data[name] for name in touched}
        same = {name: (None, float(text)) for name, text in shown(rules).items()}
        return replace(rules, **{name: value for name, value in typed.items() if value not in same[name]})


class CalculatorForm(RulesForm):
    parameters = [name for name in PARAMETERS if name != "drift"]
    result = forms.ChoiceField(label=_("Result"), choices=list(RESULT_NAMES.items()))

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for seat in (*_seats("A"), *_seats("B")):
            for part in ("mu", "sigma"):
                self.fields[f"{seat}_{part}"] = number_field(part, label=f"{seat} {part}", help_text="")

    @classmethod
    def from_preset(cls, preset: Preset) -> "CalculatorForm":
        data = {**shown(Rules()), "result": preset.result.value}
        for side, team in (("A", preset.first), ("B", preset.second)):
            for seat, skill in zip(_seats(side), team, strict=False):
                data |= {f"{seat}_mu": f"{skill.mu:.6g}", f"{seat}_sigma": f"{skill.sigma:.6g}"}
        return cls(data)

    def seat_fields(self) -> dict[str, list[forms.BoundField]]:
        return {
            side: [self[f"{seat}_{part}"] for seat in _seats(side) for part in ("mu", "sigma")]
            for side in "AB"
        }

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.parameters]

    def team(self, side: str, rules: Rules) -> list[Skill]:
        """What is left empty is a new player's, and a team with no one in it is one new player."""
        typed = [
            (self.cleaned_data[f"{seat}_mu"], self.cleaned_data[f"{seat}_sigma"]) for seat in _seats(side)
        ]
        filled = [pair for pair in typed if pair != (None, None)] or [(None, None)]
        return [Skill(rules.mu if mu is None else mu, sigma or rules.sigma) for mu, sigma in filled]


def players_field(label: Any, names: Mapping[int, str], widget: Any) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(label=label, choices=list(names.items()), coerce=int, widget=widget)


class OnePlayer(forms.Select):
    """A drop-down list for a field that can hold a whole team."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [value for value in data.getlist(name) if value]


class MatchForm(forms.Form):
    result = forms.ChoiceField(label=_("Result"), choices=RESULT_CHOICES)
    day = forms.DateField(
        label=_("Day"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, data: Any, names: Mapping[int, str], *, teams: bool, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        labels = (_("Team A"), _("Team B")) if teams else (_("White"), _("Black"))
        for side, label in zip(("first", "second"), labels, strict=True):
            self.fields[side] = players_field(
                label, names, forms.CheckboxSelectMultiple if teams else OnePlayer
            )
        self.order_fields(["first", "second"])

    def played(self) -> Played:
        given = self.cleaned_data
        return Played(given["day"], given["first"], given["second"], Result(given["result"]))


class PresentForm(forms.Form):
    def __init__(self, data: Any, names: Mapping[int, str]) -> None:
        super().__init__(data, initial={"present": list(names)})
        self.fields["present"] = players_field(_("Who is here today?"), names, forms.CheckboxSelectMultiple)


def _seats(side: str) -> list[str]:
    return [f"{side}{seat}" for seat in range(1, SEATS + 1)]
