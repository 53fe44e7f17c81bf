"""Do the findings in a player's earlier games hold in their later ones, and do typical players get none?"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.skills.accounts import STRETCH, Account
from engine.skills.diagnosis import FEWEST_GAMES, Skill, Verdict, diagnose
from engine.skills.fitting import fit_table
from engine.skills.measures import MEASURES
from engine.skills.peers import PeerTable

FOLDS = 8
TYPICAL_PLAYERS = 3000


@dataclass(frozen=True)
class Trial:
    """One account, judged by a table that was fitted without its owner."""

    account: Account
    earlier: dict[str, Skill]
    later: dict[str, Skill]

    @property
    def findings(self) -> list[Skill]:
        return [skill for skill in self.earlier.values() if skill.verdict != Verdict.TYPICAL]

    def holds(self, finding: Skill) -> bool:
        """A measure that the later games do not allow counts against the finding."""
        later = self.later.get(finding.measure.key)
        return later is not None and later.raw.effect * finding.effect > 0


def held_out_trials(accounts: Sequence[Account]) -> list[Trial]:
    people = list(dict.fromkeys(one.person for one in sorted(accounts, key=lambda one: one.is_timed)))
    trials = []
    for fold in range(FOLDS):
        held_out = people[fold::FOLDS]
        table = fit_table([one.games for one in accounts if one.person not in held_out])
        for one in accounts:
            if one.person in held_out:
                later, earlier = (
                    {skill.measure.key: skill for skill in diagnose(half, table)}
                    for half in (one.games[:STRETCH], one.games[STRETCH:])
                )
                trials.append(Trial(one, earlier, later))
    return sorted(trials, key=lambda trial: trial.account.name)


def false_findings(accounts: Sequence[Account], table: PeerTable) -> float:
    """The part of typical players who get a finding. Each is real games drawn from all these accounts."""
    chance, games = random.Random(0), [game for one in accounts for game in one.games]
    players = (diagnose(chance.choices(games, k=STRETCH), table) for _ in range(TYPICAL_PLAYERS))
    return (
        sum(any(skill.verdict != Verdict.TYPICAL for skill in skills) for skills in players) / TYPICAL_PLAYERS
    )


def summary(label: str, trials: Sequence[Trial]) -> None:
    counts = np.array([(len(one.findings), sum(map(one.holds, one.findings))) for one in trials])
    draws = counts[np.random.default_rng(0).integers(len(counts), size=(2000, len(counts)))].sum(1)
    low, high = np.percentile(draws[:, 1] / np.maximum(draws[:, 0], 1), [2.5, 97.5])
    weak = sum(any(skill.verdict == Verdict.WEAKNESS for skill in one.findings) for one in trials)
    found, held = counts.sum(0)
    print(
        f"| {label} | {len(trials)} | {np.count_nonzero(counts[:, 0])} | {weak} "
        f"| {held} of {found}: {held / max(found, 1):.0%} ({low:.0%} to {high:.0%}) |"
    )


def run(accounts: Sequence[Account]) -> None:
    accounts = [one for one in accounts if one.is_long]
    trials, table = held_out_trials(accounts), fit_table([one.games for one in accounts])
    print(
        "\n| accounts | n | with a finding | with a weakness | findings that point the same way later (95%) |"
    )
    summary("All", trials)
    for label, timed in (("With clocks", True), ("Without", False)):
        if group := [one for one in trials if one.account.is_timed == timed]:
            summary(label, group)
            print(f"  false findings: {false_findings([one.account for one in group], table):.1%}")
    given = Counter((skill.measure.key, skill.verdict) for one in trials for skill in one.findings)
    print(
        "The commonest findings:",
        [(key, verdict.value, count) for (key, verdict), count in given.most_common(3)],
    )
    print(
        "\n| measure | accounts | spread | correlation, earlier with later | weaknesses | strengths | held |"
    )
    for key in (measure.key for measure in MEASURES):
        both = [(one.earlier.get(key), one.later.get(key)) for one in trials]
        effects = [
            (a.raw.effect, b.raw.effect) for a, b in both if a and b and min(a.games, b.games) >= FEWEST_GAMES
        ]
        held = sum(one.holds(skill) for one in trials for skill in one.findings if skill.measure.key == key)
        correlation = np.corrcoef(np.array(effects).T)[0, 1] if len(effects) > 2 else np.nan
        print(
            f"| {key} | {len(effects)} | {table.populations[key].spread:.2f} | {correlation:.2f} "
            f"| {given[key, Verdict.WEAKNESS]} | {given[key, Verdict.STRENGTH]} | {held} |"
        )
