"""The slow reader, which takes any notation and says where a game goes wrong."""

import chess

from games.pgn.notation import Alphabet, BadMove, is_lower_case, move_fault, puts_king_in_centre, resolve
from games.pgn.parsed_moves import ParsedMoves
from games.pgn.tokens import MainLine
from games.skip_reasons import reason
from games.text import clean

_LONGEST_MOVE = 20


def read_tolerant(
    written: MainLine, start_fen: str, alphabets: list[Alphabet], *, finished: bool = False
) -> ParsedMoves:
    """The line in the first alphabet that reads it all, or else in the one that gets furthest."""
    attempts = []
    for alphabet in alphabets:
        line = _play(written, chess.Board(start_fen or chess.STARTING_FEN), alphabet, finished)
        if not line.fault:
            return line
        attempts.append(line)
    return max(attempts, key=lambda attempt: len(attempt.moves))


def _play(written: MainLine, board: chess.Board, alphabet: Alphabet, finished: bool) -> ParsedMoves:
    lower_case = is_lower_case(written.moves)
    fault = ""
    for move in written.moves:
        try:
            board.push(resolve(board, move, alphabet, lower_case=lower_case))
        except BadMove as error:
            why = reason("null_move") if move.is_pass else error.args[0]
            fault = move_fault(board, move.text, why)
            break
    if written.fault and not fault:
        fault = reason("broken_text", fault=written.fault, number=board.fullmove_number)
    played = len(board.move_stack)
    rest, remark = tuple(clean(move.text, _LONGEST_MOVE) for move in written.moves[played:]), None
    kings_only = 0 < len(rest) <= 2 and all(
        puts_king_in_centre(one, alphabet) for one in written.moves[played:]
    )
    if finished and played and kings_only and not written.fault:
        fault, rest, remark = "", (), reason("king_to_centre", moves=" ".join(rest)).cause
    notes = tuple(written.notes[:played])
    return ParsedMoves(
        moves=tuple(move.uci() for move in board.move_stack),
        notes=notes if any(notes) else (),
        mate=board.is_checkmate(),
        fault=fault,
        rest=rest,
        remark=remark,
    )
