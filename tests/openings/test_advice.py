from dataclasses import replace

import pytest

from openings.estimates import Mean
from openings.network.files import shipped
from openings.pages.advice import advice_page
from openings.reach import Reach
from openings.recommending import Learner, Level, level_of, recommend
from openings.repertoire import study
from openings.trends import character, learning_curve, popularity, profile
from tests.openings.made_up import FRENCH, ITALIAN, SCOTCH, as_black, network_of, record, records

KINGS_GAMBIT = "e4 e5 f4 exf4 Nf3 g5 Bc4 Bg7 d4 d6"


def learner(*names, rating=None):
    return Learner(dict.fromkeys(names, 10), set(names), rating)


def with_node(network, name, **changes):
    nodes = (replace(node, **changes) if node.opening.name == name else node for node in network.nodes)
    return replace(network, nodes=tuple(nodes))


def test_the_rest_of_a_players_school_scores_best_with_its_reasons(schools):
    found = recommend(schools, learner("Italian Game", "Scotch Game"), True, 10)
    found.sort(key=lambda one: -one.factors.total)
    assert {one.node.opening.name for one in found[:2]} == {"Ruy Lopez", "Vienna Game"}
    assert (set(found[0].similar), found[0].connections) == ({"Italian Game", "Scotch Game"}, 3)
    assert found[0].related == (found[1].node.opening.name,)
    assert [one.similar for one in found[2:]] == [()] * 4


@pytest.mark.parametrize("white", [True, False])
def test_only_new_openings_that_this_colour_chooses_are_recommended(white):
    player = learner("Ruy Lopez", "Sicilian Defense", rating=1500)
    openings = [one.node.opening for one in recommend(shipped(), player, white, 1000)]
    assert {opening.white for opening in openings} == {white}
    assert not [one for one in openings if one.name in player.known or one.name.startswith("Against")]


def test_a_french_player_is_not_sent_deep_into_1_e5():
    games = {"French Defense": 30, "Queen's Gambit Declined: Marshall Defense": 5}
    found = recommend(shipped(), Learner(games, set(games), 1050), False, 6)
    assert not [one for one in found if one.node.opening.moves[:4] == ("e2e4", "e7e5", "g1f3", "b8c6")]


def test_reach_counts_only_the_players_own_moves():
    french, sicilian, indian = (
        shipped().node_named(f"{name} Defense").opening for name in ("French", "Sicilian", "Indian")
    )
    reach = Reach({french: 9})
    assert (reach.of(french), reach.of(sicilian), reach.of(indian)) == (1, 0.1, 1)
    assert reach.nearest(sicilian) == []
    assert reach.nearest(shipped().node_named("French Defense: Winawer Variation").opening) == [french.name]


