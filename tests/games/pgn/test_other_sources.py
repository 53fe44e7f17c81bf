"""Files from electronic boards, other servers and other languages, and games that went through a site."""

import pytest

from coaching.reviews.played_game import played_game
from engine.pace import pace_at
from games.pgn import write_game
from games.record import Ending, Site, Skipped, Speed, Uncounted
from tests.games.pgn.samples import OPERA_MOVES, pgn, read, read_one

LICHESS = "https://lichess.org/abcd1234"
SANS = ["d4", "d5", "c4", "e6", "Nc3", "Nf6", "Bg5", "Be7", "e3", "O-O", "Nf3", "h6", "Bh4", "b6"]
EVERY_PIECE = "1. e4 e5 2. Nf3 Qe7 3. Bc4 Kd8 4. Rg1 Nc6 5. Nxe5 Qxe5"


def noted(*notes, form="[%clk {}]"):
    pairs = zip(SANS, notes, strict=False)
    return " ".join(f"{san} {{{form.format(note)}}}" if note else san for san, note in pairs)


@pytest.mark.parametrize(
    "letters",
    [
        "K V B F H",
        "K D V S J",
        "K H W G S",
        "R D T B C",
        "K D T L R",
        "R D T N C",
        "Ş V K F A",
        "K L V O R",
        "K D H B R",
        "K D T L Z",
        "K V B R Ž",
        "R M B G K",
        "V H X T M",
        "Ρ Β Π Α Ι",
        "Ц Д Т О К",
        "Кр Ф Л С К",
        "Кр Ф Т С К",
        "Kp Ф Л C K",
    ],
)
def test_piece_letters_of_other_languages(letters):
    foreign = EVERY_PIECE.translate(dict(zip(map(ord, "KQRBN"), letters.split(), strict=True)))
    assert read_one(pgn(foreign)).moves == read_one(pgn(EVERY_PIECE)).moves


def test_squares_typed_on_a_cyrillic_keyboard():
    assert read_one(pgn("1. е4 е5 2. Кf3 Кс6 3. Кхе5 а6")).moves[2:] == ("g1f3", "b8c6", "f3e5", "a7a6")


def test_one_foreign_letter_in_an_english_game_is_reported():
    assert "another language" in read_one(pgn(OPERA_MOVES.replace("Nc3", "Hc3"))).reason


@pytest.mark.parametrize(
    ("moves", "control", "clocks"),
    [
        (noted("1:30", "1:29", "1:12"), "5400+30", (5400, 5340, 4320)),
        (noted("1:30", "1:29", "1:12"), "90+0", (90, 89, 72)),
        (noted("90:00", "89:10", "1:12"), "5400+30", (5400, 5350, 72)),
        (noted("0:25", "0:24", "19:58", "0:21", "0:15"), "1500", (1500, 1440, 1198, 1260, 15)),
        (noted("1:00:05", "1:00:00", "59:58"), "3600+5", (3605, 3600, 3598)),
        (noted("1:30", "1:29", "1:12"), None, ()),
        (noted("5:00", "5:00", "4:51"), None, (300, 300, 291)),
        (noted("0:05:00", "0:05:00", "0:04:55", form="{}"), "300+0", (300, 300, 295)),
        (noted("0:00", "0:02", "0:05", form="({})"), "300+0", (300, 298, 295)),
        (noted("1", "20", "50", form="[%timestamp {}]"), "300", (299.9, 298, 294.9)),
        (noted("1.0", "2", "3.5", form="+0.25/12 {}s"), "300+1", (300, 299, 297.5)),
        (noted("", "12:30 was when we began", "", form="{}"), "300+0", ()),
        (noted("clk 1:00:00", "clk 1:00:00", "emt 0:00:04", form="[%{}]"), "3600+30", (3600, 3600, 3626)),
    ],
)
def test_clocks_as_boards_and_servers_write_them(moves, control, clocks):
    assert read_one(pgn(moves, TimeControl=control)).clocks == clocks


