import pytest

from coaching.reviews.worker_engine import worker_engine
from engine.drills.composing import set_chosen_problem
from engine.drills.problem import Goal, Grade, Kind
from practice.models import Attempt
from tests.practice.positions import (
    BISHOP_ATTACKED,
    LUCENA,
    MATE_IN_TWO,
    MATE_OR_QUEEN,
    ROOK_FORK,
    add_drill,
    play_out,
    schedule_of,
)

TWO_WAYS_TO_TAKE = "4k3/pp3ppp/3q4/8/8/B7/PP3PPP/3R2K1 w - - 0 25"
FORK_THEN_EITHER_CAPTURE = "6k1/5ppp/2q5/1P1N4/8/P6P/5PP1/4R1K1 w - - 0 25"


def chosen(player, fen):
    return schedule_of(player, set_chosen_problem(worker_engine(), fen))


@pytest.fixture
def fork(player):
    return add_drill(player, ROOK_FORK, Kind.MOVE, "missed_tactic")


@pytest.fixture
def tried(signed_in, run_jobs):
    def key_of(fen, moves):
        asked = signed_in.post("/api/v1/trials/", {"fen": fen, "moves": moves}, "application/json")
        run_jobs("interactive")
        return asked.json()["key"]

    return key_of


def test_a_fork_is_solved_only_when_the_rook_is_taken(fork, answer):
    first = answer(fork, move="b5c7", to_the_point=True).json()
    assert first["grade"] is None
    assert not Attempt.objects.exists()
    last = answer(fork, move="c7a8", played=["b5c7", first["reply"]["uci"]], to_the_point=True).json()
    assert (last["grade"], last["counted"]) == ("good", True)
    assert "wins a rook by a fork" in last["text"]


def test_a_caller_that_does_not_ask_to_go_on_is_marked_on_its_first_move(fork, answer):
    assert answer(fork, move="b5c7").json()["grade"] == "good"


def test_a_later_mistake_fails_the_drill_and_says_why(fork, answer, tried):
    played = ["b5c7", answer(fork, move="b5c7", to_the_point=True).json()["reply"]["uci"]]
    body = {"move": "h2h3", "played": played, "to_the_point": True}
    assert answer(fork, **body).json()["needs_trial"]
    mark = answer(fork, **body, trial=tried(fork.exercise.fen, [*played, "h2h3"])).json()
    assert (mark["grade"], "knight" in mark["text"]) == ("wrong", True)
    assert "the move is 26. Nxa8" in mark["solution"]["text"]
    assert "only good move" not in mark["solution"]["text"]


def test_a_good_alternative_counts_at_a_later_step(player, answer, tried):
    drill = chosen(player, FORK_THEN_EITHER_CAPTURE)
    played = ["d5e7", answer(drill, move="d5e7", to_the_point=True).json()["reply"]["uci"]]
    (other,) = {"e7c6", "b5c6"} - {drill.exercise.problem.line_after("d5e7")[2]}
    body = {"move": other, "played": played, "to_the_point": True}
    assert answer(drill, **body).json()["needs_trial"]
    assert answer(drill, **body, trial=tried(drill.exercise.fen, [*played, other])).json()["grade"] == "good"


def test_a_step_cannot_be_skipped_by_sending_another_line(fork, answer):
    assert answer(fork, move="b5c7", played=["h2h3", "h7h6"], to_the_point=True).status_code == 400


def test_either_capture_of_a_queen_is_right(player):
    assert set(chosen(player, TWO_WAYS_TO_TAKE).exercise.problem.accepted) >= {"a3d6", "d1d6"}


def test_where_mate_in_one_is_on_the_board_winning_the_queen_is_wrong(player, answer):
    drill = add_drill(player, MATE_OR_QUEEN, Kind.MOVE)
    assert drill.exercise.problem.accepted == ["d1d8"]
    assert "misses a mate in one" in answer(drill, move="a2b3").json()["text"]


def test_a_position_that_nearly_any_move_passes_is_not_set():
    assert set_chosen_problem(worker_engine(), "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1") is None


def test_where_every_move_wins_the_short_mate_is_asked_for():
    mate = set_chosen_problem(worker_engine(), MATE_IN_TWO)
    assert (mate.accepted, mate.line) == (["d2d8"], ("d2d8", "a8d8", "d1d8"))
    assert mate.options["h2h3"].grade == Grade.CLOSE


def test_a_lucena_position_is_not_solved_by_its_first_check(player):
    lucena = add_drill(player, LUCENA, Kind.MOVE)
    assert (lucena.exercise.kind, lucena.exercise.problem.goal) == (Kind.PLAYOUT, Goal.PROMOTE)
    assert play_out(lucena, ["c1d1"], 95) is None
    bridge = "c1d1 d8e7 d1d4 a2a1 b8c7 a1c1 c7b6 c1b1 b6c6 b1c1 c6b5 c1b1 d4b4 b1b4 b5b4 e7d7 b7b8q"
    assert play_out(lucena, bridge.split(), 97) == Grade.GOOD


def test_hints_give_the_idea_then_the_piece_then_the_move(fork, answer):
    hints = [answer(fork, "hint").json() for _ in range(3)]
    assert "win a rook" in hints[0]["text"]
    assert [(one["marks"], one["arrows"]) for one in hints] == [("", ""), ("b5", ""), ("", "better:b5c7")]
    assert "counts as missed" in answer(fork, move="b5c7").json()["text"]
    assert not Attempt.objects.get().correct


@pytest.mark.any_database
def test_a_reload_does_not_undo_a_wrong_threat(signed_in, player, answer):
    drill = add_drill(player, BISHOP_ATTACKED, Kind.THREAT)
    assert answer(drill, "threat", threat=None).json()["grade"] == "wrong"
    assert signed_in.get(f"/api/v1/drills/{drill.pk}/").json()["named_threat"]["grade"] == "wrong"
    assert answer(drill, "threat", threat="h3g4").json()["grade"] == "wrong"
    assert answer(drill, move="g4e6", threat="h3g4").json()["grade"] == "wrong"


def test_a_play_out_after_the_third_hint_counts_as_missed(player, answer):
    lucena = add_drill(player, LUCENA, Kind.MOVE)
    for _ in range(3):
        answer(lucena, "hint")
    bridge = "c1d1 d8e7 d1d4 a2a1 b8c7 a1c1 c7b6 c1b1 b6c6 b1c1 c6b5 c1b1 d4b4 b1b4 b5b4 e7d7 b7b8q"
    assert play_out(lucena, bridge.split(), 97) == Grade.WRONG


def test_an_answer_after_the_piece_was_hinted_is_stored_as_helped(fork, answer):
    for _ in range(2):
        answer(fork, "hint")
    answer(fork, move="b5c7")
    assert list(Attempt.objects.values_list("correct", "helped")) == [(True, True)]
