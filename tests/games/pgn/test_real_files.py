import chess.pgn
import pytest

from games.identity import fingerprint
from games.owner import guess_owner
from games.pgn import read_games, write_game
from games.record import GameRecord, Speed
from tests.games.pgn.samples import read
from tests.reference_data import DATA, needs_reference_data

pytestmark = needs_reference_data


@pytest.mark.parametrize(
    ("name", "games", "skipped"),
    [
        ("31_events", 31, []),
        ("Morphy_ANSI", 211, []),
        ("anastasian-lewis", 0, ["41... Z0"]),
        ("antichess-programfox", 0, ["Antichess"] * 2),
        ("cct131", 3, []),
        ("chessbase-empty-line", 1, []),
        ("cutechess-fischerrandom", 0, ["Chess960"] * 4),
        ("ep", 1, []),
        ("err", 0, ["46... Kg2"]),
        ("knightvuillaume-jannlee-zh-lichess", 0, ["Crazyhouse"]),
        ("linares_2002", 42, []),
        ("uci-moves", 1, []),
        ("utf8-bom", 2, []),
        ("z0", 1, []),
    ],
)
def test_other_programs_awkward_files_give_the_games_they_hold(name, games, skipped):
    items = list(read_games(DATA / "pgn" / f"{name}.pgn"))
    reasons = [item.reason for item in items if not isinstance(item, GameRecord)]
    assert len(items) - len(reasons) == games
    assert all(cause in reason for cause, reason in zip(skipped, reasons, strict=True))


def test_a_real_archive_has_its_owner_and_the_moves_and_clocks_that_python_chess_reads():
    games = list(read_games(DATA / "players/quick.pgn"))
    assert guess_owner((game.white, game.black) for game in games).name == "chesscom-1050"
    assert len({fingerprint(game) for game in games}) == 120
    assert {game.speed for game in games} == {Speed.BLITZ}
    with (DATA / "players/quick.pgn").open() as text:
        for game in games:
            nodes = list(chess.pgn.read_game(text).mainline())
            assert game.moves == tuple(node.move.uci() for node in nodes)
            assert game.clocks == pytest.approx([node.clock() for node in nodes])


def test_real_analysed_games_survive_being_written():
    games = list(read_games(DATA / "analysed/lichess.pgn"))[:40]
    assert read("".join(map(write_game, games))) == games
