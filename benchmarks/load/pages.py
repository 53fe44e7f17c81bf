"""The pages that are timed, each with words that it shows only when it has its content."""

from typing import NamedTuple

from accounts.models import User
from coaching.cards.overview import focus_of


class Page(NamedTuple):
    title: str
    path: str
    shows: str


def players_pages(player: User) -> list[Page]:
    own, focus = f"/players/{player.username}", focus_of(player.pk)
    assert focus
    loss = player.games.filter(outcome="loss", review__habit_tags__decided=True)[0]
    return [
        Page("Coaching", f"{own}/", "Worth up to"),
        Page("The focus's card", f"{own}/habits/{focus.habit}/", "<chess-board"),
        Page("New games", f"{own}/new-games/", "You met"),
        Page("Today's practice", "/practice/", "<chess-board"),
        Page("Course", "/course/", "Done"),
        Page("Play", "/play/", "computer"),
        Page("Games", f"{own}/games/", "<polyline"),
        Page("A game", loss.get_absolute_url(), "<chess-board"),
        Page("Openings: Repair", f"{own}/openings/", "<chess-board"),
        Page("Openings: Repertoire", f"{own}/openings/?colour=white&moves=", "<chess-board"),
        Page("Openings: Learn next", f"{own}/openings/next/", "openings/opening/"),
        Page("Progress: Focus", f"{own}/progress/", "<polygon"),
        Page("Progress: Goal", f"{own}/plan/", "/games/"),
        Page("Progress: Skills", f"{own}/skills/", "Players like you"),
        Page("Progress: Style", f"{own}/style/", "<chess-board"),
        Page("Progress: Trades", f"{own}/pieces/", "Your trades that went wrong"),
    ]


def coachs_pages(coach: User) -> list[Page]:
    classroom = coach.coached_classes.get()
    return [
        Page("Dashboard", f"/students/?classroom={classroom.pk}", "Who loses to what"),
        Page("People", classroom.get_absolute_url(), "player99"),
        Page("Course grid", f"/classes/{classroom.pk}/course/", "right with no hint"),
        Page("Term", classroom.terms.get().get_absolute_url(), "player99"),
        Page("Assignments", f"/assignments/?classroom={classroom.pk}", "100"),
    ]
