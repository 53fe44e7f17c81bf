"""What a review says of the game as a whole, and of what the opponent made of a mistake."""

import sys

import chess
import pytest

from engine.phases import Phase
from engine.reasons.ideas import FINDERS
from engine.review import review_game
from engine.review.accuracy import accuracy_by_phase, move_accuracy
from engine.review.findings import Effort, Verdict
from engine.review.outcome import gradual_loss
from engine.review.story import FAULTS
from engine.review.timeline import Timeline
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, SCHOLARS_MATE, game


def test_the_summary_names_the_move_its_cause_and_the_end(engine):
    found = review_game(engine, game(SCHOLARS_MATE, chess.WHITE, ending="mate"), chess.BLACK)
    assert found.summary.startswith("At move 3 the position was")
    assert found.summary.endswith(
        "turned on 3...Nf6, which did not meet a threat, and you were mated on move 4."
    )
    assert "which stops the mate with Qxf7" in found.explanation


def test_a_punishment_that_was_played_takes_no_sentence(engine):
    found = review_game(engine, game(DROPPED_KNIGHT, chess.BLACK), chess.WHITE, effort=Effort.SCAN)
    assert found.decisive.punished is True
    assert "opponent" not in found.explanation
    [opening] = found.accuracy
    assert opening.player < opening.opponent


def test_a_punishment_that_was_missed_is_said_to_be_missed(engine):
    won = game(f"{QUIET_OPENING} 11.Ng5 Kh8 12.Nxf7+ Kh7 13.Nxd8", chess.WHITE, ending="resigned")
    found = review_game(engine, won, chess.WHITE, effort=Effort.SCAN)
    [slip] = found.turning_points
    assert slip.punished is False
    assert "your opponent missed it." in slip.explanation
    assert found.summary.endswith("You had to get over 11.Ng5, and you won on move 13.")


def test_a_gradual_loss_names_its_costliest_moves_and_what_they_share(engine):
    drifting = "1.a3 e5 2.h3 d5 3.a4 Nf6 4.h4 Nc6 5.a5 Bc5 6.h5 O-O"
    hints = (-20, -20, -70, -70, -140, -140, -220, -220, -290, -290, -330, -330)
    found = review_game(engine, game(drifting, chess.BLACK, hints=hints), chess.WHITE)
    assert (found.verdict, found.tags) == (Verdict.GRADUAL, ())
    assert [one.ply for one in found.costliest] == [5, 7, 9]
    assert "The moves that cost most were 3.a4, 4.h4 and 5.a5. Each " in found.explanation


def test_a_gradual_loss_is_worded_when_the_engines_own_last_score_is_still_playable(engine):
    timeline = Timeline(engine, game("1.a3 e5 2.h3 d5 3.a4", chess.BLACK), chess.WHITE, use_hints=False)
    said = gradual_loss(timeline, [50, 47, 44, 41, 38, 36])
    assert str(said) == str(gradual_loss(timeline, [50, 47, 44, 41, 38, 34]))
    assert str(said).endswith("between moves 1 and 3.")


def test_accuracy_is_lichesss_curve_for_each_side_in_each_phase():
    assert move_accuracy(0) == pytest.approx(100, abs=0.01)
    assert move_accuracy(20) == pytest.approx(40.0, abs=0.1)
    ending = chess.Board("6k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 40")
    boards = [chess.Board(), chess.Board(chess.STARTING_FEN.replace(" w ", " b ")), ending, ending]
    opening, endgame = accuracy_by_phase(boards, [50, 50, 70, 50], chess.WHITE)
    assert (opening.phase, opening.player, opening.opponent) == (Phase.OPENING, 100, 40)
    assert (endgame.phase, endgame.player, endgame.opponent) == (Phase.ENDGAME, 40, None)


def test_every_idea_has_words_for_a_story():
    ideas = {sys.modules[find.__module__].KEY for find in FINDERS}
    assert ideas == {idea for _, related in FAULTS for idea in related}
