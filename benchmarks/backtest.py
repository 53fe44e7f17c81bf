"""Do a player's earlier losses predict their later ones? python -m benchmarks.backtest ARCHIVE...

Each archive is one player. Their newest losses on the scale that they play most are cut into an earlier and a
later half. The other players' earlier halves stand for the average player.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, quantiles

from coaching.cards.game_facts import GameFacts
from coaching.cards.worth import split_credit
from coaching.terminal.bulk_review import read_archive, reviewed_facts
from coaching.terminal.parallel import cores
from engine.habits import HABITS
from games.perspective import Outcome
from games.scales import count_scales, most_played_first

Shares = dict[str, float]


@dataclass(frozen=True)
class Player:
    name: str
    earlier: Shares
    later: Shares
    average: Shares
    """Of the others; for clock habits, of the others who can have them, and none if this player cannot."""

    @property
    def blend(self) -> Shares:
        return {key: (self.earlier[key] + self.average[key]) / 2 for key in self.earlier}


def shares_of(losses: Sequence[GameFacts]) -> Shares:
    """Clock habits are left out where there are no clocks, so that having clocks is no forecast."""
    credit = split_credit(loss.decided_by for loss in losses)
    clocked = any(loss.has_clocks for loss in losses)
    return {one.key: credit.get(one.key, 0) / len(losses) for one in HABITS if clocked or not one.needs_clock}


def error(forecast: Shares, later: Shares) -> float:
    """The mean miss for a habit, in points of share."""
    return 100 * fmean(abs(share - later.get(key, 0)) for key, share in forecast.items())


def top_share(forecast: Shares, later: Shares) -> float:
    """The percentage of later losses that went to the habit that the forecast put first."""
    return 100 * later.get(max(forecast, key=forecast.__getitem__), 0)


def newest_losses(path: Path, count: int, checkpoint: Path, workers: int) -> list[GameFacts]:
    archive = read_archive(path)
    scale = most_played_first(count_scales(game.scale for game in archive))[0]
    losses = [game for game in archive if game.scale == scale and game.outcome == Outcome.LOSS]
    return reviewed_facts(losses[:count], checkpoint, workers)


def compare(name: str, measure: Callable[[Shares, Shares], float], players: Sequence[Player]) -> None:
    own, average, blend = (
        [measure(getattr(one, forecast), one.later) for one in players]
        for forecast in ("earlier", "average", "blend")
    )
    gaps = [mine - theirs for mine, theirs in zip(own, average, strict=True)]
    chance = random.Random(0)
    cuts = quantiles((fmean(chance.choices(gaps, k=len(gaps))) for _ in range(10_000)), n=40)
    print(f"{name}: own {fmean(own):.1f}, average player {fmean(average):.1f}, blend {fmean(blend):.1f}")
    print(f"  own less average {fmean(gaps):+.1f} (95%: {cuts[0]:+.1f} to {cuts[-1]:+.1f})")
    print(f"  own is lower for {sum(gap < 0 for gap in gaps)} of {len(gaps)} players")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--losses", type=int, default=60, help="in each half")
    parser.add_argument("--checkpoint", type=Path, default=Path("survey.jsonl"))
    parser.add_argument("--workers", type=int, default=cores())
    options = parser.parse_args()
    halves = {}
    for path in options.archives:
        losses = newest_losses(path, 2 * options.losses, options.checkpoint, options.workers)
        halves[path.name] = shares_of(losses[len(losses) // 2 :]), shares_of(losses[: len(losses) // 2])
    players = []
    for name, (earlier, later) in halves.items():
        others = [shares for other, (shares, _) in halves.items() if other != name]
        average = {key: fmean([one[key] for one in others if key in one] or [0]) for key in earlier}
        players.append(Player(name, earlier, later, average))
        print(f"{name}: own {error(earlier, later):.1f}, average player {error(average, later):.1f}")
    compare("Mean miss in points of share", error, players)
    compare("Later share of the habit put first", top_share, players)
    even = fmean(error(dict.fromkeys(one.earlier, fmean(one.earlier.values())), one.later) for one in players)
    print(f"Mean miss of equal shares for all habits: {even:.1f}")


if __name__ == "__main__":
    main()
