import gzip
import io
from collections import Counter
from dataclasses import replace

import chess
import pytest

from coaching.reviews.tagging import TOPICS
from coaching.reviews.worker_engine import worker_engine
from engine.drills.problem import Goal, Kind
from engine.reasons.patterns import PATTERNS
from games.notation import board_after
from games.pgn import read_games
from games.record import Unreadable
from practice.kinds import kind_of
from practice.library.building import band_of, described, final_mates, spread_evenly
from practice.library.choosing import near_level, on_theme
from practice.library.endings import ENDINGS
from practice.library.lending import library_exercise
from practice.library.mining import mine
from practice.library.puzzles import load_puzzles
from practice.library.shipped import shipped_positions
from practice.models import Puzzle, Schedule
from tests.practice.positions import ROOK_FORK
from tests.short_games import WINS, pgn

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
FORK = "x1,3rk3/pp3ppp/8/1N6/8/8/PP3PPP/6K1 b - - 0 24,d8a8 b5c7 e8d8 c7a8,912,80,90,100,fork short,,\n"


def test_the_library_has_fifteen_thousand_positions_and_no_thin_band_from_400_up():
    positions = shipped_positions()
    assert len({one.fen for one in positions}) >= 15_000
    bands = Counter(map(band_of, positions))
    assert sorted(bands) == list(range(400, 2000, 200))
    assert max(bands.values()) < 2 * min(bands.values())
    assert {one.habit for one in positions} <= set(TOPICS)
    assert {one.pattern for one in positions} <= set(PATTERNS)
    for one in positions[::29]:
        assert board_after(one.fen, one.line).turn != chess.Board(one.fen).turn


def test_positions_are_chosen_near_the_players_level(db):
    low, high = (next(near_level("allowed_tactic", level, 1)).difficulty for level in (700, 1900))
    assert abs(low - 700) <= 200
    assert abs(high - 1900) <= 200


def test_the_basic_endings_are_won_or_drawn_as_their_goal_says():
    for ending in ENDINGS[2::2]:
        exercise = library_exercise(worker_engine(), ending, Kind.PLAYOUT)
        assert (exercise.kind, kind_of(exercise).is_for_a_win) == ("playout", ending.goal != Goal.KEEP)


@pytest.mark.any_database
def test_a_child_with_no_games_starts_at_once_and_never_runs_dry(signed_in, answer, run_jobs):
    assert "/practice/habits/hanging_piece/" in signed_in.get("/practice/").text
    signed_in.post("/practice/habits/hanging_piece/")
    seen = set()
    for _ in range(5):
        run_jobs()
        drill = Schedule.objects.get(pk=signed_in.get("/practice/").context["question"]["id"])
        problem = drill.exercise.problem
        assert answer(drill, move=problem.candidate or problem.accepted[0]).json()["counted"]
        seen.add(drill.exercise.fen)
    assert len(seen) == 5


def test_the_library_is_built_from_games_with_evals_and_goes_on_from_its_checkpoint(tmp_path):
    scores = [0.2] * 11 + [5.5, 5.5]
    moves = ["e4", "e5", "Nf3", "Nc6", "d4", "d6", "dxe5", "dxe5", "Bd3", "Bg4", "h3", "a6", "hxg4"]
    text = pgn(" ".join(f"{move} {{[%eval {score}]}}" for move, score in zip(moves, scores, strict=True)))
    games, checkpoint = list(read_games(io.BytesIO(text.encode()))), tmp_path / "library.jsonl"
    (found,) = mine(worker_engine(), games, 5, checkpoint)
    assert mine(None, games, 5, checkpoint) == [found]
    position = described(found)
    assert (position.pattern, position.last_move, position.line) == ("hangingPiece", "a7a6", ("h3g4",))
    assert position.difficulty < 1100


def test_a_games_last_move_is_a_mate_in_one_unless_it_was_resigned():
    games = read_games(io.BytesIO((pgn(WINS[2], "0-1") + pgn(WINS[0], "0-1")).encode()))
    (mate,) = final_mates(games, 5)
    assert (mate.pattern, board_after(mate.fen, mate.line).is_checkmate()) == ("mate", True)


def test_a_full_band_gives_up_its_commonest_pattern_first():
    sample = [replace(one, habit="missed_tactic") for one in shipped_positions()[:6]]
    wanted = [(500, "fork"), (1200, "mate"), (1210, "mate"), (1220, "mate"), (1230, "pin"), (1240, "mate")]
    found = [replace(one, difficulty=at, pattern=key) for one, (at, key) in zip(sample, wanted, strict=True)]
    assert [one.difficulty for one in spread_evenly(found, 3)] == [500, 1200, 1230]


@pytest.mark.parametrize(
    "saved",
    [
        (HEADER + FORK).encode(),
        gzip.compress((HEADER + FORK).encode()),
        (HEADER + FORK).replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["plain", "packed", "from a spreadsheet"],
)
def test_an_operator_loads_lichesss_puzzles_once(db, tmp_path, saved):
    (path := tmp_path / "puzzles.csv").write_bytes(saved)
    assert (load_puzzles(path, 10), load_puzzles(path, 10)) == (1, 0)
    puzzle = Puzzle.objects.get()
    assert (puzzle.fen, puzzle.line) == (ROOK_FORK[0].replace(" 0 25", " 1 25"), "b5c7 e8d8 c7a8")
    assert puzzle.fen in [one.fen for one in near_level("allowed_tactic", 900, 1)]
    assert puzzle.fen in [one.fen for one in on_theme("fork", 900, 1)]


def test_a_faulty_puzzle_is_named_and_nothing_is_stored(db, tmp_path):
    (path := tmp_path / "puzzles.csv").write_text(HEADER + FORK + FORK.replace("c7a8", "c7c8"))
    with pytest.raises(Unreadable, match="puzzle 2"):
        load_puzzles(path, 10)
    assert not Puzzle.objects.exists()
