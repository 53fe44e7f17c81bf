"""A game in two sentences: how it went, and how it was decided."""

from collections.abc import Sequence

import chess

from engine.game import PlayedGame
from engine.habits import HABITS, cause_of
from engine.phases import Phase, phases_along
from engine.phrases import Phrase, phrase, template
from engine.reasons import terms
from engine.review.findings import Mistake, Verdict
from engine.review.timeline import Timeline
from engine.wording import notation
from translations import gettext_noop

WINNING, LOSING = 80, 22
"""The win chances that `wording.standing` calls winning, and much worse."""

OPENED = template("summary.opened", gettext_noop("After the opening the position was {standing}"))
UP_TO = template("summary.up_to", gettext_noop("At move {move} the position was {standing}"))
PLAIN = template("summary.plain", gettext_noop("{start}."))
PEAK = template("summary.peak", gettext_noop("{start}, and by move {move} you were winning."))
TROUGH = template("summary.trough", gettext_noop("{start}, and by move {move} you were in deep trouble."))
TURNED = template("summary.turned", gettext_noop("The game turned on {played}, which {gist}, and {end}."))
TURNED_PLAINLY = template("summary.turned_plainly", gettext_noop("The game turned on {played}, and {end}."))
WORN_DOWN = template("summary.worn_down", gettext_noop("Small slips added up, and {end}."))
STILL_PLAYABLE = template(
    "summary.still_playable", gettext_noop("The position was still playable when {end}.")
)
DESPITE = template("summary.despite", gettext_noop("You had to get over {played}, and {end}."))
SPOILT = template("summary.spoilt", gettext_noop("Your best chance went with {played}, and {end}."))
SMOOTH = template("summary.smooth", gettext_noop("You made no large mistake, and {end}."))
MATED = template("summary.mated", gettext_noop("you were mated on move {move}"))
RESIGNED = template("summary.resigned", gettext_noop("you resigned on move {move}"))
FLAGGED = template("summary.flagged", gettext_noop("your time ran out on move {move}"))
LOST = template("summary.lost", gettext_noop("you lost on move {move}"))
MATE = template("summary.mate", gettext_noop("you gave mate on move {move}"))
WON_ON_TIME = template("summary.won_on_time", gettext_noop("you won on time on move {move}"))
WON = template("summary.won", gettext_noop("you won on move {move}"))
DRAWN = template("summary.drawn", gettext_noop("the game was drawn on move {move}"))


@phrase("summary.gist")
def gist(*, habit: str) -> str:
    return next(one.gist for one in HABITS if one.key == habit)


def summary(
    timeline: Timeline,
    game: PlayedGame,
    chances: Sequence[float],
    verdict: Verdict,
    mistakes: Sequence[Mistake],
) -> tuple[Phrase, Phrase]:
    """A game's summary. `mistakes` is the decisive move alone, or else the turning points."""
    worst = max(mistakes, key=lambda one: one.win_before - one.win_after, default=None)
    until = worst.ply if worst and verdict is Verdict.MOVE else len(chances)
    course = _course(timeline, chances[:until], won=game.winner == timeline.side)
    return course, _decision(verdict, worst, _end(timeline, game), won=game.winner == timeline.side)


def _course(timeline: Timeline, chances: Sequence[float], *, won: bool) -> Phrase:
    """How the game went, up to the decisive move, if there is one."""
    phases = phases_along(timeline.boards[: len(chances)])
    opened = next((position for position, phase in enumerate(phases) if phase is not Phase.OPENING), None)
    if opened:
        start = OPENED(standing=terms.standing(chance=_held(chances, opened)))
    else:
        last = len(chances) - 1
        start = UP_TO(
            move=timeline.boards[last].fullmove_number, standing=terms.standing(chance=chances[last])
        )
        return PLAIN(start=start)
    later = range(opened, len(chances))
    trough = next((one for one in later if max(chances[one : one + 2]) < LOSING), None) if won else None
    peak = next((one for one in later if min(chances[one : one + 2]) >= WINNING), None)
    if trough and trough > opened:
        return TROUGH(start=start, move=timeline.boards[trough].fullmove_number)
    if peak and peak > opened:
        return PEAK(start=start, move=timeline.boards[peak].fullmove_number)
    return PLAIN(start=start)


def _held(chances: Sequence[float], position: int) -> float:
    """The middle of three, so that a slip that was returned at once does not speak for the opening."""
    around = sorted(chances[position - 1 : position + 2])
    return around[len(around) // 2]


def _decision(verdict: Verdict, worst: Mistake | None, end: Phrase, *, won: bool) -> Phrase:
    if verdict is Verdict.GRADUAL:
        return WORN_DOWN(end=end)
    if verdict is Verdict.ENDING:
        return STILL_PLAYABLE(end=end)
    if worst is None:
        return SMOOTH(end=end)
    played = notation(chess.Board(worst.fen), chess.Move.from_uci(worst.played))
    if verdict is Verdict.NOT_LOST:
        return (DESPITE if won or worst.win_before < 60 else SPOILT)(played=played, end=end)
    if cause := cause_of(worst.tags):
        return TURNED(played=played, gist=gist(habit=cause.habit), end=end)
    return TURNED_PLAINLY(played=played, end=end)


def _end(timeline: Timeline, game: PlayedGame) -> Phrase:
    move = timeline.boards[max(0, timeline.last - 1)].fullmove_number
    if game.winner is None:
        return DRAWN(move=move)
    ending = "mate" if timeline.boards[-1].is_checkmate() else game.ending
    if game.winner == timeline.side:
        return {"mate": MATE, "flag": WON_ON_TIME}.get(ending, WON)(move=move)
    if ending == "flag":
        move = timeline.boards[-1].fullmove_number
    return {"mate": MATED, "resigned": RESIGNED, "flag": FLAGGED}.get(ending, LOST)(move=move)
