"""What the games of the latest sync or upload showed, by the focus's tests."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from coaching.cards.window import Window, games_on
from coaching.models import NewGames
from coaching.skills.positions import SlipPosition, positions_of
from coaching.skills.stored import is_judging, stored_games
from engine.skills.change import Score, score_of
from engine.skills.diagnosis import Example, example_at
from engine.skills.focus_tests import Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.models import Game, Import
from games.notation import board_at, steps
from games.store import lock_games_of

MOST_GAMES = 20
MOST_MISSES = 12


@dataclass(frozen=True)
class Finest:
    """Of some games' best moments, the one that fewest peers would match."""

    game: Game
    ply: int
    fen: str
    played: str
    share: float

    @property
    def url(self) -> str:
        return f"{self.game.get_absolute_url()}?ply={self.ply - 1}"

    @property
    def label(self) -> str:
        return steps(self.fen, [self.played])[0].label


@dataclass(frozen=True)
class Digest:
    called: str
    """What the focus's tests are called."""
    by_clock: bool
    score: Score
    waiting: int
    """New games that are still being looked at."""
    missed: list[Example]
    """The missed tests, the costliest first."""
    best: Finest | None

    @cached_property
    def misses(self) -> list[SlipPosition]:
        return positions_of(self.missed)

    @property
    def sentence(self) -> str:
        if not self.score.tests:
            return _("There were no %(called)s in them.") % {"called": self.called}
        figures = {"met": self.score.met, "tests": self.score.tests, "peers": round(self.score.peers_meet)}
        text = _("You met %(met)d of %(tests)d %(called)s; players like you meet %(peers)d.")
        return text % (figures | {"called": self.called})


@transaction.atomic
def note_new_games(player_id: int) -> None:
    """Record which games are the newest arrival. An import that is read in parts is one arrival."""
    lock_games_of(player_id)
    if (newest := Game.objects.filter(player_id=player_id).aggregate(id=Max("pk"))["id"]) is None:
        return
    row = NewGames.objects.get_or_create(player_id=player_id)[0]
    reading = Import.objects.filter(player_id=player_id, state=Import.State.READING).exists()
    if newest > row.up_to:
        if not row.arriving:
            row.after = row.up_to
        row.up_to, row.arriving = newest, True
    row.arriving &= reading
    row.save()


def digest_of(window: Window, focus: str) -> Digest:
    """The digest of the latest arrival.

    If nothing new came on the window's scale, it is of the newest games.
    """
    games = games_on(window.player_id, window.scale)
    after = NewGames.objects.filter(pk=window.player_id).values_list("after", flat=True).first() or 0
    new = games.filter(pk__gt=after)
    judging, stored = is_judging(window.player_id), stored_games(new[:MOST_GAMES])
    if not (stored.judged or stored.waiting):
        stored = stored_games(games[:MOST_GAMES])
    tests = Tests(focus, Peers(sample := Sample(stored.judged), shipped_table()))
    missed = sorted(np.flatnonzero(tests.missed), key=lambda move: -sample.lost[move])[:MOST_MISSES]
    return Digest(
        called=tests.kind.met,
        by_clock=tests.kind.by_clock,
        score=score_of(tests.totals),
        waiting=len(stored.waiting) if judging else 0,
        missed=[example_at(sample, int(move)) for move in missed],
        best=_finest([game.id for game in stored.judged]),
    )


class _Moment(msgspec.Struct):
    ply: int
    move: str
    share: float = 0.0


class _Moments(msgspec.Struct):
    """The little of a stored review that the digest needs."""

    best_moments: tuple[_Moment, ...] = ()


def _finest(game_ids: list[int]) -> Finest | None:
    reviews = Game.objects.filter(pk__in=game_ids, review__isnull=False).values_list("pk", "review__encoded")
    found = [
        (one, pk) for pk, text in reviews for one in msgspec.json.decode(text, type=_Moments).best_moments
    ]
    if not found:
        return None
    moment, pk = min(found, key=lambda pair: pair[0].share)
    if (game := Game.objects.filter(pk=pk).first()) is None:
        return None
    fen = board_at(game.record, moment.ply - 1).fen()
    return Finest(game, moment.ply, fen, moment.move, max(moment.share, 0.01))
