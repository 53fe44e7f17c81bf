"""What z is good for: predicting other games, telling players apart, and not telling their rating."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict

from benchmarks.moves.matching import bands, cell
from benchmarks.moves.panels import ARCHIVES, EVERYONE, REGULARS
from engine.moves.bitboards import Flags, Floats
from engine.moves.decisions import Decisions, scorable
from engine.moves.model import MoveModel
from engine.moves.scoring import marks
from engine.moves.training.corpus import Corpus
from engine.moves.training.panels import by_player
from engine.style.embedding import ENOUGH_DECISIONS, Choices, Leaning, similarity, styled
from engine.style.traits import TRAITS, Count, Tendency, count_traits

SPLITS = 10
FEWEST_PLAYERS = 3
MIDDLEGAME_PLY = 30


@dataclass(frozen=True)
class Sample:
    rows: Decisions
    choices: Choices
    counts: dict[tuple[int, int], list[dict[str, Count]]]
    """The counts by player and game, past the opening; a game that two batches share has two parts."""

    def vectors(self, model: MoveModel, which: Flags) -> Floats:
        players = (own[which[own]] for own in by_player(self.rows))
        return np.array([Leaning.of(self.choices[own], model.weights).vector for own in players])

    def halves(self, seed: int) -> Flags:
        """Each player's games, dealt at random into two."""
        random, first = np.random.default_rng(seed), np.zeros(len(self.rows), bool)
        for own in by_player(self.rows):
            games = np.unique(self.rows["game"][own], return_inverse=True)[1]
            first[own] = random.permutation(games.max() + 1)[games] % 2 == 0
        return first


def run(corpus: Corpus, model: MoveModel) -> None:
    regulars, everyone = (_sample(model, panel.draw(corpus)) for panel in (REGULARS, EVERYONE))
    _prediction(model, regulars)
    past_opening = scorable(regulars.rows)
    _identification(model, regulars, "with the opening", np.ones_like(past_opening))
    _identification(model, regulars, "without the first 10 plies", past_opening)
    _identification(
        model, regulars, f"without the first {MIDDLEGAME_PLY}", regulars.rows["ply"] > MIDDLEGAME_PLY
    )
    _probes(model, regulars, "regulars")
    _probes(model, everyone, f"everyone with {ENOUGH_DECISIONS} decisions")
    _trait_bias(everyone)
    _trait_agreement(regulars)
    if len(archive := ARCHIVES.draw(corpus)):
        _trait_agreement(_sample(model, archive))


def _sample(model: MoveModel, rows: Decisions) -> Sample:
    parts = []
    counts: dict[tuple[int, int], list[dict[str, Count]]] = {}
    for batch in model.in_batches(rows):
        parts.append(Choices.of(batch))
        keys, game = np.unique(batch.rows[["player", "game"]], return_inverse=True)
        spans = [np.flatnonzero((game == number) & scorable(batch.rows)) for number in range(len(keys))]
        for key, found in zip(keys.tolist(), count_traits(batch, spans), strict=True):
            counts.setdefault(key, []).append(found)
    return Sample(rows, Choices.joined(parts), counts)


def _prediction(model: MoveModel, sample: Sample) -> None:
    rows, choices, first, scored = sample.rows, sample.choices, sample.halves(0), scorable(sample.rows)
    logs = choices.logs.copy()
    for half in (first, ~first):
        for own, vector in zip(by_player(rows), sample.vectors(model, scored & ~half), strict=True):
            logs[own[half[own]]] = styled(choices[own[half[own]]], model.weights, vector)
    base, with_style = (_marks(each, choices) for each in (choices.logs, logs))
    print("\n| players | n | decisions | base top-1 | + z | gain | base NLL | + z | gain |")
    for label, band in bands(rows).items():
        if len(np.unique(rows["player"][own := band & scored])) >= FEWEST_PLAYERS:
            cells = [
                cell(values[own, at], rows["player"][own], digits)
                for at in (0, 1)
                for values, digits in ((base, 3), (with_style, 3), ((with_style - base) * [1, -1], 4))
            ]
            print(
                f"| {label} | {len(np.unique(rows['player'][own]))} | {own.sum():,} | {' | '.join(cells)} |"
            )


