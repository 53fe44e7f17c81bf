"""The account of a game that has no decisive move."""

from engine.decisive import LEVEL, PLAYABLE, last_at_least
from engine.findings import Tag
from engine.game import PlayedGame
from engine.habits import tag_finish
from engine.pace import went_berserk
from engine.phases import phase_after
from engine.scene import Finish
from engine.timeline import Timeline
from engine.wording import standing

_ENDINGS = {
    "flag": "Your time ran out",
    "left": "You left the game or were disconnected",
    "resigned": "You resigned",
    "forfeit": "The game was forfeited",
}


def lost_by_the_ending(timeline: Timeline, game: PlayedGame, chance: float) -> tuple[str, tuple[Tag, ...]]:
    berserk = game.clocks is not None and went_berserk(game.clocks, moves_first=timeline.moves_first)
    clocked = game.clocks is not None and any(reading is not None for reading in game.clocks.remaining)
    finish = Finish(
        ending=game.ending,
        chance=chance,
        board=timeline.boards[-1],
        side=timeline.side,
        line=timeline.line(timeline.last),
        plies=timeline.last,
        timed=clocked and not berserk,
    )
    if tags := tag_finish(finish):
        return f"No move lost this game. {tags[0].sentence}", tags
    how = _ENDINGS.get(game.ending, "The record stops")
    account = f"No move lost this game. {how} in a position that was {standing(chance)}."
    if berserk and game.ending == "flag":
        account += " You had gone berserk, so this says nothing about your usual use of the clock."
    return account, ()


def outplayed(timeline: Timeline, chances: list[float]) -> str:
    playable = last_at_least(chances, PLAYABLE)
    if playable is None:
        return "No single move lost this game: the position was against you from the start."
    first = timeline.boards[last_at_least(chances, LEVEL - 5) or 0].fullmove_number
    last = timeline.boards[playable + 1].fullmove_number
    span = f"between moves {first} and {last}" if last > first + 1 else f"around move {last}"
    phase = phase_after(timeline.boards[: playable + 1])
    return f"No single move lost this game. You were outplayed gradually in the {phase}, {span}."


def not_lost(game: PlayedGame, slips: int) -> str:
    result = "This game was drawn" if game.winner is None else "You won this game"
    if slips == 0:
        return f"{result}, and the review found no large mistake of yours."
    moves = "One of your moves" if slips == 1 else f"{('Two', 'Three')[slips - 2]} of your moves"
    return f"{result}. {moves} gave away a lot, and {'is' if slips == 1 else 'are'} worth a second look."
