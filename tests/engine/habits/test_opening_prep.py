from engine.review.explain import explain_move
from engine.review.repeats import repeated_mistake
from tests.engine.playing import fen_after


def test_an_opening_spoilt_without_losing_material_is_opening_prep(tags):
    found = tags("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.O-O", "Kf8")
    assert found["opening_prep"].startswith("4...Kf8 gave up castling")


def test_a_piece_dropped_in_the_opening_is_not_blamed_on_preparation(tags):
    assert list(tags("1.e4 e5", "Ba6")) == ["hanging_piece"]


def test_a_mistake_made_before_names_the_move_to_learn(engine):
    mistake = explain_move(engine, fen_after("1.e4 e5 2.Qh5 Nc6 3.Bc4"), "Nf6")
    tag = repeated_mistake(mistake, 2)
    assert tag.habit == "opening_prep"
    assert "twice before. This time you played 3...Nf6; the move to learn is 3..." in tag.sentence
