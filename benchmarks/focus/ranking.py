"""Does the focus cover a player's later losses? python -m benchmarks.focus.ranking ARCHIVE... [--write]

Each archive is one player. By name, every second person tunes the ranking and the others are held out.
The later half of a player's newest games is scored against what was chosen from the games before it.
`--write` stores the tuned ranking in coaching/cards/usual_shares.json.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from statistics import fmean

from benchmarks.backtest import WINDOWS, gap, shares_of
from benchmarks.skills.accounts import loss_facts, parser_for
from coaching.cards.card import MIN_POSITIONS_TO_LEAD, priced
from coaching.cards.game_facts import GameFacts
from coaching.cards.habit_counts import HabitCounts, count_habits
from coaching.cards.ranking import TABLE, UsualShares, suggested_focus
from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION
from engine.habits.routines import CHECKING, habits_of

WEIGHTS = (0, 5, 10, 20, 40, 80, 160)


@dataclass(frozen=True)
class Trial:
    """One player's window, in which some card could lead."""

    earlier: list[GameFacts]
    later: list[GameFacts]

    @cached_property
    def counts(self) -> HabitCounts:
        return count_habits(self.earlier, {})

    def covered(self, focus: str) -> float:
        """The percentage of the later losses' credit that went to the focus."""
        later = shares_of(self.later)
        return 100 * sum(later.get(habit, 0) for habit in habits_of(focus))

    def top_card(self) -> str:
        lead = priced(self.counts, DEFAULT_FIXABLE_FRACTION).lead
        return lead.habit.key if lead else ""

    def focus(self, usual: UsualShares) -> str:
        cards = priced(self.counts, DEFAULT_FIXABLE_FRACTION).numbered
        can_lead = [card.habit.key for card in cards if card.positions >= MIN_POSITIONS_TO_LEAD]
        return suggested_focus(self.counts, can_lead, usual)

    def shrunk(self, usual: UsualShares) -> str:
        return max(self.counts.counts, key=usual.shrunk).habit

    def average(self, usual: UsualShares) -> str:
        return max(shares_of(self.earlier), key=lambda habit: usual.shares.get(habit, 0))


def trials_of(accounts: Sequence[list[GameFacts]], window: int) -> list[Trial]:
    trials = (Trial(games[(half := len(games) // 2) :][:window], games[:half]) for games in accounts)
    return [one for one in trials if one.top_card() and any(game.is_reviewed_loss for game in one.later)]


def tuned(accounts: Sequence[list[GameFacts]]) -> UsualShares:
    """The weight is the one that does best when each account is set against the others' shares."""

    def usual_of(some: Sequence[list[GameFacts]], weight: float) -> UsualShares:
        shares = [shares_of(games) for games in some]
        habits = sorted({habit for own in shares for habit in own})
        means = {habit: round(fmean(own[habit] for own in shares if habit in own), 4) for habit in habits}
        return UsualShares(means, weight)

    def score(weight: float) -> float:
        return fmean(
            trial.covered(trial.shrunk(usual))
            for own in accounts
            if (usual := usual_of([other for other in accounts if other is not own], weight))
            for window in WINDOWS
            for trial in trials_of([own], window)
        )

    scores = {weight: score(weight) for weight in WEIGHTS}
    print("Tuning, by weight:", ", ".join(f"{weight}: {one:.1f}" for weight, one in scores.items()))
    return usual_of(accounts, max(scores, key=scores.__getitem__))


def report(accounts: Sequence[list[GameFacts]], usual: UsualShares) -> None:
    ways: dict[str, Callable[[Trial], str]] = {
        "focus": lambda trial: trial.focus(usual),
        "largest card": Trial.top_card,
        "check threats first": lambda _: CHECKING.key,
        "shrunk habit": lambda trial: trial.shrunk(usual),
        "average player's habit": lambda trial: trial.average(usual),
    }
    gaps = (
        ("focus", "largest card"),
        ("focus", "check threats first"),
        ("shrunk habit", "average player's habit"),
    )
    print("| games | n | routine |", " | ".join([*ways, *map(" less ".join, gaps)]), "|")
    for window in WINDOWS:
        trials = trials_of(accounts, window)
        covered = {name: [one.covered(way(one)) for one in trials] for name, way in ways.items()}
        cells = [f"{fmean(one):.1f}" for one in covered.values()] + [
            gap(covered[a], covered[b]) for a, b in gaps
        ]
        routine = sum(one.focus(usual) == CHECKING.key for one in trials)
        print(f"| {window} | {len(trials)} | {routine} | {' | '.join(cells)} |")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    names = {path: path.name.partition(".")[0] for path in sorted(options.archives)}
    person = {path: dict(options.same).get(name, name) for path, name in names.items()}
    tuning = set(sorted(set(person.values()))[::2])
    accounts = {path: loss_facts(path, options.work, options.workers) for path in names}
    usual = tuned([games for path, games in accounts.items() if person[path] in tuning])
    if options.write:
        TABLE.write_text(json.dumps(asdict(usual), indent=1) + "\n", encoding="utf-8")
    for title, tunes in (("Tuning", True), ("Held out", False)):
        print(f"\n{title}: percent of later losses covered")
        report([games for path, games in accounts.items() if (person[path] in tuning) == tunes], usual)


if __name__ == "__main__":
    main()
