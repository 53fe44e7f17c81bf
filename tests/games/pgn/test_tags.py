import datetime as dt

import pytest

from games.record import MATE, Site, Speed, TimeControl, Uncounted
from tests.games.pgn.samples import pgn, read_one

LICHESS = "https://lichess.org/abcd1234"


@pytest.mark.parametrize(
    ("written", "date", "started"),
    [
        ("2024.03.09", "2024-03-09", "2024-03-09"),
        ("2024-3-9", "2024-03-09", "2024-03-09"),
        ("09.03.2024", "2024-03-09", "2024-03-09"),
        ("25/03/2024", "2024-03-25", "2024-03-25"),
        ("3/25/2024", "2024-03-25", "2024-03-25"),
        ("9 March 2024", "2024-03-09", "2024-03-09"),
        ("09/03/2024", None, "2024-01-01"),
        ("1997.05.??", None, "1997-05-01"),
        ("1997.??.??", None, "1997-01-01"),
        ("2023.02.30", None, "2023-02-01"),
        ("????.??.??", None, None),
        ("0000.00.00", None, None),
    ],
)
def test_a_date_is_as_exact_as_its_text_and_no_more(written, date, started):
    game = read_one(pgn(Date=written))
    assert (game.date and str(game.date), game.started and str(game.started.date())) == (date, started)


def test_the_utc_tags_give_the_start():
    game = read_one(pgn(UTCDate="2024.03.10", UTCTime="01:02:03"))
    assert game.started == dt.datetime(2024, 3, 10, 1, 2, 3, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    ("written", "rating"),
    [("1500", 1500), ("1500?", 1500), ("?", None), ("0", None), ("9999", None), ("15000", None)],
)
def test_only_a_plausible_rating_is_kept(written, rating):
    assert read_one(pgn(WhiteElo=written)).white_elo == rating


def test_text_is_bounded_and_has_no_control_characters():
    game = read_one(pgn(White="a\0b\x1b\u202ec\td", Black="x" * 5000, Event="y" * 5000, Round="1" * 50))
    assert (game.white, len(game.black), len(game.event), len(game.round)) == ("abc d", 100, 200, 20)


@pytest.mark.parametrize(
    ("written", "event"),
    [(r"The \"Big\" Open", 'The "Big" Open'), ('The "Big" Open', 'The "Big" Open'), ("Cup \\", "Cup \\")],
)
def test_quotes_in_a_tag_need_not_be_escaped(written, event):
    assert read_one(pgn(Event=written)).event == event


@pytest.mark.parametrize(
    ("tags", "site", "url"),
    [
        ({"Site": LICHESS + "/black#12"}, Site.LICHESS, LICHESS),
        ({"Site": "Chess.com"}, Site.CHESSCOM, ""),
        (
            {"Link": "https://www.chess.com/daily/game/7?tab=1"},
            Site.CHESSCOM,
            "https://www.chess.com/game/daily/7",
        ),
        ({"Site": "chess.com INT"}, Site.OTHER, ""),
        ({"Site": "https://lichess.org/study/abcd1234/efgh5678"}, Site.OTHER, ""),
        ({"Site": "https://lichess.org.example.org/abcd1234"}, Site.OTHER, ""),
        ({"Site": "Chess.com", "Link": "javascript:alert(1)"}, Site.CHESSCOM, ""),
    ],
)
def test_a_games_address_is_only_ever_on_one_of_the_two_sites(tags, site, url):
    game = read_one(pgn(**tags))
    assert (game.site, game.url) == (site, url)


