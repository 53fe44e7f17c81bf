import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from coaching.cards import overview
from coaching.cards.overview import overview_of
from coaching.cards.window import choose_window
from coaching.focus.choosing import choose_focus
from coaching.focus.progress import note_trend
from coaching.models import FirstCards, FixableFraction, Review
from coaching.reviews.correcting import correct_tags
from games.editing import change_game, delete_game
from games.models import StoredTally
from games.tallies import Tally
from games.undoing import delete_import
from jobs.models import Job
from jobs.queue import enqueue
from tests.coaching import made_up
from tests.engine.skills.simulated import player_games, store, store_judged

PAGES = [f"/players/ada/{page}" for page in ("", "habits/hanging_piece/", "games/", "progress/", "skills/")]


@pytest.fixture
def games(player):
    """Twelve tagged losses and then 150 more games, all judged, with the first cards after sixty."""
    losses = made_up.store(player, ["hanging_piece"] * 12)
    store_judged(list(Review.objects.order_by("pk")), player_games(12, seed=2))
    games = losses + store(player, player_games(150))
    FirstCards.objects.update_or_create(
        player=player, scale=choose_window(player.pk).scale.key, defaults={"newest_game": games[60].started}
    )
    choose_focus(player.pk, "hanging_piece")
    Job.objects.all().delete()
    note_trend(player.pk)
    return games


def shown(client, pages=PAGES):
    return [re.sub(r'(value="|csrf=")[\w-]{20,}', "", client.get(page).text) for page in pages]


def afresh(client, pages=PAGES):
    StoredTally.objects.all().delete()
    return shown(client, pages)


def test_pages_say_the_same_from_tallies_and_then_read_a_bounded_number_of_games(signed_in, games):
    with CaptureQueriesContext(connection) as queries:
        kept = shown(signed_in)
    of_games = [one["sql"] for one in queries if 'FROM "games_game"' in one["sql"].split("WHERE")[0]]
    unbounded = [sql for sql in of_games if not re.search(r'LIMIT \d\d?$|"games_game"."id" IN \(\d', sql)]
    assert of_games and not unbounded
    assert not [one for one in queries if "coaching_habitslips" in one["sql"]]
    assert len(queries) <= 110
    assert kept == afresh(signed_in)


def test_each_change_shows_at_once(signed_in, player, games):
    changes = {
        "a correction": lambda: correct_tags(games[0], ["rushing"], player),
        "a new game": lambda: made_up.store(player, [made_up.UNREVIEWED]),
        "a deleted game": lambda: delete_game(games[1]),
        "an edited game": lambda: change_game(games[2], replace(games[2].record, result="0-1"), False),
        "a deleted import": lambda: delete_import(games[3].sources.get()),
    }
    FixableFraction.objects.create(value=1)
    assert overview_of(player.pk).coaching.total.fixable_fraction == 1
    card = PAGES[1:2]
    before = shown(signed_in, card)
    for name, change in changes.items():
        assert StoredTally.objects.exists()
        change()
        assert before != (before := shown(signed_in, card)) == afresh(signed_in, card), name
        note_trend(player.pk)


def test_a_tally_is_not_kept_if_the_games_change_while_it_is_worked_out(player):
    def count_and_be_overtaken():
        count = player.games.count()
        made_up.store(player, [made_up.UNREVIEWED])
        return count

    assert Tally(player.pk, "count", int, count_and_be_overtaken).keep() == 0
    assert Tally(player.pk, "count", int, player.games.count).read() == 1


@pytest.mark.any_database
def test_statuses_are_not_kept_from_games_that_were_read_before_a_change(player, games, monkeypatch):
    def read_and_be_overtaken(shown):
        monkeypatch.undo()
        facts = overview.facts_of(shown)
        delete_import(games[0].sources.get())
        return facts

    monkeypatch.setattr(overview, "facts_of", read_and_be_overtaken)
    note_trend(player.pk)
    kept = overview_of(player.pk).habit_counts
    StoredTally.objects.all().delete()
    assert kept == overview_of(player.pk).habit_counts


def test_a_tally_is_not_used_for_other_inputs_or_while_a_job_unsettles_it(player):
    Tally(player.pk, "word", str, lambda: "kept", inputs=1).keep()
    tally = Tally(player.pk, "word", str, lambda: "afresh", inputs=1, unsettled_by="skills")
    assert (tally.read(), replace(tally, inputs=2).read()) == ("kept", "afresh")
    enqueue("skills", player.pk, player.pk)
    assert tally.read() == "afresh"
