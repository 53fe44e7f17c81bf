import pytest

from games.fen import ImpossibleFen, UnreadableFen, looks_like_fen, read_fen

FEN = "7k/6pp/8/8/8/8/8/R3K3 b Q - 0 9"
JOINED = FEN.replace(" ", "_")


@pytest.mark.parametrize(
    "text",
    [
        f" “{FEN}”\n",
        f'[FEN "{FEN}"]',
        JOINED,
        f"https://lichess.org/analysis/{JOINED}",
        f"lichess.org/analysis/standard/{JOINED}?color=black#0",
        f"https://lichess.org/editor/{FEN.replace(' ', '%20')}",
        f"https://www.chess.com/analysis?fen={FEN.replace(' ', '+').replace('/', '%2F')}&flip=true",
        FEN.replace("Q -", "KQkq e3"),
    ],
)
def test_a_position_is_read_however_it_was_copied(text):
    assert (read_fen(text).fen(), looks_like_fen(text)) == (FEN, True)


def test_a_king_that_has_left_its_square_cannot_castle():
    assert not any(read_fen("2k4r/8/8/8/8/8/8/2K4R w Kk - 0 1").generate_castling_moves())


def test_a_board_without_kings_is_only_a_diagram():
    assert read_fen("8/8/8/8/3B4/8/8/8", diagrams=True).fen() == "8/8/8/8/3B4/8/8/8 w - - 0 1"
    with pytest.raises(ImpossibleFen):
        read_fen("8/8/8/8/3B4/8/8/8")


@pytest.mark.parametrize("text", ["", "1. e4", f"8/{FEN}", "https://lichess.org/analysis/crazyhouse/8"])
def test_other_text_is_no_position(text):
    with pytest.raises(UnreadableFen):
        read_fen(text)
