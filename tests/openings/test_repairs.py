import json

import chess
import pytest
from click.testing import CliRunner

from elocoach.cli.openings import openings
from engine.uci.stockfish import Stockfish
from games.notation import board_after
from openings.club.building import build_table, club_games
from openings.club.table import club_table
from openings.position_keys import START, position_after
from openings.repairs.choosing import Adviser
from openings.repairs.mistakes import costliest_mistakes
from openings.repairs.plans import STRUCTURES, plan_for
from openings.repertoire import Repertoire, study
from schemas.stored import from_json, to_json
from tests.openings.made_up import DAMIANO, ITALIAN, SICILIAN, as_black, pgn, record, records, uci


def suspects(*runs):
    return study(as_black(records(*runs)))[0].suspects


SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6"
"""Black overlooks mate."""
ELEPHANT = "e4 e5 Nf3 d5"
"""A gambit that gives away between 5 and 10 points."""


def mistakes(*runs):
    with Stockfish() as engine:
        found = costliest_mistakes(Adviser(engine, club_table(), 1500), suspects(*runs))
    return [(*one.suspect.line, one.played.move) for one in found]


def test_a_move_is_no_suspect_if_it_is_known_to_be_sound_or_rare_or_has_been_given_up():
    (found,) = suspects((DAMIANO, "www"), (ITALIAN, "l" * 20))
    assert (found.line, found.played.move, found.games) == (uci("e4 e5 Nf3"), "f7f6", (3, 2, 1))
    assert suspects((SICILIAN, "w" * 20), (DAMIANO, "ll")) == ()
    assert suspects((DAMIANO, "l" * 10), (SICILIAN, "w" * 401)) == ()
    assert suspects((DAMIANO, "l"), (SICILIAN, "w" * 450), (DAMIANO, "ll"), (SICILIAN, "w" * 401))


def test_mistakes_go_by_how_often_times_how_much_whatever_the_results():
    assert mistakes((SCHOLAR, "www"), (DAMIANO, "lll")) == [uci(SCHOLAR), uci(DAMIANO)[:4]]
    assert mistakes((SCHOLAR, "lll"), (DAMIANO, "w" * 30)) == [uci(DAMIANO)[:4], uci(SCHOLAR)]


def test_a_gambit_is_repaired_only_if_it_scores_badly_and_then_after_the_mistakes():
    assert mistakes((ELEPHANT, "wwl" * 10), (SCHOLAR, "www")) == [uci(SCHOLAR)]
    assert mistakes((ELEPHANT, "wll" * 20), (SCHOLAR, "www"), (SICILIAN, "w" * 30)) == [
        uci(SCHOLAR),
        uci(ELEPHANT),
    ]


def test_a_sound_move_is_never_replaced_however_badly_it_scores():
    runs = ("a3 e5 h3 d5", "l" * 20), (SICILIAN, "w" * 20)
    assert suspects(*runs) and not mistakes(*runs)


def test_a_repertoire_that_was_stored_with_sidelines_still_opens():
    repertoire = study(as_black(records((DAMIANO, "lll"))))[0]
    stored = json.loads(to_json(repertoire))
    stored["suspects"][0] |= {"sidelines": [], "points_lost": 1.5, "share": 1, "overlaps": [0]}
    assert from_json(json.dumps(stored), Repertoire) == repertoire


def test_the_command_replaces_a_repeated_mistake_with_a_sound_line(tmp_path):
    path = tmp_path / "games.pgn"
    games = records((SICILIAN, "wwl" * 4), (ITALIAN, "wl"), (DAMIANO, "l" * 8))
    path.write_text(pgn(games))
    result = CliRunner().invoke(openings, ["repair", str(path), "--player", "Ada", "--json"])
    (repair,) = json.loads(result.stdout)["repairs"]
    assert (repair["colour"], repair["games"], repair["score"]) == ("black", 10, 0.1)
    assert (repair["fen"], repair["played"]) == (
        board_after(chess.STARTING_FEN, uci("e4 e5 Nf3")).fen(),
        "f7f6",
    )
    assert repair["better"] == repair["line"][0] in ("b8c6", "g8f6")
    assert board_after(repair["fen"], repair["line"]) and "2...f6" in repair["reason"]
    assert repair["plan"] and all(one["answer"] for one in repair["replies"])


@pytest.mark.parametrize(
    ("line", "white", "words"),
    [
        ("e4 e6 d4 d5 e5", False, "its base on d4, with c5 and your pieces, and then its head, with f6"),
        ("e4 e6 d4 d5 e5", True, "Your pawn on e5 cramps"),
        ("d4 d5 c4 e6 cxd5 exd5", True, "push your b-pawn to b4 and b5"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4", False, "push on the queenside with b5"),
        ("e4 c6 d4 d5 exd5 cxd5 c4 dxc4 Bxc4", True, "Your isolated pawn"),
        ("Nf3 Nf6", False, "ready to go to d5 or e5"),
    ],
)
def test_the_plan_follows_the_pawn_structure_for_either_colour(line, white, words):
    assert words in str(plan_for(board_after(chess.STARTING_FEN, uci(line)), white))


@pytest.mark.parametrize(
    ("line", "white", "done"),
    [
        ("d4 d5 c4 dxc4 e4", True, "e4"),
        ("d4 Nf6 c4 d5 cxd5 Nxd5 e4", True, "e4"),
        ("e4 Nf6 Nc3", True, "e4"),
        ("Nf3 e5", False, "e5"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 f4", True, "f4"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", True, "castle"),
    ],
)
def test_a_plan_does_not_advise_what_the_line_has_done(line, white, done):
    assert done not in str(plan_for(board_after(chess.STARTING_FEN, uci(line)), white)).lower()


def test_no_structure_is_hidden_by_an_earlier_one():
    for structure in STRUCTURES:
        board = chess.Board.empty()
        for pattern, colour, home in ((structure.ours, True, "2"), (structure.theirs, False, "7")):
            squares, _, empty = pattern.partition("-")
            rest = [file + home for file in "abcdefgh" if file not in empty + squares]
            for name in (*squares.split(), *rest):
                board.set_piece_at(chess.parse_square(name), chess.Piece(chess.PAWN, colour))
        assert plan_for(board, True).key == structure.words(**dict.fromkeys(structure.squares, "")).key


def test_the_club_table_counts_by_rating_and_lets_no_one_player_speak_for_all():
    def games(line, result, count, rating, name=""):
        names = [(name or f"w{line}{at}", f"b{line}{at}") for at in range(count)]
        return [record(line, result, 0, white, black, rating, rating) for white, black in names]

    played = (
        games("e4 e5 Nf3", "1-0", 45, 1000)
        + games("d4 d5", "0-1", 45, 1800)
        + games("b3", "1-0", 50, 1000, "one")
    )
    table = build_table(club_games(played), len)
    assert [(one.move, one.games, one.score) for one in table.moves(START, 1100)[:2]] == [
        ("e2e4", 45, 1),
        ("b2b3", 3, None),
    ]
    assert [(one.move, one.share, one.score, one.centipawns) for one in table.moves(START, 1900)[:1]] == [
        ("d2d4", 1, 0, 1)
    ]
    assert table.winners(position_after(uci("e4")), True).moves == ("Nf3",)


def test_the_shipped_table_knows_the_main_lines_at_each_rating():
    for rating in (900, 1500, 2100):
        first = club_table().moves(position_after(uci("e4 e6")), rating)
        assert {"d2d4", "g1f3"} <= {one.move for one in first[:3]}
        assert 0.9 < sum(one.share for one in first) <= 1
