"""A club night as it stands: its boards with their results, its crosstable and its standings."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch
from django.utils.translation import gettext_lazy as _

from ratings import tie_breaks
from ratings.crosstable import ABSENT, Turn, score
from teaching.events.identity import mirrored
from teaching.events.standings import WHITES_POINTS
from teaching.models import ClubNight, NightBoard, NightEntry, Seat

TIE_BREAKS = {
    ClubNight.System.SWISS: (
        (_("Buchholz, less the weakest"), tie_breaks.buchholz_cut),
        (_("Buchholz"), tie_breaks.buchholz),
        (_("Sonneborn-Berger"), tie_breaks.sonneborn_berger),
    ),
    ClubNight.System.ROUND_ROBIN: (
        (_("Among the tied"), tie_breaks.direct_encounter),
        (_("Sonneborn-Berger"), tie_breaks.all_play_all_berger),
        (_("Wins"), tie_breaks.wins),
    ),
}
FORFEITS = {"1-0": "+-", "0-1": "-+"}


@dataclass(frozen=True)
class Board:
    row: NightBoard
    number: int
    result: str
    """1-0, 1/2-1/2 or 0-1; +- or -+ for a forfeit. Empty while there is none, and for a bye."""

    @property
    def written(self) -> str:
        return {"+-": "+ / −", "-+": "− / +"}.get(self.result) or self.result.replace("1/2", "½").replace(
            "-", "–"
        )

    @property
    def is_open(self) -> bool:
        return self.row.black_id is not None and not self.result

    @property
    def is_live(self) -> bool:
        return self.row.live is not None and self.row.live.stage == self.row.live.Stage.PLAYING


@dataclass(frozen=True)
class Place:
    rank: int
    entry: NightEntry
    points: float
    tie_breaks: tuple[float, ...]


class Table:
    def __init__(self, night: ClubNight) -> None:
        self.night, self.is_swiss = night, night.system == ClubNight.System.SWISS
        self.entries = {entry.pk: entry for entry in night.entries.select_related("student")}
        self.rounds: list[list[Board]] = []
        rows = night.boards.select_related("white__student", "black__student", "game", "live")
        for row in rows.prefetch_related(Prefetch("game__seat_rows", Seat.objects.all())):
            if row.round > len(self.rounds):
                self.rounds.append([])
            self.rounds[-1].append(Board(row, len(self.rounds[-1]) + 1, _result_of(row)))

    @property
    def last_round(self) -> list[Board]:
        return self.rounds[-1] if self.rounds else []

    @property
    def open_boards(self) -> list[Board]:
        return [board for boards in self.rounds for board in boards if board.is_open]

    @property
    def is_live(self) -> bool:
        return any(board.is_live for board in self.last_round)

    @property
    def tie_break_names(self) -> list[str]:
        return [str(name) for name, _rule in TIE_BREAKS[ClubNight.System(self.night.system)]]

    @cached_property
    def crosstable(self) -> dict[int, list[Turn]]:
        """A game under way is a game that has given no points yet."""
        table = {pk: [ABSENT] * len(self.rounds) for pk in self.entries}
        for at, boards in enumerate(self.rounds):
            for board in boards:
                white, black = board.row.white_id, board.row.black_id
                if black is None:
                    table[white][at] = Turn(float(self.is_swiss))
                elif board.result in FORFEITS.values():
                    won = board.result == "+-"
                    table[white][at], table[black][at] = Turn(float(won), black), Turn(float(not won), white)
                else:
                    own, other = (WHITES_POINTS.get(one, 0) for one in (board.result, mirrored(board.result)))
                    table[white][at], table[black][at] = Turn(own, black, True), Turn(other, white, False)
        return table

    @cached_property
    def standings(self) -> list[Place]:
        """Players whom no tie-break parts share a rank."""
        table, rules = self.crosstable, TIE_BREAKS[ClubNight.System(self.night.system)]
        keys = {pk: (score(table[pk]), *(rule(table, pk) for _name, rule in rules)) for pk in table}
        order = sorted(table, key=lambda pk: [-value for value in keys[pk]])
        ranked = [keys[pk] for pk in order]
        return [
            Place(ranked.index(keys[pk]) + 1, self.entries[pk], keys[pk][0], keys[pk][1:]) for pk in order
        ]


def is_reversed(row: NightBoard) -> bool:
    """Whether a correction has shown that the two played with the other colours."""
    return bool(
        row.game
        and row.black
        and row.black.student_id
        and row.game.seats[0].student_id == row.black.student_id
    )


def _result_of(row: NightBoard) -> str:
    if row.game is None or row.game.removed or row.game.result not in WHITES_POINTS:
        return ""
    result = mirrored(row.game.result) if is_reversed(row) else row.game.result
    return FORFEITS.get(result, result) if row.game.is_unplayed else result
