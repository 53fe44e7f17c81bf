import pytest

from games.identity import fingerprint, likeness, same_game
from games.owner import guess_owner, name_key, side_of
from tests.games.pgn.samples import pgn, read_one

ONLINE = {"Site": "https://lichess.org/abcd1234", "UTCTime": "10:00:00"}


def game(**tags):
    return read_one(pgn(**tags))


def test_a_game_saved_by_two_programs_has_one_fingerprint():
    first = game(White="Réti, Richard", Round="04")
    second = game(moves="1.e4 {[%clk 1:30:00]} e5 2.Sf3! Sc6", White="RICHARD RETI", Round="4", Event="?")
    assert fingerprint(first) == fingerprint(second)
    assert len(fingerprint(first)) <= 64


def test_a_renamed_account_does_not_double_its_games():
    assert fingerprint(game(**ONLINE)) == fingerprint(game(**ONLINE, White="renamed"))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ONLINE, ONLINE | {"Site": "https://lichess.org/efgh5678"}),
        ({"Link": "chess.com/game/live/7"}, {"Link": "chess.com/game/daily/7"}),
        ({"UTCTime": "10:00:00"}, {"UTCTime": "10:05:00"}),
        tuple({"Site": "Chess.com", "WhiteElo": rating, "BlackElo": 1400} for rating in (1500, 1508)),
        ({"Round": "1"}, {"Round": "11"}),
        ({"Date": "2024.03.09"}, {"Date": "2024.03.10"}),
        ({"Black": "opponent"}, {"Black": "other"}),
        ({"Black": "Lasker, Emanuel"}, {"Black": "Lasker, Edward"}),
        ({"result": "1-0"}, {"result": "0-1"}),
    ],
)
def test_two_games_with_the_same_moves_are_two(first, second):
    assert fingerprint(game(**first)) != fingerprint(game(**second))
    assert not same_game(game(**first), game(**second))


@pytest.mark.parametrize(
    "copy", [{}, {"Date": "2024.??.??"}, {"Date": None}, {"Round": "3"}, {"White": "Morphy,P"}], ids=str
)
def test_a_copy_that_lost_tags_still_matches_its_original(copy):
    original = game(**ONLINE, White="Paul Morphy", Round="3.1")
    stripped = game(**{"White": "Morphy, Paul"} | copy)
    assert likeness(original) == likeness(stripped)
    assert same_game(original, stripped)
    assert same_game(stripped, original)


def test_a_name_key_ignores_case_accents_and_order_but_not_a_usernames_punctuation():
    assert name_key("Réti, Richard") == name_key(" richard  RETI") == name_key(name_key("Richard Réti"))
    assert name_key("a_b") not in (name_key("b_a"), name_key("a-b"))


@pytest.mark.parametrize(
    ("keys", "side"),
    [({"player"}, True), ({"opponent"}, False), ({"other"}, None), ({"player", "opponent"}, None)],
)
def test_a_side_is_known_only_when_one_name_is_the_players(keys, side):
    assert side_of(game(White="Player"), keys) is side


def test_the_owner_is_the_player_in_nearly_every_game_however_spelt():
    guess = guess_owner([("Morphy, Paul", "a"), ("b", "Paul Morphy"), ("Morphy, Paul", "b")])
    assert (guess.name, guess.candidates) == ("Morphy, Paul", (("Morphy, Paul", 3), ("b", 2), ("a", 1)))


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [("a", "b")],
        [("a", "b"), ("b", "a")] * 3,
        [("a", "b"), ("c", "d"), ("a", "c"), ("b", "d"), ("a", "d")],
        [("?", "a"), ("?", "b"), ("?", "c")],
    ],
    ids=["nothing", "one game", "a match", "a tournament", "no name"],
)
def test_the_owner_is_not_guessed_when_it_could_be_either(pairs):
    assert guess_owner(pairs).name is None


def test_a_known_name_settles_a_match():
    assert guess_owner([("Morphy, Paul", "Anderssen")], known=["paul morphy"]).name == "Morphy, Paul"
