"""The sentence that recommends the better move."""

import chess

from engine import wording
from engine.material import VALUE, after, captured
from engine.phrases import Phrase, template
from engine.reasons.motifs.combination import Combination
from engine.reasons.terms import kind, material, standing
from engine.uci.protocol import EngineLine
from engine.wording import notation
from translations import gettext_noop

UPHILL = 33.0
"""The win chance below which even the best move only resists."""

WOULD_MATE = template("comparison.would_mate", gettext_noop("{better} would have been mate."))
RESISTS = template("comparison.resists", gettext_noop("{better} would have put up more resistance."))
STRONGER = template("comparison.stronger", gettext_noop("{better} was clearly stronger."))
KEEPS = template("comparison.keeps", gettext_noop("With {better} the position would have been {standing}."))
WHICH = template("comparison.which", gettext_noop("{better}, which {does},"))
ALSO_GIVES_FOR = template(
    "comparison.also_gives_for", gettext_noop("parts with a {piece} too but gets {back} for it")
)
ALSO_GIVES = template(
    "comparison.also_gives", gettext_noop("parts with a {piece} too but gets play for it after {line}")
)
WINS_ONE_BACK = template(
    "comparison.wins_one_back", gettext_noop("parts with a {piece} too but wins one back after {line}")
)
TRADES_INSTEAD = template(
    "comparison.trades_instead", gettext_noop("trades a {piece} off instead of losing one")
)


def recommendation(
    board: chess.Board, move: chess.Move, does: Phrase | None, win_before: float, win_after: float
) -> Phrase:
    written = notation(board, move)
    if after(board, move).is_checkmate():
        return WOULD_MATE(better=written)
    better = WHICH(better=written, does=does) if does else written
    if win_before < UPHILL:
        return RESISTS(better=better)
    if wording.standing(win_before) == wording.standing(win_after):
        return STRONGER(better=better)
    return KEEPS(better=better, standing=standing(chance=win_before))


def same_piece_for_more(board: chess.Board, best: EngineLine, lost: chess.PieceType) -> Phrase | None:
    """Why the better move is better, where it gives up a piece of the kind that the mistake lost."""
    line = Combination.of(board, best.moves[:7])
    takings = [captured(position, move) for position, move in zip(line.boards, line.moves, strict=False)]
    if lost == chess.PAWN or lost not in takings[1:4:2]:
        return None
    if lost in takings[2::2] and lost not in takings[:1]:
        step = 2 + 2 * takings[2::2].index(lost)
        return WINS_ONE_BACK(piece=kind(piece=lost), line=notation(line.boards[1], *line.moves[1 : step + 1]))
    end = 3 if takings[1] == lost else 5
    back = tuple(sorted(filter(None, takings[:end:2]), reverse=True))
    if not back:
        return ALSO_GIVES(piece=kind(piece=lost), line=notation(line.boards[1], *line.moves[1 : end + 2]))
    if VALUE[back[0]] < VALUE[lost]:
        return ALSO_GIVES_FOR(piece=kind(piece=lost), back=material(pieces=back))
    return TRADES_INSTEAD(piece=kind(piece=lost)) if takings[0] == back[0] else None
