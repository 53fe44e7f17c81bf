"""Writing a record as PGN that any program reads, and that reads back here as the same record."""

import datetime as dt
import textwrap
from collections.abc import Iterator

import chess

from games.pgn.origin import only_passed_through_lichess
from games.pgn.parsed_moves import ParsedMoves
from games.pgn.tags import COUNTED, OWN_TAGS, build_record
from games.record import MATE, MAX_CENTIPAWNS, Ending, GameRecord, Site, TimeControl
from games.text import MAX_TITLE, clean
from games.time_controls import read_schedule

_TERMINATIONS = {
    Ending.MATE: "Normal",
    Ending.DRAW: "Normal",
    Ending.RESIGNED: "Resignation",
    Ending.FLAG: "Time forfeit",
    Ending.LEFT: "Abandoned",
    Ending.FORFEIT: "Rules infraction",
}
_SITES = {Site.LICHESS: "https://lichess.org", Site.CHESSCOM: "Chess.com"}
_UNBREAKABLE = "\0"


def write_game(record: GameRecord) -> str:
    """A game as PGN. It ends with a blank line, so that games can be joined as they are."""
    board = chess.Board(record.start_fen or chess.STARTING_FEN)
    words = " ".join([*_movetext(record, board), record.result])
    movetext = textwrap.fill(words, 79, break_long_words=False, break_on_hyphens=False)
    tags = {name: value for name, value in _standard_tags(record).items() if value}
    tags |= _own_tags(record, tags, mate=board.is_checkmate())
    return f"{write_tags(tags)}\n{movetext.replace(_UNBREAKABLE, ' ')}\n\n"


def write_tags(tags: dict[str, str]) -> str:
    return "".join(tag_line(name, clean(value, MAX_TITLE)) for name, value in tags.items())


def tag_line(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _standard_tags(record: GameRecord) -> dict[str, str]:
    started = record.started
    timed = record.date and started and started.time() != dt.time()
    return {
        "Event": record.event or "?",
        "Site": record.url if record.site is Site.LICHESS and record.url else _SITES.get(record.site, "?"),
        "Date": _date(record),
        "Round": record.round or "?",
        "White": record.white or "?",
        "Black": record.black or "?",
        "Result": record.result,
        "UTCDate": _date(record) if timed else "",
        "UTCTime": f"{started:%H:%M:%S}" if timed else "",
        "WhiteElo": str(record.white_elo or ""),
        "BlackElo": str(record.black_elo or ""),
        "TimeControl": _time_control(record.time_control, record.site) if record.time_control else "",
        "ECO": record.eco,
        "Opening": record.opening,
        "Termination": "Time forfeit" if record.flag_or_left else _TERMINATIONS.get(record.ending, ""),
        "WhiteBerserk": "true" if record.berserk[0] else "",
        "BlackBerserk": "true" if record.berserk[1] else "",
        "Link": record.url if record.site is Site.CHESSCOM else "",
        "SetUp": "1" if record.start_fen else "",
        "FEN": record.start_fen,
    }


def _own_tags(record: GameRecord, tags: dict[str, str], *, mate: bool) -> dict[str, str]:
    """Our own tags, for only those fields that a reader would get wrong from the standard ones."""
    line = ParsedMoves(record.moves, tuple(_note(record, ply) for ply in range(len(record.moves))), mate)
    lower = {name.lower(): value for name, value in tags.items()}
    site = {"EloCoachSite": str(record.site)} if only_passed_through_lichess(lower) else {}
    lower |= {name.lower(): value for name, value in site.items()}
    implied = build_record(record.index, lower, line, record.result, record.start_fen)
    return site | {
        f"EloCoach{field.title()}": str(getattr(record, field) or COUNTED)
        for field in OWN_TAGS
        if getattr(record, field) != getattr(implied, field)
    }


def _date(record: GameRecord) -> str:
    if record.date:
        return f"{record.date:%Y.%m.%d}"
    if record.started:
        return f"{record.started:%Y.??.??}" if record.started.month == 1 else f"{record.started:%Y.%m.??}"
    return "????.??.??"


def _time_control(control: TimeControl, site: Site) -> str:
    base, increment, delay = (f"{part:.10g}" for part in (control.base, control.increment, control.delay))
    text = f"{base}+{increment}" + (f"d{delay}" if control.delay else "")
    # Away from the two sites, a short base with no unit would be read as minutes.
    return text if read_schedule(text, site).first == control else text.replace("+", "s+")


def _movetext(record: GameRecord, board: chess.Board) -> Iterator[str]:
    numbered = False
    for ply, move in enumerate(record.moves):
        if board.turn == chess.WHITE:
            yield f"{board.fullmove_number}."
        elif not numbered:
            yield f"{board.fullmove_number}..."
        yield board.san_and_push(board.parse_uci(move))
        note = _note(record, ply)
        numbered = not note
        if note:
            yield f"{{ {note} }}".replace(" ", _UNBREAKABLE)


def _note(record: GameRecord, ply: int) -> str:
    commands = []
    if ply < len(record.evals) and (score := record.evals[ply]) is not None:
        mate = f"#{'-' if score < 0 else ''}{MATE - abs(score)}"
        commands.append(f"[%eval {mate if abs(score) > MAX_CENTIPAWNS else f'{score / 100:.2f}'}]")
    if ply < len(record.clocks) and (clock := record.clocks[ply]) is not None:
        minutes, milliseconds = divmod(round(clock * 1000), 60_000)
        seconds = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds}]")
    return " ".join(commands)
