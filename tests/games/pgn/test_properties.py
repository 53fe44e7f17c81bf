"""Facts about all games and all files, tried on generated ones."""

import datetime as dt
import io
import random
from dataclasses import replace

import chess
import chess.pgn
from hypothesis import given, settings
from hypothesis import strategies as st

from games.pgn import write_game
from games.pgn.notation import ENGLISH
from games.pgn.plain import read_plain
from games.pgn.tokens import main_line
from games.pgn.tolerant import read_tolerant
from games.record import MATE, Ending, GameRecord, Skipped, Speed, TimeControl, Uncounted, Unreadable
from games.text import clean
from tests.games.pgn.samples import THREE_GAMES, pgn, read, read_one
from tests.games.pgn.test_archives import PACKERS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
seeds = st.integers(0, 2**32).map(random.Random)

NOISE = [
    *'{}()[]";%\\*.-+#=!?$xKRSb018 \n\0é♘½',
    "O-O",
    "1-0",
    "e4",
    "[Event ",
    '[FEN "',
    "[%clk 0:01:00]",
    "{}",
]


def random_game(rng, fen=chess.STARTING_FEN, longest=140):
    board, sans = chess.Board(fen), []
    for _ in range(rng.randrange(1, longest)):
        if moves := list(board.legal_moves):
            sans.append(board.san_and_push(rng.choice(moves)))
    return sans, tuple(move.uci() for move in board.move_stack)


def exported(rng, sans):
    after = ["", "", "!?", " $2", " {[%clk 0:01:02.3]}", " { a } {b}", " {}\n", " (1. h4 {c} (1. a4)) {d}"]
    return " ".join(
        f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {san}{rng.choice(after)}" for ply, san in enumerate(sans)
    )


def mangled(rng, text, noise):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(noise) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


@seeded
@given(seeds)
def test_the_fast_and_the_tolerant_reader_read_an_export_alike(rng):
    sans, moves = random_game(rng)
    text = exported(rng, sans)
    line = read_plain(text)
    assert line.moves == moves
    assert line == read_tolerant(main_line(text), "", [ENGLISH])


@seeded
@given(seeds)
def test_the_fast_reader_takes_nothing_that_the_tolerant_one_reads_otherwise(rng):
    whole = exported(rng, random_game(rng, longest=30)[0])
    for text in (mangled(rng, whole, NOISE) for _ in range(20)):
        line = read_plain(text)
        assert line is None or line == read_tolerant(main_line(text), "", [ENGLISH])


@seeded
@given(seeds)
def test_a_mangled_file_gives_legal_games_or_reasons(rng):
    tagged = pgn(
        FEN="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", TimeControl="40/300+2:60", moves="1. e4 {[%emt 0:00:01]}"
    )
    for item in read(mangled(rng, THREE_GAMES + tagged, NOISE)):
        game = item.legal_part if isinstance(item, Skipped) else item
        if game:
            board = chess.Board(game.start_fen or chess.STARTING_FEN)
            assert board.is_valid()
            assert all(board.push_uci(move) for move in game.moves)


@seeded
@given(seeds, st.sampled_from(sorted(PACKERS)))
def test_a_mangled_archive_is_read_or_refused_in_one_line(rng, kind):
    archive = mangled(rng, PACKERS[kind](THREE_GAMES.encode()), [bytes([byte]) for byte in range(256)])
    try:
        assert read(archive)
    except Unreadable as refusal:
        assert str(refusal).isprintable()


texts = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(NOISE), max_size=8).map("".join))
names = texts.map(lambda text: clean(text, 20)).filter(lambda text: text.strip("?-"))
controls = st.builds(
    TimeControl, st.sampled_from([10, 60, 90, 5400]), st.sampled_from([0, 0.5, 30]), st.sampled_from([0, 5])
)


@st.composite
def records(draw):
    rng = draw(seeds)
    fen = draw(st.sampled_from(["", "r3k3/7p/8/8/8/8/P7/4K2R b Kq - 3 20"]))
    moves = random_game(rng, fen or chess.STARTING_FEN, longest=12)[1]
    place = draw(st.sampled_from(["?", "Chess.com", "lichess.org/abcd1234", "chess.com/game/daily/7"]))
    date = draw(st.sampled_from(["?", "1997.??.??", "1997.05.??", "2024.03.09"]))
    return replace(
        read_one(pgn(Site=place, Date=date, UTCTime=draw(st.sampled_from([None, "10:11:12"])))),
        moves=moves,
        start_fen=fen,
        white=draw(names),
        event=draw(names),
        round=draw(names),
        opening=draw(names),
        white_elo=draw(st.none() | st.integers(100, 4000)),
        ending=draw(st.sampled_from(Ending)),
        speed=draw(st.sampled_from(Speed)),
        uncounted=draw(st.none() | st.sampled_from(Uncounted)),
        time_control=draw(st.none() | controls),
        clocks=(12.0, *(rng.choice([None, rng.randrange(10**6) / 100]) for _ in moves[1:])),
        evals=(-7, *(rng.choice([None, MATE - 2, 5 - MATE, rng.randint(-999, 999)]) for _ in moves[1:])),
    )


@seeded
@given(records())
def test_a_written_game_reads_back_equal_here_and_legal_elsewhere(record):
    text = write_game(record)
    assert read_one(text) == record
    elsewhere = chess.pgn.read_game(io.StringIO(text))
    assert (elsewhere.errors, tuple(move.uci() for move in elsewhere.mainline_moves())) == ([], record.moves)


def test_a_hostile_name_stays_a_name():
    record = GameRecord(
        0, 'x"]\n[Result "0-1"]\n\n1. d4 {', "y\\", "1-0", ("e2e4", "e7e5"), date=dt.date(2024, 3, 9)
    )
    back = read_one(write_game(record))
    assert (back.white, back.black) == ('x"] [Result "0-1"] 1. d4 {', "y\\")
    assert (back.result, back.moves) == (record.result, record.moves)
