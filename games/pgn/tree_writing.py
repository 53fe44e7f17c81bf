"""Writing a tree as standard PGN, in time that is linear in its size."""

from collections.abc import Iterator, Mapping

import chess.pgn

from games.pgn.signs import sign_of
from games.pgn.tree import without_commands
from games.pgn.writing import tag_line

_NO_BRACES = str.maketrans("{}", "()")


def write_tree(game: chess.pgn.Game) -> str:
    return with_tags(game.headers, " ".join([*movetext_words(game), game.headers["Result"]]))


def with_tags(tags: Mapping[str, str], movetext: str) -> str:
    return "".join(tag_line(name, value) for name, value in tags.items()) + f"\n{movetext}"


def movetext_words(game: chess.pgn.Game) -> Iterator[str]:
    """The numbers, moves, NAGs, comments and brackets of a tree, in the order of PGN."""
    yield from _comments(game.comments)
    waiting: list[str | tuple[chess.pgn.ChildNode, int]] = [*_replies(game, game.ply())]
    needs_number = True
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            needs_number = True
            yield item
            continue
        node, ply = item
        yield from _comments(node.starting_comments)
        if ply % 2 == 0 or needs_number or node.starting_comments:
            yield f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
        yield node.san()
        yield from (f"${nag}" for nag in sorted(node.nags))
        yield from _comments(node.comments)
        needs_number = bool(node.comments)
        waiting += _replies(node, ply + 1)
        main, *others = node.parent.variations
        if node is main:
            for other in reversed(others):
                waiting += [")", (other, ply), "("]


def movetext_in_runs(game: chess.pgn.Game) -> list[tuple[str, str]]:
    """A tree's moves for people to read: runs of moves with their signs, each with the words that follow."""
    runs: list[tuple[list[str], list[str]]] = []
    for word in movetext_words(game):
        if not word.startswith("{"):
            if not runs or runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(sign_of(int(word[1:])) if word.startswith("$") else f" {word}")
        elif runs and (words := without_commands(word[1:-1])):
            runs[-1][1].append(words)
    return [("".join(moves).strip(), " ".join(words)) for moves, words in runs]


def _replies(node: chess.pgn.GameNode, ply: int) -> list[tuple[chess.pgn.ChildNode, int]]:
    return [(reply, ply) for reply in node.variations[:1]]


def _comments(comments: list[str]) -> list[str]:
    return [f"{{ {comment.translate(_NO_BRACES)} }}" for comment in comments if comment]
