import random

import chess

from games.notation import opening_steps, play


def test_each_step_has_the_fen_that_python_chess_writes():
    chance = random.Random(1)
    for _game in range(10):
        board, played = chess.Board(), []
        while not board.is_game_over() and len(played) < 150:
            played.append(play(board, chance.choice(list(board.legal_moves))))
            assert played[-1].fen == board.fen()
        assert opening_steps(step.uci for step in played) == played


def test_the_en_passant_square_is_written_only_where_a_pawn_can_take():
    played = opening_steps(["e2e4", "a7a6", "e4e5", "d7d5", "e5d6"])
    assert [step.fen.split()[3] for step in played] == ["-", "-", "-", "d6", "-"]
    assert played[-1].san == "exd6"
