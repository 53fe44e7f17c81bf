"""The account of a game that has no decisive move."""

from engine.chances import LEVEL, PLAYABLE
from engine.game import PlayedGame
from engine.habits import tag_finish
from engine.habits.evidence import FinalPosition
from engine.habits.tag import Tag
from engine.pace import went_berserk
from engine.phases import phase_after
from engine.review.decisive import last_at_least
from engine.review.timeline import Timeline
from engine.wording import standing
from translations import _
from translations.terms import term

_ENDINGS = {
    "flag": _("Your time ran out"),
    "left": _("You left the game or were disconnected"),
    "resigned": _("You resigned"),
    "forfeit": _("The game was forfeited"),
}


def lost_by_the_ending(timeline: Timeline, game: PlayedGame, chance: float) -> tuple[str, tuple[Tag, ...]]:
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
        return _("No move lost this game. {sentence}").format(sentence=tags[0].sentence), tags
    how = _ENDINGS.get(game.ending, _("The record stops"))
    account = _("No move lost this game. {how} in a position that was {standing}.").format(
        how=how, standing=standing(chance)
    )
    if berserk and game.ending == "flag":
        account += " " + _("You had gone berserk, so this says nothing about your usual use of the clock.")
    return account, ()


def outplayed(timeline: Timeline, chances: list[float]) -> str:
    playable = last_at_least(chances, PLAYABLE)
    if playable is None:
        return _("No single move lost this game: the position was against you from the start.")
    first = timeline.boards[last_at_least(chances, LEVEL - 5) or 0].fullmove_number
    last = timeline.boards[playable + 1].fullmove_number
    span = (
        _("between moves {first} and {last}").format(first=first, last=last)
        if last > first + 1
        else _("around move {last}").format(last=last)
    )
    phase = term(phase_after(timeline.boards[: playable + 1]))
    return _("No single move lost this game. You were outplayed gradually in the {phase}, {span}.").format(
        phase=phase, span=span
    )


def not_lost(game: PlayedGame, slips: int) -> str:
    result = _("This game was drawn") if game.winner is None else _("You won this game")
    if slips == 0:
        return _("{result}, and the review found no large mistake of yours.").format(result=result)
    worth_a_look = (
        _("One of your moves gave away a lot, and is worth a second look."),
        _("Two of your moves gave away a lot, and are worth a second look."),
        _("Three of your moves gave away a lot, and are worth a second look."),
    )
    return f"{result}. {worth_a_look[slips - 1]}"
