import pytest

from games.record import Ending
from tests.games.pgn.samples import pgn, read_one

LICHESS = {"Site": "https://lichess.org/abcd1234", "TimeControl": "300+0"}


def time_forfeit(white_clock, result="0-1"):
    moves = f"1. e4 e5 2. Nf3 {{[%clk {white_clock}]}} Nc6 {{[%clk 0:00:01]}}"
    return read_one(pgn(moves, result, Termination="Time forfeit", **LICHESS)).ending


def test_a_lichess_time_forfeit_with_the_clock_nearly_out_is_a_flag():
    assert time_forfeit("0:00:03") is Ending.FLAG


def test_a_disconnection_is_never_a_flag():
    assert time_forfeit("0:03:40") is Ending.LEFT


def test_a_player_cannot_flag_on_the_opponents_move():
    assert time_forfeit("0:00:03", result="1-0") is Ending.LEFT


def test_a_win_on_time_is_never_a_resignation_even_without_clocks():
    assert read_one(pgn(result="0-1", Termination="Time forfeit", **LICHESS)).ending is Ending.UNKNOWN


def test_a_normal_lichess_win_without_mate_is_a_resignation():
    assert read_one(pgn(Termination="Normal", **LICHESS)).ending is Ending.RESIGNED


@pytest.mark.parametrize("termination", [None, "Normal", "adjudication"])
def test_a_score_sheet_that_just_stops_is_no_resignation(termination):
    assert read_one(pgn(Termination=termination)).ending is Ending.UNKNOWN


@pytest.mark.parametrize(
    ("remark", "ending"),
    [
        ("{ Black resigns. }", Ending.RESIGNED),
        ("Black resigns", Ending.RESIGNED),
        ("{ [%clk 0:00:20] Black left the game. }", Ending.LEFT),
        ("{Black forfeits on time}", Ending.FLAG),
        ("{Here a weaker player resigns}", Ending.UNKNOWN),
    ],
)
def test_a_closing_remark_says_how_the_game_ended(remark, ending):
    assert read_one(pgn(f"1. e4 e5 2. Nf3 {remark}")).ending is ending


def test_mate_is_read_from_the_board_and_not_from_the_sign():
    assert read_one(pgn("1. f3 e5 2. g4 Qh4", "0-1")).ending is Ending.MATE
    assert read_one(pgn("1. f3 e5 2. g3 Qh4#", "0-1")).ending is Ending.UNKNOWN


def test_a_flag_against_a_bare_king_is_a_draw():
    sentence = "Game drawn by timeout vs insufficient material"
    assert read_one(pgn(result="1/2-1/2", Termination=sentence)).ending is Ending.DRAW


@pytest.mark.parametrize(
    ("sentence", "ending"),
    [
        ("won by resignation", Ending.RESIGNED),
        ("won on time", Ending.FLAG),
        ("won - game abandoned", Ending.LEFT),
        ("a gagné par abandon", Ending.RESIGNED),
        ("a gagné au temps", Ending.FLAG),
        ("a gagné - partie abandonnée", Ending.LEFT),
        ("ganó por abandono", Ending.RESIGNED),
        ("ha ganado por tiempo", Ending.FLAG),
        ("ganó - partida abandonada", Ending.LEFT),
        ("hat durch Aufgabe gewonnen", Ending.RESIGNED),
        ("gewann durch Zeitüberschreitung", Ending.FLAG),
        ("venceu por desistência", Ending.RESIGNED),
        ("выиграл по времени", Ending.FLAG),
        ("の勝ち", Ending.UNKNOWN),
    ],
)
@pytest.mark.parametrize("winner", ["player", "TimeLeft_resigner"])
def test_chesscom_sentences_are_read_in_the_players_language_whatever_the_winners_name(
    winner, sentence, ending
):
    assert read_one(pgn(Site="Chess.com", White=winner, Termination=f"{winner} {sentence}")).ending is ending
