"""How a game ended, from the words its source uses."""

import re
from functools import lru_cache

from games.record import Ending, GameRecord, Site, Speed
from games.standard_chess import white_starts
from games.text import fold
from games.time_controls import expected_seconds

# The order matters: "par abandon", "por abandono" and "per abbandono" mean by resignation, while a game
# that was left is "abandonnée", "abandonada" or "abbandonata".
_WORDS = [
    (ending, re.compile("|".join(map(fold, words.split()))))
    for ending, words in [
        (
            Ending.LEFT,
            "abandoned disconnect left abandonnée abandonad abbandonat verlassen abgebrochen verlaten "
            "porzucon opuszcz terk покинут заброшен прерван",
        ),
        (Ending.FLAG, "time flag zeit temps tiempo tempo tijd czas zaman süre waktu врем"),
        (
            Ending.RESIGNED,
            "resign aufgabe abandon abbandono rendición desistência opgave opgeven rezygnacj poddan "
            "menyerah сдал сдач",
        ),
        (Ending.FORFEIT, "forfeit infraction default unplayed cheat kampflos forfait"),
    ]
]
_CLOSING_REMARK = re.compile(
    r"(?:^|\]|[01] )\s*(?:(?:white|black) )?"
    r"(resigns|resigned|left the game|(?:wins|won|lost|loses|forfeits) (?:on time|by disconnection)"
    r"|disconnected and forfeits)\.?\s*$",
    re.IGNORECASE,
)
_FORFEIT_RESULT = re.compile(r"\+[/:]?-|-[/:]?\+|.*\d ?\(?ff?\)?", re.IGNORECASE)
_NO_SHOW = re.compile(r"no[- ]show|not show|walkover|w/o")


def says_unplayed(result_tag: str, remarks: str) -> bool:
    """Whether a game with no moves is marked as a forfeit, as with `+/-`, `1-0 ff` or `{forfeit}`."""
    words = fold(remarks[:200])
    return bool(
        _FORFEIT_RESULT.fullmatch(result_tag[:20])
        or _NO_SHOW.search(words)
        or _by_words(words) is Ending.FORFEIT
    )


def ending_of(game: GameRecord, *, mate: bool, termination: str, last_note: str) -> Ending:
    """How a game ended. `mate` is whether the loser is mated on the board, which no words overrule."""
    if game.result == "1/2-1/2":
        return Ending.DRAW
    if game.result == "*":
        return Ending.UNKNOWN
    if mate:
        return Ending.MATE
    # Other servers name the player: {Morphy forfeits on time}.
    last_note = last_note[-80:].replace(f"{game.white} ", "White ").replace(f"{game.black} ", "Black ")
    if remark := _CLOSING_REMARK.search(last_note):
        said = _by_words(remark[1].lower())
        if termination.lower() in ("", "normal", "time forfeit"):
            return said
    if game.site is Site.LICHESS and termination.lower() == "normal":
        return Ending.RESIGNED
    if game.site is Site.LICHESS and termination.lower() == "time forfeit":
        return _flag_or_left(game)
    # Chess.com's sentence names the winner, who may be called "timekeeper".
    names = {fold(game.white), fold(game.black)}
    return _by_words(" ".join(word for word in fold(termination).split() if word not in names))


def loser_is_to_move(game: GameRecord) -> bool:
    white_to_move = (len(game.moves) % 2 == 0) == white_starts(game.start_fen)
    return game.result == ("0-1" if white_to_move else "1-0")


@lru_cache(maxsize=256)
def _by_words(sentence: str) -> Ending:
    return next((ending for ending, words in _WORDS if words.search(sentence)), Ending.UNKNOWN)


def _flag_or_left(game: GameRecord) -> Ending:
    """Whether a flag fell or a player left, as far as the clocks tell: Lichess calls both "Time forfeit"."""
    if not loser_is_to_move(game):
        return Ending.LEFT
    if game.speed is Speed.DAILY:
        return Ending.FLAG
    last_clock = game.clocks[-2] if len(game.clocks) >= 2 else None
    if last_clock is None:
        return Ending.UNKNOWN
    allowance = expected_seconds(game.time_control) / 6 if game.time_control else 30
    return Ending.FLAG if last_clock <= min(60, max(10, allowance)) else Ending.LEFT
