"""Games to test with, and shorthand for reading them."""

import io

from games.pgn import read_games

OPERA_MOVES = (
    "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6\n"
    "9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6\n"
    "15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#"
)
SHORT_MOVES = "1. e4 e5 2. Nf3 Nc6"


def pgn(moves=SHORT_MOVES, result="1-0", **tags):
    """A tag given as None is left out."""
    usual = {"Event": "Club", "Site": "?", "Date": "2024.03.09", "White": "player", "Black": "opponent"}
    tags = usual | {"Result": result} | tags
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
    return f"{header}\n{moves} {result}\n\n"


def read(source):
    return list(read_games(io.BytesIO(source.encode() if isinstance(source, str) else source)))


def read_one(source):
    [item] = read(source)
    return item


THREE_GAMES = (
    pgn(OPERA_MOVES, White="Morphy, Paul", Black="Duke of Brunswick", Event="Opéra", Date="1858.??.??")
    + pgn("1. d4 d5 2. c4 e6 3. Nc3 Be7 4. Nf3 Nf6 5. Bg5 O-O", "1/2-1/2", White="Réti, Richard")
    + pgn("1. f3 {Unwise.} e5 2. g4 Qh4#", "0-1")
)
