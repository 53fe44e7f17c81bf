import dataclasses
import json

import pytest
from click.testing import CliRunner

from coaching.skills.skill_games import judge
from elocoach.cli import elocoach
from engine.review import review_game
from games.record import GameRecord, TimeControl
from tests import short_games

MATED = GameRecord(
    0,
    "a",
    "b",
    "1-0",
    ("e2e4", "e7e5", "d1h5", "b8c6", "f1c4", "g8f6", "h5f7"),
    time_control=TimeControl(300, 2),
    clocks=(300, 300, 299, 290, 298, 291, 297),
    white_elo=900,
    black_elo=950,
)
BLACKS_CHANCES = (48, 47, 47, 53, 52, 52, 2.5, 2.5)


def test_each_of_the_players_moves_gets_its_cost_its_time_and_what_peers_would_do():
    (judged,) = judge([(MATED, False, BLACKS_CHANCES)])
    first, second, last = judged.moves
    assert (judged.rating, judged.base, judged.bonus) == (950, 300, 2)
    assert (last.ply, last.chance, last.lost, last.left, last.spent) == (6, 52, 49.5, 290, 1)
    assert (first.spent, second.spent, second.gift) == (-1, 12, 6)
    assert last.risk > 3 * first.risk
    assert last.usual > first.usual


def test_a_game_is_judged_the_same_alone_and_among_others():
    empty = dataclasses.replace(MATED, moves=(), clocks=())
    whites = [100 - chance for chance in BLACKS_CHANCES]
    together = list(judge([(MATED, True, whites), (empty, True, (50,)), (MATED, False, BLACKS_CHANCES)]))
    (alone,) = judge([(MATED, False, BLACKS_CHANCES)])
    assert together[1].moves == ()
    assert [move.ply for move in together[0].moves] == [1, 3, 5, 7]
    assert [move.risk for move in together[2].moves] == pytest.approx(
        [move.risk for move in alone.moves], abs=1e-3
    )


def test_a_move_that_the_review_has_no_win_chance_for_is_left_out():
    (judged,) = judge([(MATED, False, (48, 47, None, 53, 52, 52, 2.5, 2.5))])
    assert [move.ply for move in judged.moves] == [4, 6]


def test_the_command_lists_every_measure_that_the_games_allow(tmp_path):
    (tmp_path / "games.pgn").write_text(short_games.archive())
    command = ["skills", str(tmp_path / "games.pgn"), "--workers", "1"]
    found = json.loads(CliRunner().invoke(elocoach, [*command, "--json"], catch_exceptions=False).stdout)
    opening = next(skill for skill in found["skills"] if skill["key"] == "opening")
    assert {"title", "chances", "expected", "effect", "interval", "sentence"} <= set(opening)
    assert opening["observed"] >= 6
    assert {skill["verdict"] for skill in found["skills"]} == {"typical"}
    assert "Slips in the opening" in CliRunner().invoke(elocoach, command).stdout
    assert CliRunner().invoke(elocoach, [*command, "--player", "nobody"]).exit_code == 2


def test_the_command_searches_each_game_as_the_site_does(tmp_path, monkeypatch):
    efforts = []

    def review(*game, effort, brief):
        efforts.append(effort)
        return review_game(*game, effort=effort, brief=brief)

    monkeypatch.setattr("coaching.terminal.skills.review_game", review)
    games = short_games.pgn(short_games.HUNG_QUEENS[0]) + short_games.pgn(short_games.WINS[0], "0-1", 2)
    (tmp_path / "games.pgn").write_text(games)
    CliRunner().invoke(elocoach, ["skills", str(tmp_path / "games.pgn"), "--workers=1", "--player=Ada"])
    assert efforts == ["scan", "loss"]
