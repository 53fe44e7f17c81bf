"""What a player's coaches add to the pages of the apps below: homework, news and notes."""

from typing import Any

from django import template

from accounts.models import User
from engine.habits import Habit
from games.models import Game
from games.notation import Step
from teaching.homework import homework_of, owed
from teaching.models import ClubNight
from teaching.notes import notes_on, threads_of
from teaching.student_news import news_of

register = template.Library()


@register.inclusion_tag("teaching/owed.html", takes_context=True)
def owed_homework(context: template.Context, player: User) -> dict[str, Any]:
    return {"player": player, "user": context["user"], "owed": homework_of(player.pk).filter(finished=False)}


@register.filter
def owes_work_on(player: User, habit: Habit | None) -> bool:
    return (
        habit is not None
        and owed().filter(student=player, finished=False, assignment__habit=habit.key).exists()
    )


@register.inclusion_tag("teaching/student_news.html", takes_context=True)
def student_news(context: template.Context, player: User) -> dict[str, Any]:
    news = news_of(player) if player == context["user"] else None
    return {"player": player, "user": context["user"], "news": news}


@register.inclusion_tag("teaching/notes.html", takes_context=True)
def game_notes(context: template.Context, game: Game, steps: list[Step]) -> dict[str, Any]:
    threads = threads_of(notes_on(game))
    return {
        "game": game,
        "player": game.player,
        "user": context["user"],
        "threads": [(thread, thread.note.ply and steps[thread.note.ply - 1]) for thread in threads],
        "has_coach": game.player == context["user"] and game.player.coach_links.exists(),
    }


@register.inclusion_tag("teaching/night_links.html")
def club_nights(player: User) -> dict[str, Any]:
    """The club nights of the player's classes that had a round today."""
    nights = ClubNight.objects.filter(classroom__memberships__student=player, boards__day__gte=player.today)
    return {"nights": nights.distinct()}
