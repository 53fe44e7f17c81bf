"""Tie-breaks, with unplayed rounds treated as in FIDE's regulations of 2023 (C.07, article 16)."""

from collections.abc import Sequence

from ratings.crosstable import Crosstable, Turn, score


def buchholz(table: Crosstable, player: int) -> float:
    return sum(_opposition(table, player))


def buchholz_cut(table: Crosstable, player: int) -> float:
    """Buchholz less the weakest opponent, or less a round that the player chose not to play."""
    met = _opposition(table, player)
    chosen = [points for points, turn in zip(met, table[player], strict=True) if _is_given_up(turn)]
    return sum(met) - min(chosen or met, default=0)


def sonneborn_berger(table: Crosstable, player: int) -> float:
    return sum(
        points * turn.points for points, turn in zip(_opposition(table, player), table[player], strict=True)
    )


def all_play_all_berger(table: Crosstable, player: int) -> float:
    """In a round robin a forfeit is a game like any other, and a rest is nothing."""
    return sum(score(table[turn.opponent]) * turn.points for turn in table[player] if turn.opponent)


def direct_encounter(table: Crosstable, player: int) -> float:
    """Points against those on the same score. It is 0 unless they have all met."""
    tied = {one for one in table if score(table[one]) == score(table[player])}
    if not all(tied - {one} <= {turn.opponent for turn in table[one]} for one in tied):
        return 0
    return sum(turn.points for turn in table[player] if turn.opponent in tied)


def wins(table: Crosstable, player: int) -> float:
    return sum(turn.points == 1 for turn in table[player])


def _opposition(table: Crosstable, player: int) -> list[float]:
    """Each round's opponent's score. An unplayed round is one against someone with the player's own."""
    return [
        _adjusted(table[turn.opponent]) if turn.opponent and turn.white is not None else score(table[player])
        for turn in table[player]
    ]


def _adjusted(turns: Sequence[Turn]) -> float:
    """The rounds after a player has withdrawn count as draws, so that their opponents do not suffer."""
    available = max((at + 1 for at, turn in enumerate(turns) if not _is_given_up(turn)), default=0)
    return sum(0.5 if turn.absent and at >= available else turn.points for at, turn in enumerate(turns))


def _is_given_up(turn: Turn) -> bool:
    return turn.absent or (turn.opponent is not None and turn.white is None and not turn.points)
