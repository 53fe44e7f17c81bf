"""Games whose reviews are stated by the test instead of found by the engine."""

import datetime as dt

import msgspec

from coaching.cards.game_facts import GameFacts
from coaching.models import Review
from elocoach.pipeline import save_review
from engine.habits.tag import Tag
from engine.phases import Phase
from engine.review import REVIEWER_VERSION, findings
from games.models import Import
from games.perspective import Outcome
from games.record import GameRecord, Site, Speed
from games.store import store_batch

START = dt.datetime(2024, 1, 1, tzinfo=dt.UTC)
FEN = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
MOVES = ("e2e4", "e7e5", "g1f3", "d8h4", "f3h4")
WIN, DRAW, UNREVIEWED = "win", "draw", "unreviewed loss"
"""Anything else in a list of games is a reviewed loss: its habit keys, separated by spaces."""

SOURCE_ACCOUNT = (
    [WIN] * 260
    + [DRAW] * 29
    + [UNREVIEWED] * 229
    + ["threat_response"] * 5
    + ["threat_response rushing", "king_safety"]
    + [""] * 4
)
"""The record that the method was first worked out on."""


def facts(games):
    return [
        GameFacts(place, START + dt.timedelta(hours=place), Outcome(game), reviewed=True)
        if game in (WIN, DRAW)
        else GameFacts(
            place,
            START + dt.timedelta(hours=place),
            Outcome.LOSS,
            reviewed=game != UNREVIEWED,
            decided_by=(tags := () if game == UNREVIEWED else tuple(game.split())),
            positions=tags,
        )
        for place, game in enumerate(games)
    ]


def review_with(habits, lost=True):
    tags = tuple(Tag(habit, f"Evidence of {habit}.") for habit in habits.split())
    mistake = findings.Mistake(4, FEN, "d8h4", "b8c6", 48, 3, Phase.MIDDLEGAME, "It hung.", tags=tags)
    return findings.Review(
        verdict=findings.Verdict.MOVE if lost else findings.Verdict.NOT_LOST,
        effort=findings.Effort.LOSS,
        explanation="It hung.",
        decisive=mistake if lost else None,
        tags=tags,
        turning_points=(),
        win_chances=(50, 48, 48, 48, 3, 3),
        eval_sources="ssssss",
        nodes=0,
        engine="A test",
        version=REVIEWER_VERSION,
    )


def store(player, games, speed=Speed.BLITZ, site=Site.LICHESS, rating=1500):
    """Adds the games after those that the player has, and returns them oldest first."""
    first = player.games.count()
    records = [
        GameRecord(
            index=place,
            white=f"opponent{place}",
            black="self",
            result={WIN: "0-1", DRAW: "1/2-1/2"}.get(game, "1-0"),
            moves=MOVES,
            site=site,
            speed=speed,
            started=(started := START + dt.timedelta(hours=place)),
            date=started.date(),
            white_elo=rating,
            black_elo=rating,
            clocks=(180.0,) * len(MOVES),
        )
        for place, game in enumerate(games, first)
    ]
    source = Import.objects.create(player=player, name="Made up", state=Import.State.DONE)
    store_batch(source, records, {"self"})
    stored = list(source.games.order_by("started"))
    unlost = msgspec.json.encode(review_with("", lost=False)).decode()
    Review.objects.bulk_create(
        Review(game=game, encoded=unlost, effort="scan", version=REVIEWER_VERSION, game_revision=0)
        for game, kind in zip(stored, games, strict=True)
        if kind in (WIN, DRAW)
    )
    for game, kind in zip(stored, games, strict=True):
        if kind not in (WIN, DRAW, UNREVIEWED):
            save_review(game, review_with(kind))
    return stored
