"""Explain one move in one position, with no game around it."""

from dataclasses import replace

import chess

from engine.chances import INACCURACY, MISTAKE, PLAYABLE, mate_distance
from engine.habits import find_cause
from engine.habits.evidence import Evidence
from engine.material import after
from engine.phrases import Phrase, template
from engine.reasons.motifs import themes
from engine.reasons.natural_play import SHORT_MATE
from engine.reasons.purpose import DOES, Aim, aims_of, main_aims
from engine.reasons.refutation import follow
from engine.reasons.terms import (
    outlook,
)
from engine.review.findings import Mistake
from engine.review.mistake import mistake_from, shown
from engine.review.searches import gather_evidence
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from translations import _, gettext_noop

MOTIF_NODES = 80_000
FOLLOW_NODES = 40_000

NO_MISTAKE = template("explain.no_mistake", gettext_noop("{line} is not a mistake: {reason}."))
MATES = template("explain.mates", gettext_noop("it is mate"))
ONLY_MOVE = template("explain.only_move", gettext_noop("it is the only legal move"))
MATED_ANYWAY = template(
    "explain.mated_anyway", gettext_noop("your opponent had a forced mate whatever you played")
)
FIRST_CHOICE = template(
    "explain.first_choice", gettext_noop("it is the engine's first choice, and {outlook}")
)
NEARLY_BEST = template(
    "explain.nearly_best", gettext_noop("it gives up little next to {line}, and {outlook}")
)


def explain_move(engine: Stockfish, fen: str, move: str) -> Mistake:
    """Explain a move in UCI or SAN. Raises ValueError, with one clear line, for a bad position or move.

    It clears the engine's hash. `engine.review.mistake.explain_lines` gives the pattern and the phrases
    from lines that the caller already has, with no search.
    """
    board = _read_position(fen)
    played = _read_move(board, move)
    evidence = gather_evidence(engine, board, played)
    reply, win_after = evidence.refutation, evidence.win_after
    cause = (
        find_cause(evidence)
        if evidence.fall >= INACCURACY or _walks_into_mate(evidence.best, reply)
        else None
    )
    # A small fall is worth a reason where it is the step into a bad position.
    tips_over = cause is not None and cause.pattern and win_after < PLAYABLE + INACCURACY
    if evidence.fall >= MISTAKE or tips_over or _walks_into_mate(evidence.best, reply):
        return replace(mistake_from(evidence, cause), motifs=_motifs(engine, evidence))
    own = EngineLine(-reply.score, (played, *reply.moves))
    best = evidence.best if evidence.fall > 0 else own
    aims = aims_of(board, own)
    return Mistake(
        ply=evidence.setting.ply,
        fen=board.fen(),
        played=played.uci(),
        best=best.moves[0].uci(),
        win_before=round(best.chance, 1),
        win_after=round(win_after, 1),
        phase=evidence.setting.phase,
        explanation="",
        phrases=(
            NO_MISTAKE(line=notation(board, played), reason=_excuse(board, played, best, win_after)),
            *_does(aims, mates=after(board, played).is_checkmate()),
        ),
        purpose=tuple(dict.fromkeys(aim.key for aim in aims)),
        best_line=shown(best),
        refutation=shown(reply),
        # The reply has its motifs even if every move would have allowed as much.
        motifs=_motifs(engine, evidence) if win_after < PLAYABLE else (),
    )


def _motifs(engine: Stockfish, evidence: Evidence) -> tuple[str, ...]:
    """Lichess's themes, which go by the engine's own line for as long as a puzzle would ask for it."""
    strongest = engine.search(evidence.result, MOTIF_NODES)[0]
    refutation = follow(engine, evidence.result, strongest, FOLLOW_NODES)
    cashes_in = evidence.fall >= MISTAKE and (evidence.loss or evidence.win_after < 40)
    plies = max(refutation.forced, 3 if cashes_in else 1)
    return themes(evidence.board, evidence.move, refutation.line.moves[:plies])


def _does(aims: list[Aim], *, mates: bool) -> tuple[Phrase, ...]:
    return (DOES(aims=main_aims(aims)),) if aims and not mates else ()


def _walks_into_mate(best: EngineLine, reply: EngineLine) -> bool:
    """A bad position has little win chance left to lose, but a needless mate is still a mistake."""
    short = reply.mates_in is not None and reply.mates_in <= SHORT_MATE
    return short and mate_distance(best.score) is None


def _excuse(board: chess.Board, played: chess.Move, best: EngineLine, chance: float) -> Phrase:
    if after(board, played).is_checkmate():
        return MATES()
    if board.legal_moves.count() == 1:
        return ONLY_MOVE()
    if best.score < 0 and mate_distance(best.score):
        return MATED_ANYWAY()
    if best.moves[0] == played:
        return FIRST_CHOICE(outlook=outlook(chance=chance))
    return NEARLY_BEST(line=notation(board, best.moves[0]), outlook=outlook(chance=chance))


def _read_position(fen: str) -> chess.Board:
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        raise ValueError(_("That is not a FEN: {error}.").format(error=error)) from error
    board.castling_rights = board.clean_castling_rights()
    if not board.is_valid():
        faults = ", ".join(str(fault.name).lower().replace("_", " ") for fault in board.status())
        raise ValueError(_("That position cannot occur in chess: {faults}.").format(faults=faults))
    return board


def _read_move(board: chess.Board, text: str) -> chess.Move:
    for parse in (board.parse_uci, board.parse_san):
        try:
            move = parse(text.strip().rstrip("!?"))
        except ValueError:
            continue
        if move:
            return board.parse_san(board.san(move))
    raise ValueError(_("{move!r} is not a legal move in that position.").format(move=text.strip()))
