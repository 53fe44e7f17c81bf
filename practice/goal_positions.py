"""Practice to match the week's goal: the player's own slips of the kind that it counts."""

from collections.abc import Iterator

from coaching.cards.window import games_on
from coaching.models import WeeklyGoal
from coaching.reviews.practice_positions import Position
from coaching.skills.positions import positions_of
from coaching.skills.stored import stored_games
from engine.skills.diagnosis import examples_of
from engine.skills.measures import MEASURES_BY_KEY
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.models import Game
from games.scales import Scale

NEWEST_GAMES = 100


def goal_positions(player_id: int, habit: str) -> Iterator[tuple[Game, Position]]:
    """The slips that the player's goal counts, newest first. None unless this habit is practised for it."""
    goal = WeeklyGoal.objects.filter(player_id=player_id, habit=habit, result__isnull=True).first()
    if goal is None:
        return
    measure = MEASURES_BY_KEY[goal.measure]
    sample = Sample(stored_games(games_on(player_id, Scale.of_key(goal.scale))[:NEWEST_GAMES]).judged)
    for slip in positions_of(examples_of(sample, measure.count(Peers(sample, shipped_table())))):
        if measure.habit or (slip.mistake and any(tag.habit == habit for tag in slip.mistake.tags)):
            yield slip.game, Position(habit, slip.fen, slip.example.ply - 1, slip.played)
