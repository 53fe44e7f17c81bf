"""Reading one game's text."""

import re
from dataclasses import replace

from games.endings import says_unplayed
from games.pgn import limits
from games.pgn.notation import ALPHABETS, ENGLISH, likely_alphabets
from games.pgn.parsed_moves import ParsedMoves
from games.pgn.plain import read_exported, read_plain
from games.pgn.splitting import RawGame
from games.pgn.syntax import DOUBLE_FORFEIT, is_double_forfeit, tag_result
from games.pgn.tags import build_record, label_of
from games.pgn.tokens import main_line
from games.pgn.tolerant import read_tolerant
from games.record import Ending, GameRecord, Skipped
from games.skip_reasons import reason
from games.standard_chess import NotStandard, check_variant, start_position, white_starts

_CLOSING_FORFEIT = re.compile(rf"(?<![^\s}}]){DOUBLE_FORFEIT}\Z")
_ENGLISH_ONLY = re.compile(r"[QBN]x?[a-h][1-8]")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_KEPT_OF_OVERSIZED = 10_000


class GameReader:
    """Reads the games of one file in order, since earlier games settle what a later one leaves open."""

    def __init__(self) -> None:
        self._alphabets = list(ALPHABETS)
        self._results_close_games = False

    def read(self, raw: RawGame, index: int) -> GameRecord | Skipped:
        if raw.oversized:
            return _skip(
                raw,
                index,
                reason("oversized", limit=limits.MAX_GAME_CHARS // limits.MB),
            )
        try:
            check_variant(raw.tags.get("variant", ""))
            start_fen = start_position(raw.tags.get("fen", ""))
        except NotStandard as error:
            return _skip(raw, index, error.args[0])
        raw = without_double_forfeit(raw)
        line, marker = self._read_line(raw, start_fen)
        cut_off = raw.at_end and self._results_close_games and not marker and not line.mate
        self._results_close_games = bool(marker)

        stated = {tag_result(raw.tags.get("result", "")), marker} - {"", "*"}
        if line.mate and not line.fault and len(stated) != 1:
            white_moved_last = (len(line.moves) % 2 == 1) == white_starts(start_fen)
            stated = {"1-0" if white_moved_last else "0-1"}
        if len(stated) > 1:
            return _skip(raw, index, reason("two_results", tag=(stated - {marker}).pop(), marker=marker))
        record = build_record(index, raw.tags, line, stated.pop() if stated else "*", start_fen)
        unexplained = (
            not (record.moves or line.fault) and record.ending is Ending.UNKNOWN and record.result != "*"
        )
        if unexplained and says_unplayed(raw.tags.get("result", ""), raw.movetext):
            record = replace(record, ending=Ending.FORFEIT)
        if cut_off:
            return _skip(raw, index, reason("cut_off"), record, line.rest)
        return _skip(raw, index, line.fault, record, line.rest) if line.fault else record

    def _read_line(self, raw: RawGame, start_fen: str) -> tuple[ParsedMoves, str]:
        """The line, and the result that closes it."""
        if not start_fen and ENGLISH in self._alphabets and (line := _read_fast(raw)):
            if len(self._alphabets) > 1 and _ENGLISH_ONLY.search(raw.movetext):
                self._alphabets = [ENGLISH]
            return line, raw.marker
        written = main_line(raw.movetext)
        self._alphabets = likely_alphabets(written.moves, self._alphabets)
        marker = raw.marker or written.result
        finished = bool({marker, tag_result(raw.tags.get("result", ""))} - {"", "*"})
        return read_tolerant(written, start_fen, self._alphabets, finished=finished), marker


def _read_fast(raw: RawGame) -> ParsedMoves | None:
    line = read_exported(raw.movetext) if raw.exported and raw.exported == raw.movetext else None
    return line or read_plain(raw.movetext)


def without_double_forfeit(raw: RawGame) -> RawGame:
    """The game with a closing 0-0 as its result, not castling, if the tag agrees or there is no move."""
    if raw.exported:
        return raw
    tagged = is_double_forfeit(raw.tags.get("result", ""))
    if not (tagged or is_double_forfeit(raw.movetext.strip())):
        return raw
    moves = raw.movetext.rstrip()
    if not raw.marker and (closing := _CLOSING_FORFEIT.search(moves, max(0, len(moves) - 10))):
        moves = moves if moves[: closing.start()].rstrip().endswith(".") else moves[: closing.start()]
    tags = raw.tags if tag_result(raw.tags.get("result", "")).strip("*") else {**raw.tags, "result": "0-0"}
    return replace(raw, tags=tags, movetext=moves, marker=raw.marker or "*")


def _skip(
    raw: RawGame, index: int, why: str, legal_part: GameRecord | None = None, rest: tuple[str, ...] = ()
) -> Skipped:
    text = raw.text[:_KEPT_OF_OVERSIZED] if raw.oversized else raw.text
    return Skipped(
        index, why, label_of(raw.tags), _CONTROL_CHARACTERS.sub("", text).strip(), legal_part, rest
    )
