"""Practice from the focus's tests that a player missed."""

from collections.abc import Iterator

from coaching.cards.overview import focus_of
from coaching.cards.window import choose_window, games_on
from coaching.reviews.practice_positions import Position
from coaching.skills.positions import positions_of
from coaching.skills.stored import stored_games
from engine.habits.routines import habits_of
from engine.skills.diagnosis import examples_of
from engine.skills.focus_tests import MEASURE_OF
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.models import Game

NEWEST_GAMES = 100


def missed_tests(player_id: int, habit: str) -> Iterator[tuple[Game, Position]]:
    """The costliest miss of each game, newest first. There are none for a habit outside the focus."""
    focus = focus_of(player_id)
    if focus is None or habit not in habits_of(focus.habit) or (window := choose_window(player_id)) is None:
        return
    sample = Sample(stored_games(games_on(player_id, window.scale)[:NEWEST_GAMES]).judged)
    for slip in positions_of(examples_of(sample, MEASURE_OF[habit].count(Peers(sample, shipped_table())))):
        if not slip.is_slip:
            continue
        # Where the review has looked closer and names another habit, it is believed.
        if not (slip.mistake and slip.mistake.tags) or any(tag.habit == habit for tag in slip.mistake.tags):
            yield slip.game, Position(habit, slip.fen, slip.example.ply - 1, slip.played)
