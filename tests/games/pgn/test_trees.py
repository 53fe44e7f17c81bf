"""The tree reader, which lessons, repertoires, saved lines and the board share."""

import gzip
import io
import random

import chess
import chess.pgn
import pytest

from games.pgn.tree import commands_of, read_tree, walk, words_of
from games.pgn.tree_file import only_game, open_file, open_text
from games.pgn.tree_writing import movetext_words, write_tree
from games.record import GameRecord, Unreadable
from tests.games.pgn.samples import read
from tests.games.pgn.test_properties import NOISE, exported, mangled, random_game

ROOK_ENDING = "7k/6pp/8/8/8/8/8/R3K3"


def trees(text):
    return list(open_text(text).trees())


def moves_of(game):
    return " ".join(movetext_words(game))


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("1. c4 Sf6 (1... e5 2. Da4) 2. Sc3", "1. c4 Nf6 ( 1... e5 2. Qa4 ) 2. Nc3"),
        ("1. c4 ♞f6 (1... e5 2. ♕a4)", "1. c4 Nf6 ( 1... e5 2. Qa4 )"),
        ("1. е4 {Поле е4} е5 2. Кре2", "1. e4 { Поле е4 } 1... e5 2. Ke2"),
        ("1. e2-e4 d7d5 2. ed (2. nc3) qd5", "1. e4 d5 2. exd5 ( 2. Nc3 ) 2... Qxd5"),
        ("1. Ngf3 e5 2. Ne5", "1. Nf3 e5 2. Nxe5"),
        (
            "1. c4!? ± (1. g4? -+) (1. b3 =) (1. d4+= N)",
            "1. c4 $5 $16 ( 1. g4 $2 $19 ) ( 1. b3 $10 ) ( 1. d4 $14 $146 )",
        ),
        ("1. e4 f5 2. Qh5+= (2. exf5+−)", "1. e4 f5 2. Qh5+ $10 ( 2. exf5 $18 )"),
        ("1. e4 a6 2. e5 2. ... d5 3. exd6 e.p. ½-½", "1. e4 a6 2. e5 d5 3. exd6"),
        ("1. d4 (1. f3 e5 2. g4 Qh4 mate 0-1) 1/2", "1. d4 ( 1. f3 e5 2. g4 Qh4# { 0-1 } )"),
        ("1. e4 e5 (1... Z0 2. d4) 2. -- d5", "1. e4 e5 ( 1... -- 2. d4 ) 2. -- d5"),
        ("1. e4 (1. e4 {Again.} c5 2. c3)", "1. e4 { Again. } 1... c5 2. c3"),
        ("1. e4 (1. e4 c5) e5", "1. e4 e5 ( 1... c5 )"),
        ("1. e4 ((1. c4) 1. d4)", "1. e4 ( 1. d4 ) ( 1. c4 )"),
        ("1. e4 (or 1. d4) ({Nothing else.})", "1. e4 { Nothing else. } ( { or } 1. d4 )"),
        (
            "{First.} 1. e4 ; Second.\ne5 © White resigns",
            "{ First. } 1. e4 { Second. } 1... e5 { © } { White resigns }",
        ),
        ("1. e4 {a {b} c} 1-0 {At the end.}", "1. e4 { a (b) c } { At the end. }"),
        ("e4 e5", "1. e4 e5"),
        (f'[fen "{ROOK_ENDING} w KQkq e6"]\n1. Ra8', "1. Ra8#"),
        ('[FEN "8/8/8/8/3N4/8/8/8 w - - 0 1"]\n1. Nf5 -- 2. Ng7', "1. Nf5 -- 2. Ng7"),
    ],
)
def test_any_notation_is_read_whole_and_written_in_the_standard_one(text, standard):
    game = only_game(text)
    assert moves_of(game) == standard
    assert write_tree(read_tree(write_tree(game)).game) == write_tree(game)


def test_kings_put_in_the_centre_become_a_comment():
    assert "electronic board" in words_of(only_game("1. e4 e5 2. Kd5 1-0").end())


