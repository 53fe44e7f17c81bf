"""Text from code that runs without Django goes through the site's catalogue too."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.perspective import Outcome
from games.record import Speed, Uncounted
from translations.terms import KEYS

IN_CAPITALS = r"""
import re
import translations

class Capitals:
    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[a-z]", lambda found: found[1] or found[0].upper(), message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

translations._catalogue = lambda language: Capitals()
"""
REVIEWS = """
import chess
from engine.review import review_game
from engine.uci.stockfish import Stockfish
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, SCHOLARS_MATE, clocks, game
from tests.short_games import IGNORED_THREAT

with Stockfish() as engine:
    for lost, side in (
        (game(SCHOLARS_MATE, chess.WHITE), chess.BLACK),
        (game(IGNORED_THREAT, chess.WHITE), chess.BLACK),
        (game(DROPPED_KNIGHT, chess.BLACK, clocks=clocks(300, [10] * 9 + [1, 10, 10])), chess.WHITE),
        (game(QUIET_OPENING, chess.BLACK, ending="resigned"), chess.WHITE),
    ):
        print(review_game(engine, lost, side).explanation)
"""
HABITS_AND_TRAITS = """
from engine.habits import HABITS
from engine.style.traits import TRAITS

for habit in HABITS:
    print(habit.title, habit.summary, habit.advice)
for trait in TRAITS:
    print(trait.title, trait.more, trait.less)
"""
BAD_FILES = """
import io
from games.pgn import read_games
from games.record import Unreadable

print(next(read_games(io.BytesIO(b'[White "A"]\\n\\n1. e4 e5 2. Ke3 1-0'))).reason)
try:
    next(read_games(io.BytesIO(b"%PDF-1.4")))
except Unreadable as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (REVIEWS, "DID NOT STOP YOUR OPPONENT'S THREAT"),
        (HABITS_AND_TRAITS, "ANSWERING THREATS"),
        (BAD_FILES, "MOVE 2. Ke3 IS ILLEGAL."),
    ],
    ids=["reviews", "habits and traits", "bad files"],
)
def test_a_catalogue_reaches_every_word(script, expected):
    command = [sys.executable, "-c", IN_CAPITALS + script]
    text = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert expected in text
    assert re.findall(r"\b[A-Z]?[a-z]+\b", text) == []


def test_every_speed_and_result_has_a_word_in_the_catalogue():
    assert {*Speed, *Outcome, *Uncounted} <= set(KEYS)
