import random
from dataclasses import replace

from games.record import Uncounted
from openings.estimates import Results
from openings.game_opening import game_openings
from openings.position_keys import START, positions_after
from openings.preparing import prepare
from openings.repertoire import study
from tests.openings.made_up import DAMIANO, FRENCH, ITALIAN, SCOTCH, SICILIAN, as_black, record, records, uci


def leaks(*runs):
    return study(as_black(records(*runs)))[0].leaks


def test_transpositions_merge_and_a_move_counts_only_the_games_that_played_it():
    games = records(("d4 Nf6 c4 e6 Nc3", "www"), ("c4 e6 d4 Nf6 Nf3", "ll"))
    tree = study(as_black(games))[1][False]
    *_, before, merged = positions_after(uci("d4 Nf6 c4 e6"))
    assert tree[merged].results == Results(3, 0, 2)
    assert [(branch.move, branch.results.games) for branch in tree[merged].branches] == [
        ("b1c3", 3),
        ("g1f3", 2),
    ]
    assert [(branch.move, branch.results) for branch in tree[before].branches] == [("e7e6", Results(3, 0, 0))]


def test_a_game_that_repeats_a_position_counts_once():
    tree = study(as_black(records(("Nf3 Nf6 Ng1 Ng8 Nf3", "d"))))[1][False]
    assert tree[START].results == Results(0, 1, 0)


def test_games_that_do_not_count_or_start_from_a_set_up_are_left_out():
    game = record(FRENCH)
    assert len(game_openings(game)) == 2
    assert game_openings(replace(game, uncounted=Uncounted.COMPUTER)) == []
    assert game_openings(replace(game, start_fen="4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1")) == []


def test_three_losses_are_no_leak_and_nor_are_nine():
    assert leaks((SICILIAN, "wwl" * 20), (DAMIANO, "lll")) == ()
    assert leaks((SICILIAN, "wwl" * 20), (DAMIANO, "l" * 9)) == ()


def test_a_losing_line_is_one_leak_with_its_repeated_moves():
    (leak,) = leaks((SICILIAN, "wl" * 20), (ITALIAN, "wl" * 20), (DAMIANO, "l" * 15))
    assert (leak.name, leak.line, leak.firm) == ("King's Pawn Game: Damiano Defense", uci(DAMIANO)[:4], True)
    assert (leak.results, leak.par, leak.points_lost) == (Results(0, 0, 15), 0.5, 7.5)
    assert [(habit.move, habit.times) for habit in leak.habitual] == [("e7e5", 15), ("f7f6", 15)]


def test_losing_to_far_stronger_players_is_no_leak():
    games = records((SICILIAN, "wl" * 20)) + records((FRENCH, "l" * 15), white_elo=2100)
    assert study(as_black(games))[0].leaks == ()


def test_coin_tosses_seldom_make_a_firm_leak():
    chance = random.Random(0)
    games = as_black(records(*((line, "w" * 15) for line in (SICILIAN, FRENCH, ITALIAN, SCOTCH, DAMIANO))))
    tossed = ([replace(game, score=chance.choice([0, 1])) for game in games] for _ in range(100))
    assert sum(any(leak.firm for leak in study(played_games)[0].leaks) for played_games in tossed) <= 15


def test_preparation_steers_for_the_opponents_weak_line_and_says_when_games_are_too_few():
    own = study([game_openings(record(DAMIANO), [True])[0] for _ in range(4)])[1]
    theirs = as_black(records((SICILIAN, "wwl" * 4), (ITALIAN, "wwl" * 4), (DAMIANO, "l" * 15)))
    with_white, with_black = prepare(own, theirs)
    (target,) = with_white.targets
    assert (target.theirs, target.yours) == (Results(0, 0, 15), Results(4, 0, 0))
    assert with_white.likely_line == uci(DAMIANO)
    assert (with_black.theirs.thin, with_black.likely_line, with_black.targets) == (True, (), ())
