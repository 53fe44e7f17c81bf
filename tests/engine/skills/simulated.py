"""Simulated players who do just what the peers' table expects, but for what a test plants in them."""

import datetime as dt
import math
import random

import msgspec

from coaching.forecasts.worker_model import model_version
from coaching.models import HabitSlips, JudgedGame, Review
from engine.review import REVIEWER_VERSION
from engine.skills.games import JudgedMove, JudgedMoves, SkillGame
from engine.skills.habit_slips import habit_slips
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.models import Import
from games.record import GameRecord, Site, Speed
from games.store import store_batch
from tests.coaching.made_up import START, review_with
from tests.engine.moves.games import demo_games

MOVES = 30


def player_games(count, *, slips=lambda move: 1, pace=None, seed=0):
    """`slips` multiplies a move's chance of being a slip. `pace` multiplies the peers' thinking time."""
    chance = random.Random(seed)
    blank = [_game(number, [_move(chance, at, pace) for at in range(MOVES)]) for number in range(count)]
    odds = iter(Peers(Sample(blank), shipped_table()).slip)
    return [
        _game(
            game.id,
            [
                move._replace(lost=25 * bool(chance.random() < next(odds) * slips(move)))
                for move in game.judged.moves
            ],
        )
        for game in blank
    ]


def game_of(*moves, **fields):
    """Each move is given as what differs from a sound one in a level middlegame."""
    plain = {"phase": 1, "chance": 50, "lost": 0, "gift": 0, "lost_before": 0, "risk": 0.1}
    judged = JudgedMoves(
        tuple(JudgedMove(2 * at + 2, **plain | one) for at, one in enumerate(moves)), 1500, 300
    )
    return SkillGame(**{"id": 0, "judged": judged, "white": False, "points": 0} | fields)


def in_the_opening(times):
    return lambda move: times if move.phase == 0 else 1


def store(player, games, *, judged=True):
    """Adds the games, oldest first, after those that the player has. Every second one is a loss."""
    first, moves = player.games.count(), next(one.moves for one in demo_games() if len(one.moves) > 2 * MOVES)
    records = [
        GameRecord(
            place,
            f"opponent{place}",
            "self",
            "1-0" if place % 2 else "0-1",
            moves,
            site=Site.LICHESS,
            speed=Speed.BLITZ,
            started=START + dt.timedelta(hours=place),
            white_elo=1500,
            black_elo=1500,
        )
        for place in range(first, first + len(games))
    ]
    source = Import.objects.create(player=player, name="Made up", state=Import.State.DONE)
    store_batch(source, records, {"self"})
    stored = list(source.games.order_by("started"))
    encoded = msgspec.json.encode(review_with("", lost=False)).decode()
    reviews = Review.objects.bulk_create(
        Review(game=game, encoded=encoded, version=REVIEWER_VERSION, game_revision=0) for game in stored
    )
    if judged:
        store_judged(reviews, games)
    return stored


def store_judged(reviews, games):
    rows = JudgedGame.objects.bulk_create(
        JudgedGame(
            review.pk, model_version(), review.reviewed_at, None, msgspec.json.encode(game.judged).decode()
        )
        for review, game in zip(reviews, games, strict=True)
    )
    HabitSlips.objects.bulk_create(
        HabitSlips(judged=row, habit=habit, **count._asdict())
        for row, counts in zip(rows, habit_slips(Sample(games)), strict=True)
        for habit, count in counts.items()
    )


def _game(number, moves):
    return SkillGame(number, JudgedMoves(tuple(moves), 1500, 300), number % 2 == 0, number // 2 % 2)


def _move(chance, at, pace):
    move = JudgedMove(2 * at + 2, at // 11, chance.uniform(25, 75), 0, 0, 0, chance.choice([0.02, 0.08, 0.4]))
    if pace is None:
        return move
    spent = max(0, math.expm1(chance.gauss(math.log1p(8 * pace), 0.5)))
    return move._replace(left=200, their_left=200, spent=round(spent, 1), usual=8, spread=0.5)
