"""The Progress page."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import player_page
from accounts.models import User
from charts.bands import BandChart, band_chart
from charts.lines import line_chart
from coaching.cards.overview import overview_of
from coaching.focus.periods import PeriodsForm
from coaching.focus.progress import RUN, Comparison, History, history_tally, shown_focuses
from coaching.models import Commitment
from coaching.reviews.tagging import FOCUSES
from coaching.skills.stored import is_judging
from engine.habits import Habit
from engine.moves.bitboards import Flags


@dataclass(frozen=True)
class FocusProgress:
    topic: Habit
    commitment: Commitment | None
    is_since_work: bool
    """Whether its comparison is of the games before work began and since."""
    is_of_halves: bool
    """Whether its comparison is of the older and the newer half, because no game came after work began."""
    comparison: Comparison
    chart: BandChart | None


def progress_on(
    history: History, topic: Habit, commitment: Commitment | None, periods: tuple[Flags, Flags] | None
) -> FocusProgress:
    start = history.place_of(commitment)
    rows = [
        (
            100 * run.part,
            100 * max(0, run.part - run.margin),
            100 * min(1, run.part + run.margin),
            100 * run.peers_part,
        )
        for run in history.tests[topic.key].runs
    ]
    return FocusProgress(
        topic=topic,
        commitment=commitment,
        is_since_work=periods is None and history.has_games_since(commitment),
        is_of_halves=periods is None and not history.has_games_since(commitment),
        comparison=history.compare(topic.key, *(periods or history.around(commitment))),
        chart=band_chart(rows, None if start is None else start - RUN)
        if all(row[3] for row in rows)
        else None,
    )


@player_page
def progress_page(request: HttpRequest, player: User) -> HttpResponse:
    working, overview = is_judging(player.pk), overview_of(player.pk, request.GET.get("scale", ""))
    form = PeriodsForm(request.GET)
    context: dict[str, Any] = {"player": player, "overview": overview, "form": form, "run": RUN}
    if overview:
        topics: list[tuple[Habit, Commitment | None]] = [
            (FOCUSES[one.habit], one) for one in shown_focuses(player.pk)
        ]
        if not topics and overview.coaching.focus:
            topics = [(overview.coaching.focus, None)]
        history = history_tally(overview.window, [topic.key for topic, _own in topics]).read()
        periods = form.games_in(history)
        slips = [sum(history.slips[end - RUN : end]) / RUN for end in range(RUN, len(history.slips) + 1)]
        context |= {
            "waiting": history.waiting if working else 0,
            "focuses": [progress_on(history, topic, own, periods) for topic, own in topics],
            "first": next(iter(history.days[RUN - 1 :]), None),
            "last": max(history.days, default=None),
            "ratings": line_chart(
                [(day, one) for day, one in zip(history.started, history.ratings, strict=True) if one]
            ),
            "slips": line_chart(list(zip(history.started[RUN - 1 :], slips, strict=False)), from_zero=True),
        }
    return render(request, "coaching/progress_page.html", context)