def test_an_opening_passed_through_is_known():
    known = study(as_black(records(("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "w"))))[0].known
    assert "Sicilian Defense" in known
    assert "King's Pawn Game" not in known


def test_the_level_is_the_median_opening_or_else_the_rating(schools):
    names = ("Italian Game", "Scotch Game", "Ruy Lopez")
    middle = sorted(schools.node_named(name).percentile for name in names)[1]
    assert level_of(schools, learner(*names, rating=1900), True) == Level(middle, "openings")
    for rating, percentile in ((1400, 0.4), (600, 0), (2700, 1)):
        assert level_of(schools, learner("Unheard Of", rating=rating), True) == Level(percentile, "rating")


def test_just_above_the_level_fits_best_and_far_above_is_a_stretch(schools):
    def at(percentile):
        found = recommend(
            with_node(schools, "Ruy Lopez", percentile=percentile), learner(rating=1400), True, 8
        )
        return next(one for one in found if one.node.opening.name == "Ruy Lopez")

    assert at(0.45).factors.fit > max(at(0.35).factors.fit, at(0.7).factors.fit)
    assert (at(0.45).is_stretch, at(0.7).is_stretch) == (False, True)


def test_good_results_at_the_players_rating_lift_an_opening(schools):
    def total(surplus, rating):
        bands = list(schools.node_named("Ruy Lopez").bands)
        bands[1] = replace(bands[1], surplus=Mean(500, surplus, 0.04))
        found = recommend(with_node(schools, "Ruy Lopez", bands=bands), learner(rating=rating), True, 8)
        return next(one.factors.total for one in found if one.node.opening.name == "Ruy Lopez")

    assert total(0.1, 1400) > total(-0.1, 1400)
    assert total(0.1, 2100) == total(-0.1, 2100)


@pytest.mark.parametrize(
    ("marks", "verdict"),
    [
        ("l" * 30 + "w" * 30, "rising"),
        ("wl" * 30, "flat"),
        ("w" * 30 + "l" * 30, "falling"),
        ("lllwww", "thin"),
    ],
)
def test_a_learning_curve_needs_games_and_a_clear_change(marks, verdict):
    played = study(as_black(records((FRENCH, marks))))[0].played[0]
    assert learning_curve(played.learning).verdict == verdict


def test_a_sure_but_tiny_gain_is_no_learning_curve():
    assert learning_curve([Mean(10**6, value, 0.001) for value in (0, 0, 0, 0.005)]).verdict == "flat"


def test_popularity_follows_players_and_not_one_busy_player(schools):
    games = [
        record(
            SCOTCH if player < (60 if month == 2 else 10) else ITALIAN,
            day=31 * month,
            white=f"p{player}",
            black="?",
        )
        for month in range(3)
        for player in range(119)
    ]
    games += [record(ITALIAN, day=31 * month, white="busy", black="?") for month in (0, 1, *[2] * 200)]
    network = network_of(games)
    scotch = popularity(network, network.node_named("Scotch Game"), 1)
    assert (scotch.verdict, scotch.lately, scotch.before) == ("rising", 0.5, pytest.approx(1 / 12, abs=1e-3))
    assert popularity(network, network.node_named("Scotch Game"), 3).verdict == "thin"
    assert popularity(schools, schools.nodes[0], 1).verdict == "thin"


def test_a_gambit_player_leans_tactical_once_there_are_games_and_peers(schools):
    def leaning(games, rating=1400):
        return profile(schools, study(as_black(records((KINGS_GAMBIT, games), black_elo=rating)))[0]).leaning

    assert (leaning("wl" * 20), leaning("wl" * 5), leaning("wl" * 20, 900)) == (
        "tactical",
        "thin",
        "no_peers",
    )


def test_the_shipped_network_finds_a_gambit_tactical_and_the_exchange_french_positional():
    assert character(shipped().node_named("King's Gambit Accepted")) == "tactical"
    assert character(shipped().node_named("French Defense: Exchange Variation")) == "positional"


def advice_for(*runs):
    repertoire, trees = study(as_black(records(*runs, black_elo=1300)))
    return advice_page(shipped(), repertoire, False, trees[False]).suggestions


def test_a_french_player_is_offered_only_what_they_would_get_to_play():
    found = advice_for(
        ("e4 e6 d4 d5 Nc3 dxe4", "wll" * 10), ("e4 e6 d4 d5 e5 Ne7", "wll" * 10), ("d4 d5", "w")
    )
    assert found and all(one.chance >= 0.015 for one in found)
    assert not [one for one in found if one.line.path.startswith("e2e4,e7e5,")]
    assert any(one.name.startswith("French") and one.so_far.score < 0.4 for one in found)
    assert {name.partition(":")[0] for one in found for name in one.similar} <= {"French Defense"}


def test_an_opening_that_scores_badly_is_never_a_good_match():
    found = recommend(shipped(), learner("King's Pawn Game", rating=1400), False, 1000)
    damiano = next(one for one in found if one.node.opening.name == "King's Pawn Game: Damiano Defense")
    assert damiano.unsound
    for one in advice_for(("e4 e5 Nf3 Nc6", "wl" * 20)):
        assert one.badge == "risky" or not (
            one.at_rating and one.at_rating.is_clear and one.at_rating.value < 0
        )


def test_only_an_opening_whose_shown_score_is_clearly_bad_is_said_to_score_badly(monkeypatch):
    monkeypatch.setattr("openings.pages.advice.SHOWN", 1000)
    found = [one for one in advice_for(("e4 e5 Nf3 Nc6", "wl" * 20)) if one.at_rating]
    assert any(one.at_rating.value < -0.02 and not one.at_rating.is_clear for one in found)
    assert all(one.at_rating.is_clear for one in found if one.risk == "results")
