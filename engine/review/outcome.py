"""The account of a game that has no decisive move."""

from engine.chances import LEVEL, PLAYABLE
from engine.game import PlayedGame
from engine.habits import tag_finish
from engine.habits.evidence import FinalPosition
from engine.habits.tag import Tag
from engine.pace import went_berserk
from engine.phases import phase_after
from engine.phrases import Phrase, template
from engine.reasons.terms import (
    SENTENCE,
    standing,
)
from engine.reasons.terms import phase as phase_name
from engine.review.decisive import last_at_least
from engine.review.timeline import Timeline
from translations import gettext_noop

FLAG = template("outcome.flag", gettext_noop("Your time ran out"))
LEFT = template("outcome.left", gettext_noop("You left the game or were disconnected"))
RESIGNED = template("outcome.resigned", gettext_noop("You resigned"))
FORFEIT = template("outcome.forfeit", gettext_noop("The game was forfeited"))
FLAG_OR_LEFT = template("outcome.flag_or_left", gettext_noop("The game was lost on time, or by leaving it,"))
EXPORT_CLOCKS = template(
    "outcome.export_clocks",
    gettext_noop(
        "Only the clocks can tell which. Link your Lichess account, or tick the box for clocks when "
        "you export your games there, and upload them again."
    ),
)
NO_MOVE = template("outcome.no_move", gettext_noop("No move lost this game."))
RECORD_STOPS = template("outcome.record_stops", gettext_noop("The record stops"))
ENDED = template("outcome.ended", gettext_noop("{how} in a position that was {standing}."))
BERSERK = template(
    "outcome.berserk",
    gettext_noop("You had gone berserk, so this says nothing about your usual use of the clock."),
)
FROM_THE_START = template(
    "outcome.from_the_start",
    gettext_noop("No single move lost this game: the position was against you from the start."),
)
BETWEEN = template("outcome.between", gettext_noop("between moves {first} and {last}"))
AROUND = template("outcome.around", gettext_noop("around move {last}"))
OUTPLAYED = template(
    "outcome.outplayed",
    gettext_noop("No single move lost this game. You were outplayed gradually in the {phase}, {span}."),
)
OUTPLAYED_IN = template(
    "outcome.outplayed_in",
    gettext_noop("No single move lost this game. You were outplayed gradually in the {phase}."),
)
DRAWN = template("outcome.drawn", gettext_noop("This game was drawn"))
WON = template("outcome.won", gettext_noop("You won this game"))
CLEAN = template("outcome.clean", gettext_noop("{result}, and the review found no large mistake of yours."))
ONE_SLIP = template(
    "outcome.one_slip", gettext_noop("One of your moves gave away a lot, and is worth a second look.")
)
TWO_SLIPS = template(
    "outcome.two_slips", gettext_noop("Two of your moves gave away a lot, and are worth a second look.")
)
THREE_SLIPS = template(
    "outcome.three_slips", gettext_noop("Three of your moves gave away a lot, and are worth a second look.")
)

_ENDINGS = {
    "flag": FLAG(),
    "left": LEFT(),
    "flag_or_left": FLAG_OR_LEFT(),
    "resigned": RESIGNED(),
    "forfeit": FORFEIT(),
}


def playable_finish(
    timeline: Timeline, game: PlayedGame, chance: float
) -> tuple[tuple[Phrase, ...], tuple[Tag, ...]]:
    berserk = game.clocks is not None and went_berserk(game.clocks, moves_first=timeline.moves_first)
    clocked = game.clocks is not None and any(reading is not None for reading in game.clocks.remaining)
    finish = FinalPosition(
        ending=game.ending,
        chance=chance,
        board=timeline.boards[-1],
        side=timeline.side,
        line=timeline.line(timeline.last),
        plies=timeline.last,
        timed=clocked and not berserk,
    )
    if tags := tag_finish(finish):
        return (NO_MOVE(), *tags[0].phrases), tags
    how = _ENDINGS.get(game.ending, RECORD_STOPS())
    account = ENDED(how=how, standing=standing(chance=chance))
    if berserk and game.ending == "flag":
        return (NO_MOVE(), account, BERSERK()), ()
    if game.ending == "flag_or_left":
        return (NO_MOVE(), account, EXPORT_CLOCKS()), ()
    return (NO_MOVE(), account), ()


def gradual_loss(timeline: Timeline, chances: list[float], *, with_span: bool = True) -> Phrase:
    # The ruling found the last position lost, though the engine's own score there may be just playable.
    playable = last_at_least(chances[:-1], PLAYABLE)
    if playable is None:
        return FROM_THE_START()
    first = timeline.boards[last_at_least(chances[:-1], LEVEL - 5) or 0].fullmove_number
    last = timeline.boards[playable + 1].fullmove_number
    span = BETWEEN(first=first, last=last) if last > first + 1 else AROUND(last=last)
    phase = phase_name(name=phase_after(timeline.boards[: playable + 1]).value)
    return OUTPLAYED(phase=phase, span=span) if with_span else OUTPLAYED_IN(phase=phase)


def win_or_draw(game: PlayedGame, slips: int) -> tuple[Phrase, ...]:
    result = DRAWN() if game.winner is None else WON()
    if slips == 0:
        return (CLEAN(result=result),)
    worth_a_look = (
        ONE_SLIP(),
        TWO_SLIPS(),
        THREE_SLIPS(),
    )
    return SENTENCE(words=result), worth_a_look[slips - 1]
