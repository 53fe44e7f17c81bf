"""The public calculator page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.calculator import PRESETS, work_through
from ratings.forms import CalculatorForm
from ratings.trueskill import Result, Rules


def calculator(request: HttpRequest) -> HttpResponse:
    chosen = None if "result" in request.GET else PRESETS.get(request.GET.get("preset", ""), PRESETS["fresh"])
    form = CalculatorForm.from_preset(chosen) if chosen else CalculatorForm(request.GET)
    context = {"form": form, "presets": PRESETS, "chosen": chosen}
    if form.is_valid():
        rules, result = form.over(Rules()), Result(form.cleaned_data["result"])
        working = work_through(form.team("A", rules), form.team("B", rules), result, rules)
        context |= {"working": working, "rules": rules}
    return render(request, "ratings/calculator.html", context)
