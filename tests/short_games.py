"""Games short enough for real Stockfish to review in a moment. Ada has Black in all of them."""

HUNG_QUEENS = (
    "1. e4 e5 2. Nf3 Qh4 3. Nxh4",
    "1. e4 e5 2. Nf3 Qg5 3. Nxg5",
    "1. d4 e6 2. e4 Qg5 3. Bxg5",
    "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe4+ 4. Nxe4",
    "1. c4 c6 2. b4 Qa5 3. bxa5",
    "1. g3 e5 2. Bg2 Qh4 3. gxh4",
)
IGNORED_THREAT = "1. e4 e5 2. Nf3 Nc6 3. d4 d6 4. dxe5 dxe5 5. Bd3 Bg4 6. h3 a6 7. hxg4"
WINS = ("1. f3 e5 2. g4 Qh4#", "1. g4 e6 2. f4 Qh4#", "1. e4 e5 2. Ke2 Qh4 3. Ke3 Qf4+ 4. Kd3 d5")


def pgn(moves, result="1-0", day=1, opponent="Bo"):
    tags = {
        "Date": f"2024.01.{day:02}",
        "White": opponent,
        "Black": "Ada",
        "Result": result,
        "BlackElo": 1200,
    }
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


def archive():
    """Three wins, six hung queens, and last the ignored threat."""
    games = [(moves, "0-1") for moves in WINS] + [(moves, "1-0") for moves in (*HUNG_QUEENS, IGNORED_THREAT)]
    return "".join(pgn(*game, day, f"Opponent {day}") for day, game in enumerate(games, 1))
