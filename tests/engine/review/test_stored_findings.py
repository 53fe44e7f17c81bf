"""A finding is stored as facts, and worded when it is read."""

import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import chess
import msgspec
import pytest

from engine import phrases, wording
from engine.drills.composing import set_problem
from engine.drills.problem import Kind, Problem
from engine.habits import HABITS
from engine.review import review_game
from engine.review.findings import Review
from tests.engine.playing import DROPPED_KNIGHT, clocks, game

FIRST_RELEASE = """{"verdict": "ending", "effort": "loss", "explanation": "Words of then.", "decisive": null,
"tags": [{"habit": "time_trouble", "sentence": "A tag of then.", "line": [], "squares": [], "clock": 0.0}],
"turning_points": [], "win_chances": [50.0], "eval_sources": "d", "nodes": 1, "engine": "E", "version": 3}"""


@pytest.fixture(scope="module")
def review(engine):
    rushed = game(DROPPED_KNIGHT, chess.BLACK, clocks=clocks(300, [10] * 9 + [1, 10, 10]))
    return review_game(engine, rushed, chess.WHITE)


def test_a_stored_review_holds_no_prose_and_reads_the_same(review):
    stored = msgspec.json.encode(review)
    assert "your knight on g5" in review.explanation
    assert b"knight" not in stored
    assert b"You played" not in stored
    assert msgspec.json.decode(stored, type=Review) == review


def test_a_stored_drill_holds_no_prose_and_reads_the_same(engine):
    problem = set_problem(engine, "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30", Kind.MOVE, "a8a2")
    stored = msgspec.json.encode(problem)
    assert "mate" in problem.options["a8a2"].why
    assert b" mate" not in stored
    assert msgspec.json.decode(stored, type=Problem) == problem


def test_the_words_are_those_of_the_language_at_the_moment_of_reading(review, monkeypatch):
    for module in (phrases, wording):
        monkeypatch.setattr(module, "_", lambda text: text.replace("you", "YOU"))
    assert "YOUr knight on g5" in review.explanation
    assert "YOUr knight on g5" in review.tags[0].sentence
    assert "YOU" in HABITS[0].advice


def test_a_review_that_the_first_release_stored_keeps_its_text():
    old = msgspec.json.decode(FIRST_RELEASE, type=Review)
    again = msgspec.json.decode(msgspec.json.encode(old), type=Review)
    assert (again.explanation, again.tags[0].sentence) == ("Words of then.", "A tag of then.")


def test_a_copy_keeps_facts_unless_it_is_given_text(review):
    assert b"knight" not in msgspec.json.encode(replace(review, nodes=0))
    assert replace(review, explanation="A coach's own.").explanation == "A coach's own."
    assert asdict(review)["tags"][0]["sentence"] == review.tags[0].sentence


def test_importing_a_stored_class_is_enough_to_word_any_finding():
    script = (
        "import engine.drills.problem, engine.review.findings, importlib, pkgutil, engine.phrases as p\n"
        "known = set(p.WORDINGS)\n"
        "for folder in ('reasons', 'habits', 'review'):\n"
        "    for one in pkgutil.walk_packages([f'engine/{folder}'], f'engine.{folder}.'):\n"
        "        importlib.import_module(one.name)\n"
        "print(sorted(set(p.WORDINGS) - known))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3]) == b"[]\n"