@pytest.mark.parametrize(
    ("site", "written", "control", "speed"),
    [
        (LICHESS, "15+0", TimeControl(15), Speed.ULTRABULLET),
        (LICHESS, "120+2", TimeControl(120, 2), Speed.BLITZ),
        (LICHESS, "300+5", TimeControl(300, 5), Speed.RAPID),
        (LICHESS, "1500+0", TimeControl(1500), Speed.CLASSICAL),
        (LICHESS, "3 days per move", None, Speed.DAILY),
        ("Chess.com", "300+5", TimeControl(300, 5), Speed.BLITZ),
        ("Chess.com", "1800", TimeControl(1800), Speed.RAPID),
        ("Chess.com", "5|0", TimeControl(300), Speed.BLITZ),
        ("Chess.com", "1 in 2 days", None, Speed.DAILY),
        ("Chess.com", "1/86400", None, Speed.DAILY),
        ("?", "60+0", TimeControl(60), Speed.BULLET),
        ("?", "40/5400+30:1800+30", TimeControl(5400, 30), Speed.CLASSICAL),
        ("?", "40/7200:20/3600:900", TimeControl(7200), Speed.CLASSICAL),
        ("?", "90+30", TimeControl(5400, 30), Speed.CLASSICAL),
        ("?", "3+2", TimeControl(180, 2), Speed.BLITZ),
        ("?", "15 min + 10 sec", TimeControl(900, 10), Speed.RAPID),
        ("?", "G/60;d5", TimeControl(3600, delay=5), Speed.CLASSICAL),
        ("?", "40/120, SD/30 d5", TimeControl(7200), Speed.CLASSICAL),
        ("?", "-", None, Speed.UNKNOWN),
        ("?", "as agreed", None, Speed.UNKNOWN),
    ],
)
def test_a_time_control_gives_the_speed_on_its_sites_scale(site, written, control, speed):
    game = read_one(pgn(Site=site, TimeControl=written))
    assert (game.time_control, game.speed) == (control, speed)


def test_a_sites_own_label_comes_before_the_formula():
    assert (
        read_one(pgn(Site=LICHESS, Event="Rated Classical game", TimeControl="600+0")).speed
        is Speed.CLASSICAL
    )


def test_an_events_name_gives_the_speed_only_when_nothing_else_does():
    assert read_one(pgn(Event="World Blitz")).speed is Speed.BLITZ
    assert read_one(pgn(Event="World Blitz", TimeControl="900+10")).speed is Speed.RAPID
    assert read_one(pgn(Event="Rapid and Blitz")).speed is Speed.UNKNOWN


def test_clocks_and_evals_belong_to_the_move_before_them():
    moves = "1. e4 {[%eval 0.3] [%clk 1:00:00.5]} e5 (1... c5 {[%clk 0:00:01]})"
    game = read_one(pgn(moves + " 2. Nf3 {Hm.} {[%eval #-3]} Nc6 {[%eval 25,18]}"))
    assert (game.clocks, game.evals) == ((3600.5, None, None, None), (30, None, 3 - MATE, 25))


def test_a_game_without_clocks_or_evals_has_none():
    game = read_one(pgn("1. e4 {Best by test.} e5 {[%clk soon] [%eval nan]}"))
    assert (game.clocks, game.evals) == ((), ())


@pytest.mark.parametrize(
    ("control", "clocks"),
    [
        ("300+2", (292, 282, 291, 244)),
        ("300d5", (295, 285, 295, 250)),
        ("2/300:600", (290, 280, 887, 840)),
        ("?", ()),
    ],
)
def test_elapsed_times_become_clocks_by_the_time_control(control, clocks):
    moves = "1. e4 {[%emt 0:00:10]} e5 {[%emt 0:00:20]} 2. Nf3 {[%emt 3.0]} Nc6 {[%emt 0:00:40]}"
    assert read_one(pgn(moves, TimeControl=control)).clocks == clocks


@pytest.mark.parametrize(
    ("game", "uncounted"),
    [
        (pgn(result="*"), Uncounted.UNFINISHED),
        (pgn("", "0-1", Site=LICHESS, Termination="Abandoned"), Uncounted.ABORTED),
        (pgn("1. e4", "*", Site=LICHESS, Termination="Abandoned"), Uncounted.ABORTED),
        (pgn("1. e4", Site=LICHESS, Termination="Time forfeit"), Uncounted.ABORTED),
        (pgn("1. e4 e5", Site="Chess.com", Termination="player won - game abandoned"), None),
        (pgn(Site=LICHESS, Event="Casual Blitz game"), Uncounted.CASUAL),
        (pgn(Site=LICHESS, Event="Hourly Blitz Arena"), None),
        (pgn(Site="London", Event="Casual game"), None),
        (pgn(Site=LICHESS, BlackTitle="BOT"), Uncounted.COMPUTER),
        (pgn(Site=LICHESS, Black="lichess AI level 4"), Uncounted.COMPUTER),
        (pgn(Site="Chess.com", Event="Play vs Coach"), Uncounted.COMPUTER),
        (pgn(Site="Chess.com", Event="vs. Computer"), Uncounted.COMPUTER),
        (pgn(Site="Chess.com", Event="Team Italy vs Botswana"), None),
        (pgn(Site="Chess.com", Black="coach-bot"), None),
    ],
)
def test_only_finished_games_between_people_for_something_are_counted(game, uncounted):
    assert read_one(game).uncounted is uncounted
