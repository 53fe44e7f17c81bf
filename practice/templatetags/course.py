"""What the course adds to other pages: the next unit, and the unit behind a habit or a mistake."""

from typing import Any

import chess
from django import template
from django.utils.translation import gettext as _

from accounts.models import User
from engine.review.findings import Mistake
from practice.course.standing import Standing, standing_of
from practice.course.units import Unit, course
from practice.course.words import own_move, what_is_lost, what_is_won
from practice.drills import drills_of

BEGINNER_LEVEL = 4
"""Up to this level, a player has yet to be taught the tactics that reviews name."""

register = template.Library()


@register.inclusion_tag("course/today.html", takes_context=True)
def course_today(context: template.Context, player: User, *, always: bool = True) -> dict[str, Any]:
    """The next unit. Unless `always`, it is only for a player who is on the course."""
    standing, page = _standing(context, player), context["request"].resolver_match
    learnt = drills_of(player.pk).exclude(exercise__unit="")
    return {
        "is_own": player == context["user"],
        "player": player,
        "standing": standing if always or standing.has_begun else None,
        "level": next((one for one in standing.levels if standing.next in one.level.units), None),
        "has_repeats": learnt.filter(due__lte=player.today, answered_on__lt=player.today).exists(),
        "on_map": page.url_name in ("course", "players_course"),
        "in_practice": page.url_name == "practice",
    }


@register.inclusion_tag("course/for_focus.html", takes_context=True)
def unit_for_focus(context: template.Context, player: User, habit: str) -> dict[str, Any]:
    """A beginner is sent to the unit first. Anyone else gets a link."""
    unit, standing = course().unit_on(habit), _standing(context, player)
    return {"unit": unit, "comes_first": unit and _is_beginner(standing) and not standing.knows(unit)}


@register.inclusion_tag("course/plain_words.html", takes_context=True)
def in_plain_words(context: template.Context, player: User, mistake: Mistake) -> dict[str, Any]:
    """For a beginner who has not been taught a mistake's idea: what happens on the board, with no terms."""
    standing = _standing(context, player)
    unit = _unit_behind(mistake, standing.level)
    is_new = _is_beginner(standing) and not (unit and standing.knows(unit))
    return {"unit": unit, "words": _plain_words(mistake) if is_new else "", "is_new": is_new}


def _unit_behind(mistake: Mistake, level: int) -> Unit | None:
    keys = (mistake.pattern, *(tag.habit for tag in mistake.tags))
    return next(filter(None, (course().unit_on(key, level) for key in keys)), None)


def _plain_words(mistake: Mistake) -> str:
    board = chess.Board(mistake.fen)
    if loss := what_is_lost(board, [*map(chess.Move.from_uci, (mistake.played, *mistake.refutation))]):
        return loss[0]
    best = [*map(chess.Move.from_uci, mistake.best_line)]
    won = what_is_won(board, best) if best else ""
    return won and _("You had a better move.") + f" {own_move(board, best[0])} {won}"


def _is_beginner(standing: Standing) -> bool:
    return (standing.has_begun or standing.rating is not None) and standing.level <= BEGINNER_LEVEL


def _standing(context: template.Context, player: User) -> Standing:
    """Read once for a page, however many mistakes it shows."""
    known: dict[int, Standing] = vars(context["request"]).setdefault("course_standings", {})
    if player.pk not in known:
        known[player.pk] = standing_of(player)
    return known[player.pk]
