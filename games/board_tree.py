"""A tree of moves in the form that the board's script takes. The browser reads no PGN itself."""

from typing import TypedDict

import chess.pgn

from games.fen import looks_like_fen, read_fen
from games.pgn.tree import commands_of, walk, words_of
from games.pgn.tree_file import open_text
from translations import _


class BoardNode(TypedDict):
    parent: int
    """The place of the node before it in the list. The first node is the start, and has -1."""
    uci: str
    """Empty for the start, and 0000 for a pass."""
    words: str
    commands: str
    """Arrows, clocks and the like, as PGN writes them."""
    before: list[str]
    """The comments before the first move of a variation."""
    nags: list[int]


class BoardTree(TypedDict):
    fen: str
    headers: dict[str, str]
    nodes: list[BoardNode]
    """A flat list, since JSON cannot nest as deep as a long game does."""


class PastedTree(TypedDict):
    tree: BoardTree
    left_out: str
    """Sentences on whatever part of the text is not in the tree."""


def board_tree(game: chess.pgn.Game) -> BoardTree:
    places = {node: place for place, node in enumerate([game, *walk(game)])}
    nodes = [
        BoardNode(
            parent=-1 if node.parent is None else places[node.parent],
            uci="" if node.move is None else node.move.uci(),
            words=words_of(node),
            commands=commands_of(node),
            before=node.starting_comments if isinstance(node, chess.pgn.ChildNode) else [],
            nags=sorted(node.nags),
        )
        for node in places
    ]
    return BoardTree(fen=game.board().fen(), headers=dict(game.headers), nodes=nodes)


def pasted_tree(text: str, most_moves: int | None = None) -> PastedTree:
    """A position, or the first game of some PGN. Raises ValueError, with a sentence, if it is neither."""
    if looks_like_fen(text):
        game = chess.pgn.Game()
        game.setup(read_fen(text, diagrams=True))
        return PastedTree(tree=board_tree(game), left_out="")
    file = open_text(text)
    tree = next(file.trees(most_moves=most_moves))
    if isinstance(tree, str):
        raise ValueError(tree)
    if tree.faults and not tree.game.variations:
        raise ValueError(tree.faults[0])
    said = [*tree.faults[:3], file.passed_over]
    if len(file.games) > 1:
        said.append(_("That held {games} games. This is the first.").format(games=len(file.games)))
    return PastedTree(tree=board_tree(tree.game), left_out=" ".join(filter(None, said)))