def test_a_clock_that_shows_only_minutes_says_nothing_of_haste():
    record = read_one(pgn(noted(*[f"1:{29 - ply // 4}" for ply in range(14)]), TimeControl="5400"))
    pace = pace_at(played_game(record).clocks, 12)
    assert (pace.left, pace.spent) == (87 * 60, None)


def test_another_servers_ending_and_time_control():
    icc = read_one(pgn(Site="Internet Chess Club", TimeControl="120+12", ICCResult="Black forfeits on time"))
    assert (icc.ending, icc.time_control.base) == (Ending.FLAG, 120)
    assert read_one(pgn("1. e4 e5 {opponent resigns}")).ending is Ending.RESIGNED


def test_a_berserk_that_halves_no_clock_is_known_from_its_tag_and_survives_export():
    record = read_one(pgn(noted(*["0:01:00"] * 4), Site=LICHESS, TimeControl="60+2", BlackBerserk="true"))
    clocks = played_game(read_one(write_game(record))).clocks
    assert (pace_at(clocks, 3).left, pace_at(clocks, 4)) == (60, None)


@pytest.mark.parametrize("tags", [{"White": "Vale, Ida"}, {"TimeControl": "-"}, {"Event": "Live Chess"}])
def test_a_game_that_only_passed_through_lichess_is_no_resignation_there(tags):
    record = read_one(pgn("1. e4 e5 { Black resigns. }", Site=LICHESS, Termination="Normal", **tags))
    assert (record.site, record.ending, record.url) == (Site.OTHER, Ending.UNKNOWN, "")


@pytest.mark.parametrize(
    "tags",
    [
        {"Event": "Hourly Arena", "TimeControl": "180+0"},
        {"Event": "Casual Correspondence game", "TimeControl": "-"},
    ],
)
def test_its_own_arenas_and_correspondence_games_are_its_own(tags):
    assert read_one(pgn(Site=LICHESS, **tags)).site is Site.LICHESS


@pytest.mark.parametrize("result", ["0-0", "0:0", "-/-", "0F-0F"])
def test_a_double_forfeit_counts_for_nobody_and_castles_nobody(result):
    castled = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0"
    games = read(pgn() + pgn(castled, result) + pgn("", result))[1:]
    assert [(len(game.moves), game.uncounted) for game in games] == [(7, "forfeited"), (0, "forfeited")]
    assert read_one(write_game(games[0])).uncounted is Uncounted.FORFEITED


def test_kings_put_in_the_centre_are_left_out_with_a_note_and_other_illegal_moves_are_not():
    record = read_one(pgn("1. d4 e6 2. Nf3 b6 3. Ke4 Kd5"))
    assert (len(record.moves), "Ke4 Kd5 is illegal" in str(record.remark)) == (4, True)
    for moves, result in (
        ("1. d4 e6 2. Kf4", "1-0"),
        ("1. d4 e6 2. Ke4 b6", "1-0"),
        ("1. d4 e6 2. Ke4", "*"),
    ):
        assert isinstance(read_one(pgn(moves, result)), Skipped)


def test_ultrabullet_is_a_scale_of_its_own_only_on_lichess():
    speeds = [read_one(pgn(Site=site, TimeControl="15+0")).speed for site in (LICHESS, "Chess.com")]
    assert speeds == [Speed.ULTRABULLET, Speed.BULLET]


def test_a_time_forfeit_without_clocks_is_one_of_two_endings_and_survives_export():
    record = read_one(pgn(result="0-1", Site=LICHESS, TimeControl="300+0", Termination="Time forfeit"))
    assert (record.ending, played_game(read_one(write_game(record))).ending) == ("unknown", "flag_or_left")


def test_a_game_against_chesscoms_coach_has_no_link():
    link = "https://www.chess.com/game/daily/77"
    record = read_one(pgn(Event="Play vs Coach", Site="Chess.com", Link=link))
    assert (record.site, record.url, record.uncounted) == (Site.CHESSCOM, "", Uncounted.COMPUTER)
