"""Do a player's earlier losses predict their later ones? python -m benchmarks.backtest ARCHIVE...

Each archive is one player. The later half of their newest games is forecast from windows of the games before
it. The other players' earlier halves stand for the average player.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, quantiles

from benchmarks.skills.accounts import STRETCH, Account, accounts_of, parser_for
from coaching.cards.game_facts import GameFacts
from coaching.cards.worth import MIN_REVIEWED_LOSSES, split_credit
from engine.habits import HABITS

WINDOWS = (25, 50, 100, STRETCH)
POWERS = [step / 10 for step in range(13)]
"""How far a habit's share follows its part of the slips. The one that suits the other players is used."""
PRIOR_SLIPS = 100

Shares = dict[str, float]


@dataclass(frozen=True)
class Player:
    person: str
    earlier: Shares
    later: Shares
    average: Shares
    """The others' shares. A clock habit's is of those who have clocks, and none if this player has not."""
    leaning: Shares
    """Each habit's part of the player's slips, over its part of the others'."""

    def by_skills(self, power: float) -> Shares:
        tilted = {key: share * self.leaning.get(key, 1) ** power for key, share in self.average.items()}
        return {
            key: share * sum(self.average.values()) / sum(tilted.values()) for key, share in tilted.items()
        }


def blend(one: Shares, other: Shares) -> Shares:
    return {key: (one[key] + other[key]) / 2 for key in one}


def shares_of(games: Sequence[GameFacts]) -> Shares:
    """Clock habits are left out where there are no clocks, so that having clocks is no forecast."""
    losses = [game for game in games if game.is_reviewed_loss]
    credit = split_credit(loss.decided_by for loss in losses)
    clocked = any(loss.has_clocks for loss in losses)
    return {one.key: credit.get(one.key, 0) / len(losses) for one in HABITS if clocked or not one.needs_clock}


def slips_of(games: Sequence[GameFacts]) -> tuple[Shares, float]:
    """Each habit's slips, and the number of all slips."""
    slips: Shares = {}
    for game in games:
        for key, count in (game.slips or {}).items():
            slips[key] = slips.get(key, 0) + count.slips
    # These two kinds divide all slips between them.
    return slips, slips.get("hanging_piece", 0) + slips.get("allowed_tactic", 0)


def error(forecast: Shares, later: Shares) -> float:
    """The mean miss for a habit, in points of share."""
    return 100 * fmean(abs(share - later.get(key, 0)) for key, share in forecast.items())


def top_share(forecast: Shares, later: Shares) -> float:
    """The percentage of later losses that went to the habit that the forecast put first."""
    return 100 * later.get(max(forecast, key=forecast.__getitem__), 0)


def players_of(accounts: Sequence[Account], window: int) -> list[Player]:
    halves = [(one.person, one.facts[(half := len(one.facts) // 2) :], one.facts[:half]) for one in accounts]
    halves = [one for one in halves if min(map(_losses, one[1:])) >= MIN_REVIEWED_LOSSES]
    whole = [(person, shares_of(earlier), *slips_of(earlier)) for person, earlier, _ in halves]
    players = []
    for person, earlier, later in halves:
        if _losses(earlier[:window]) < MIN_REVIEWED_LOSSES:
            continue
        own, (slips, total) = shares_of(earlier[:window]), slips_of(earlier[:window])
        others = [one[1:] for one in whole if one[0] != person]
        average = {key: fmean([shares[key] for shares, *_ in others if key in shares] or [0]) for key in own}
        usual = {
            key: fmean([theirs[key] / all_ for _, theirs, all_ in others if key in theirs] or [0])
            for key in slips
        }
        leaning = {
            key: (slips[key] / usual[key] + PRIOR_SLIPS) / (total + PRIOR_SLIPS)
            for key in slips
            if usual[key]
        }
        players.append(Player(person, own, shares_of(later), average, leaning))
    return players


def forecasts_of(player: Player, everyone: Sequence[Player]) -> dict[str, Shares]:
    others = [one for one in everyone if one.person != player.person]
    power = min(POWERS, key=lambda power: math.fsum(error(one.by_skills(power), one.later) for one in others))
    return {
        "average": player.average,
        "own cards": player.earlier,
        "cards and average": blend(player.earlier, player.average),
        "skills": player.by_skills(power),
        "cards and skills": blend(player.earlier, player.by_skills(power)),
    }


def row(measure: Callable[[Shares, Shares], float], players: Sequence[Player]) -> str:
    """The average player's figure, then each forecast's gap from it with a 95% interval."""
    forecasts = [forecasts_of(one, players) for one in players]
    scores = {
        name: [measure(own[name], one.later) for own, one in zip(forecasts, players, strict=True)]
        for name in forecasts[0]
    }
    average = scores.pop("average")
    return (
        f"{len(players)} | {fmean(average):.2f} | {' | '.join(gap(own, average) for own in scores.values())}"
    )


def gap(ones: Sequence[float], others: Sequence[float]) -> str:
    """The mean difference of paired figures, with a 95% interval."""
    gaps, chance = [one - other for one, other in zip(ones, others, strict=True)], random.Random(0)
    cuts = quantiles((fmean(chance.choices(gaps, k=len(gaps))) for _ in range(4000)), n=40)
    return f"{fmean(gaps):+.2f} ({cuts[0]:+.2f} to {cuts[-1]:+.2f})"


def _losses(games: Sequence[GameFacts]) -> int:
    return sum(game.is_reviewed_loss for game in games)


def main() -> None:
    accounts = accounts_of(parser_for(__doc__).parse_args())
    for title, measure in (
        ("Mean miss in points of share", error),
        ("Later share of the habit put first", top_share),
    ):
        print(f"\n{title}\n| games | n | average | cards | cards and average | skills | cards and skills |")
        for window in WINDOWS:
            print(f"| {window} | {row(measure, players_of(accounts, window))} |")


if __name__ == "__main__":
    main()