def _marks(logs: Floats, choices: Choices) -> Floats:
    """The last column is many moves together, so it is never the likeliest move."""
    found = marks(logs, choices.chosen)
    return np.column_stack([logs[:, :-1].argmax(1) == choices.chosen, found[:, 1] - choices.within])


def _identification(model: MoveModel, sample: Sample, label: str, which: Flags) -> None:
    ranks = []
    for seed in range(SPLITS):
        first = sample.halves(seed)
        cosines = similarity(sample.vectors(model, which & first), sample.vectors(model, which & ~first))
        ranks += [(each > each.diagonal()[:, None]).sum(1) for each in (cosines, cosines.T)]
    players = len(ranks[0])
    top, five = ((np.array(ranks) < most).mean(0) for most in (1, 5))
    print(
        f"Re-identification {label}: {players} players, {which.sum() / players / 2:.0f} decisions a half, "
        f"top-1 {cell(top, np.arange(players))} ({top.mean() * players:.1f} times chance), "
        f"top-5 {five.mean():.3f}"
    )


def _probes(model: MoveModel, sample: Sample, label: str) -> None:
    scored = scorable(sample.rows)
    enough = np.array([scored[own].sum() >= ENOUGH_DECISIONS for own in by_player(sample.rows)])
    ratings = np.array([sample.rows["rating"][own].mean() for own in by_player(sample.rows)])[enough]
    vectors, folds = sample.vectors(model, scored)[enough], KFold(10, shuffle=True, random_state=0)
    probes = {
        "ridge": RidgeCV(np.logspace(-3, 4, 15)),
        "random forest": RandomForestRegressor(100, min_samples_leaf=3, max_features=0.3, random_state=0),
    }
    print(f"Rating from z, {label}: {len(ratings)} players, {ratings.min():.0f} to {ratings.max():.0f}")
    draws = np.random.default_rng(0).integers(len(ratings), size=(300, len(ratings)))
    for name, probe in probes.items():
        guessed = cross_val_predict(probe, vectors, ratings, cv=folds)
        low, high = np.percentile([r2_score(ratings[draw], guessed[draw]) for draw in draws], [2.5, 97.5])
        print(f"  {name}: R² {r2_score(ratings, guessed):.3f} ({low:.3f} to {high:.3f})")


def _trait_bias(everyone: Sample) -> None:
    print("\nEach trait over all held-out players, where an unbiased model would give 0:")
    parts = [part for game in everyone.counts.values() for part in game]
    for trait in TRAITS:
        found = _tendency(parts, trait.key)
        print(f"  {trait.key}: {found.difference:+.1%} ±{1.96 * found.error / found.expected:.1%}")


def _trait_agreement(regulars: Sample) -> None:
    agree = []
    for player in np.unique(regulars.rows["player"]).tolist():
        games = [game for (owner, _), game in regulars.counts.items() if owner == player]
        halves = [[part for game in games[start::2] for part in game] for start in (0, 1)]
        for one, other in (halves, halves[::-1]):
            pairs = ((_tendency(one, trait.key), _tendency(other, trait.key)) for trait in TRAITS)
            agree += [first.difference * second.difference > 0 for first, second in pairs if first.is_clear]
    players = len(np.unique(regulars.rows["player"]))
    print(
        f"{players} players, {len(regulars.counts) / players / 2:.0f} games a half: of {len(agree)} traits "
        f"that are clear in one half, {sum(agree)} point the same way in the other."
    )


def _tendency(games: Sequence[dict[str, Count]], key: str) -> Tendency:
    return Tendency.over([game[key] for game in games])
