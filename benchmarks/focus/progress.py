"""How soon is progress seen? python -m benchmarks.focus.progress ANALYSED.pgn [--players N]

The file's games have an eval on every move. A player is simulated by drawing from their own games: some
before work begins, then more with the misses as they were, or with each spared by a coin. The verdict is
read after every five games. A third of the players are held out.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.review.losses import FIRST_POSITION, is_held_out
from coaching.reviews.played_game import played_game
from coaching.terminal.archive import OwnGame
from coaching.terminal.skills import skill_games
from engine.chances import MATE, win_chance
from engine.skills.change import Change, change_between
from engine.skills.focus_tests import KINDS, UNCLEAR, Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from engine.skills.totals import Totals
from games.pgn import read_games
from games.record import GameRecord

FEWEST_GAMES, MOST_GAMES = 30, 60
LOOKS = range(10, 151, 5)
RUNS = 8
FOCUSES = ("checking", "threat_response", "missed_tactic", "conversion", "endgame_technique")


def players_in(path: Path, most: int) -> dict[str, Peers]:
    games = defaultdict[str, list[OwnGame]](list)
    for place, record in enumerate(read_games(path)):
        if isinstance(record, GameRecord) and not record.start_fen and record.result != "*":
            games[record.white].append(OwnGame(place, record, True))
            games[record.black].append(OwnGame(place, record, False))
    chosen = [name for name in sorted(games) if len(games[name]) >= FEWEST_GAMES]
    return {name: _judged(games[name][:MOST_GAMES]) for name in chosen[:: max(len(chosen) // most, 1)][:most]}


def _judged(games: Sequence[OwnGame]) -> Peers:
    chances = []
    for game in games:
        sign, played = 1 if game.as_white else -1, played_game(game.record)
        known = [None if cp is None else win_chance(sign * cp) for cp in (FIRST_POSITION, *played.hints)]
        if played.ending == "mate":
            known[-1] = win_chance(MATE if played.winner == game.as_white else -MATE)
        chances.append(known + [None] * (len(played.moves) + 1 - len(known)))
    return Peers(Sample(skill_games(games, chances)), shipped_table())


def first_better(totals: Totals, before: int, kept: float, chance: np.random.Generator) -> float:
    """The games after which the verdict first is "better", or infinity. `kept` is the part of misses left."""
    drawn = chance.integers(len(totals.chances), size=before + LOOKS[-1])
    missed, places = totals.observed[drawn].astype(int), np.arange(len(drawn))
    missed[before:] = chance.binomial(missed[before:], kept)
    run = Totals(totals.chances[drawn], missed.astype(float), totals.expected[drawn])
    seen = (
        look
        for look in LOOKS
        if change_between(run, places < before, (places >= before) & (places < before + look))
        == Change.BETTER
    )
    return next(seen, np.inf)


def print_constants(players: Sequence[Peers]) -> None:
    print("| focus | tests a game | missed | peers miss | part made its way | clearly met |")
    for focus, kind in KINDS.items():
        sums = np.zeros(7)
        for peers in players:
            tests, moves = Tests(focus, peers), peers.sample
            asked = moves.in_doubt & kind.asks(moves, peers.slip)
            counts = tests.met | tests.missed, tests.missed, tests.peers_miss, asked & moves.slip
            sums = sums + np.array(
                [
                    len(moves.games),
                    *map(np.sum, (*counts, asked & (moves.lost < UNCLEAR), asked & ~moves.slip)),
                ]
            )
        games, count, missed, expected, slips, met, sound = sums
        if count:
            parts = missed / count, expected / count, missed / slips, met / sound
            print(f"| {focus} | {count / games:.1f} |", " | ".join(f"{part:.2f}" for part in parts), "|")


def print_simulation(players: Sequence[Peers]) -> None:
    print("| focus | games before | false better, at any look | halved: median games | seen by 50 | by 150 |")
    chance = np.random.default_rng(0)
    for focus in FOCUSES:
        totals = [Tests(focus, peers).totals for peers in players]
        for before in (50, 150):
            same, halved = (
                np.array([first_better(one, before, kept, chance) for one in totals for _ in range(RUNS)])
                for kept in (1, 0.5)
            )
            soon = f"{np.median(halved):g} | {(halved <= 50).mean():.0%} | {np.isfinite(halved).mean():.0%}"
            print(f"| {focus} | {before} | {np.isfinite(same).mean():.1%} | {soon} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("analysed", type=Path)
    parser.add_argument("--players", type=int, default=90)
    options = parser.parse_args()
    players = players_in(options.analysed, options.players)
    for title, held_out in (("Tuning", False), ("Held out", True)):
        some = [peers for name, peers in players.items() if is_held_out(name) == held_out]
        print(f"\n{title}: {len(some)} players, {sum(len(one.sample.games) for one in some)} games")
        print_constants(some)
        if held_out:
            print_simulation(some)


if __name__ == "__main__":
    main()
