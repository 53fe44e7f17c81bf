"""A reviewed game as annotated PGN, in the dialect that Lichess studies import."""

import math
import re
from collections.abc import Mapping, Sequence

import chess
import chess.pgn

from engine.chances import BLUNDER, CAP, SLOPE
from engine.game import PlayedGame
from engine.review.findings import Mistake, Review
from translations import _

_TAG_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_]{0,63}")
_FROM_THE_GAME = {"FEN", "SetUp", "Variant", "Result"}
LONGEST_VALUE = 200
"""Characters. The PGN standard allows 255 in a string, escapes included."""


def annotated_pgn(game: PlayedGame, review: Review, side: chess.Color, headers: Mapping[str, str]) -> str:
    """The position, the variant and the result come from the game, whatever `headers` says."""
    root = chess.pgn.Game()
    root.setup(game.start_fen)
    root.headers["Annotator"] = header_text(f"EloCoach with {review.engine}")
    root.headers["Orientation"] = chess.COLOR_NAMES[side]
    for name, value in headers.items():
        if _TAG_NAME.fullmatch(name) and name not in _FROM_THE_GAME:
            root.headers[name] = header_text(value)
    drawn = "*" if headers.get("Result") == "*" else "1/2-1/2"
    root.headers["Result"] = drawn if game.winner is None else ("0-1", "1-0")[game.winner]
    root.comments = [_comment_text(review.explanation)]
    nodes: list[chess.pgn.GameNode] = [root]
    for move in game.moves:
        nodes.append(nodes[-1].add_variation(chess.Move.from_uci(move)))
    for ply, node in enumerate(nodes[1:], start=1):
        if commands := _commands(game, review, side, ply):
            node.comments.append(commands)
    for mistake in (*review.turning_points, *([review.decisive] if review.decisive else [])):
        _mark(nodes[mistake.ply - 1], nodes[mistake.ply], mistake)
    return root.accept(chess.pgn.StringExporter(columns=None)) + "\n"


def _mark(before: chess.pgn.GameNode, node: chess.pgn.GameNode, mistake: Mistake) -> None:
    blunder = mistake.win_before - mistake.win_after >= BLUNDER
    node.nags.add(chess.pgn.NAG_BLUNDER if blunder else chess.pgn.NAG_MISTAKE)
    arrows = [f"G{mistake.best[:4]}", *(f"R{reply[:4]}" for reply in mistake.refutation[:1])]
    node.comments[:0] = [f"{_comment_text(mistake.explanation)} [%cal {','.join(arrows)}]"]
    _add_line(before, mistake.best_line or (mistake.best,), _("Better."))
    if mistake.refutation and node.variations:
        _add_refutation(node, mistake.refutation)
    elif mistake.refutation:
        # After the game's last move, a continuation would be read as part of the game.
        _add_line(before, (mistake.played, *mistake.refutation), _("The refutation."))


def _add_refutation(node: chess.pgn.GameNode, moves: Sequence[str]) -> None:
    """Branch off where the refutation leaves the game, since a study merges a repeated move."""
    for index, move in enumerate(moves):
        following = node.next()
        if following is None:
            return
        if following.move.uci() != move:
            _add_line(node, moves[index:], _("The refutation."))
            return
        node = following


def _add_line(node: chess.pgn.GameNode, moves: Sequence[str], comment: str) -> None:
    first = node.add_variation(chess.Move.from_uci(moves[0]))
    first.comments = [comment]
    first.add_line(map(chess.Move.from_uci, moves[1:]))


def _commands(game: PlayedGame, review: Review, side: chess.Color, ply: int) -> str:
    commands = []
    chance = review.win_chances[ply]
    if chance is not None and review.eval_sources[ply] != "r":
        for_white = chance if side == chess.WHITE else 100 - chance
        cp = max(-CAP, min(CAP, math.log(for_white / (100 - for_white)) / SLOPE))
        commands.append(f"[%eval {cp / 100:z.2f}]")
    readings = game.clocks.remaining if game.clocks else ()
    if ply <= len(readings) and (left := readings[ply - 1]) is not None:
        minutes, seconds = divmod(max(0, int(left)), 60)
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]")
    return " ".join(commands)


def header_text(text: str) -> str:
    """Readers disagree on escapes, so quotes and backslashes are replaced rather than escaped."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable.replace("\\", "/").replace('"', "'").strip()[:LONGEST_VALUE]


def _comment_text(text: str) -> str:
    return " ".join(text.translate(str.maketrans("{}[]", "()()")).split())