def test_an_illegal_move_stops_only_its_own_line():
    (tree,) = trees("1. e4 (1. d4 Ke7 2. c4) e5 2. Ke3 (2. Nf3 Nc6) d5 (2... d6) *")
    assert moves_of(tree.game) == "1. e4 ( 1. d4 ) 1... e5 2. Nf3 Nc6"
    assert tree.faults == ["Move 1... Ke7 is illegal.", "Move 2. Ke3 is illegal."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. e4 f5 2. Qh5+ --", "passes while in check"),
        ("1. e4 (1. d4", "variation is never closed"),
        ("1. e4 " + "{ " * 100_000, "comment is never closed"),
        ("1. e4 " + "(1. d4 " * 5000, "nested more than 100"),
        ("Nf3 Nf6 Ng1 Ng8 " * 501, "longer than 1,000 moves"),
        ("1. e4 (1. Nf9)", "Nf9 is not a chess move"),
        ('[Variant "Atomic"]\n1. e4', "a variant"),
        ('[FEN "k7/8/8"]', "not a position in FEN"),
        ("1. e4 *\n1. d4 *", "one game"),
        ("Good morning", "No games were found"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        only_game(text)


def test_lines_that_would_be_written_too_deep_to_read_again_are_refused():
    shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"] * 26
    ends = ("a3", "a6")
    lines = "".join(f"({' '.join(shuffle[:ply])} {ends[ply % 2]})" for ply in range(1, 104))
    with pytest.raises(ValueError, match="nested more than 100"):
        only_game(f"1. e4 {lines}")


def test_the_longest_line_is_read_and_written_without_recursion():
    assert len(list(walk(read_tree(write_tree(only_game("Nf3 Nf6 Ng1 Ng8 " * 500))).game))) == 2000


def test_positions_with_no_moves_are_games_of_their_own():
    fens = [f"{ROOK_ENDING} {side} - - 0 1" for side in "wbw"]
    for tags in ('[Event "Rooks"]\n[FEN "{}"]\n\n', '[FEN "{}"]\n'):
        assert [one.game.board().fen() for one in trees("".join(map(tags.format, fens)))] == fens


@pytest.mark.parametrize("tags", ["", '[Heading "Second"]\n\n'])
def test_a_game_that_opens_with_a_comment_is_found_by_both_readers(tags):
    text = f'[Event "First"]\n\n1. c4 *\n\n{tags}{{ Or so. }} 1. g3 d5 *\n'
    assert [game.moves for game in read(text)] == [("c2c4",), ("g2g3", "d7d5")]
    assert [moves_of(one.game) for one in trees(text)] == ["1. c4", "{ Or so. } 1. g3 d5"]


def test_text_outside_the_games_is_quoted():
    assert "“Week two”" in open_text('Week two\n\n[Event "a"]\n1. e4 *').passed_over


def test_commands_are_kept_but_are_not_words():
    game = only_game('{[#] [%anno "A", a] Look. [%csl Ge4]} 1. e4')
    assert (words_of(game), commands_of(game)) == ("Look.", '[#] [%anno "A", a] [%csl Ge4]')


def test_tags_keep_their_spelling_and_any_value():
    game = only_game('[event "a"]\n[ChapterMode "gamebook"]\n1. e4 1-0')
    game.headers["Event"] = 'Odd"] [Black "x\\'
    again = only_game(write_tree(game)).headers
    assert (again["Event"], again["ChapterMode"], again["Result"]) == ('Odd"] [Black "x\\', "gamebook", "1-0")


def test_only_the_first_plies_are_read_when_asked():
    assert moves_of(read_tree("1. e4 (1. d4 d5 2. Kd4) e5 2. Kd4", 2).game) == "1. e4 ( 1. d4 d5 ) 1... e5"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (gzip.compress(b" " * 2**21), "1 MB"),
        (b"%PDF-1.4\n", "PDF"),
        (gzip.compress(b"1. e4")[:14], "damaged"),
    ],
    ids=["large", "binary", "damaged"],
)
def test_a_file_that_cannot_be_used_is_refused_by_name(content, words):
    with pytest.raises(Unreadable, match=words):
        open_file(io.BytesIO(content))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("size", [80, 300], ids=["tolerant reader", "fast reader"])
@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R w KQkq d6 0 20"])
def test_any_tree_is_written_as_python_chess_writes_it(seed, size, fen):
    dice, game = random.Random(seed), chess.pgn.Game.from_board(chess.Board(fen))
    nodes = [game]
    for count in range(size):
        node = dice.choice(nodes[-3:])
        if moves := [move for move in node.board().legal_moves if not node.has_variation(move)]:
            words, nags = dice.choice(["", f"1. Sf3 ({count}) [Event *"]), dice.sample(range(1, 9), count % 2)
            nodes.append(node.add_variation(dice.choice(moves), comment=words, nags=nags))
    read_back = only_game(str(game))
    assert write_tree(read_back) == str(game)
    assert [node.move for node in walk(read_back)] == [node.move for node in walk(game)]


@pytest.mark.parametrize(
    ("ending", "standard"),
    [("1. e4 (1. d4+=)", "e4 ( 101. d4 $14 )"), ("1. e4 -- 2. Qh5", "e4 -- 102. Qh5"), ("1. e2e4", "e4")],
)
def test_a_long_tree_that_is_not_quite_plain_is_read_all_the_same(ending, standard):
    assert moves_of(only_game("Nf3 Nf6 Ng1 Ng8 " * 50 + ending)).endswith(standard)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_games_reader_accepts_has_the_same_main_line_as_a_tree(seed):
    dice = random.Random(seed)
    whole = exported(dice, random_game(dice, longest=20)[0])
    for text in (f'[Event "a"]\n\n{mangled(dice, whole, NOISE)} *' for _ in range(20)):
        for game, tree in zip(read(text), trees(text), strict=True):
            if isinstance(game, GameRecord):
                main = tuple(move.uci() for move in tree.game.mainline_moves())
                assert main[: len(game.moves)] == game.moves
