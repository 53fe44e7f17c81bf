"""What the skills add to the site's reviews, and how the light scan's slips compare with the site's."""

import resource
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.skills.accounts import Account, newest_games
from coaching.reviews.played_game import played_game, usual_effort
from coaching.terminal.archive import OwnGame
from coaching.terminal.skills import skill_games
from engine.review import review_game
from engine.skills.diagnosis import diagnose
from engine.skills.games import SkillGame
from engine.skills.sample import Sample
from engine.uci.stockfish import Stockfish

GAMES_EACH = 2


def run(archives: Sequence[Path], accounts: Sequence[Account]) -> None:
    games: list[OwnGame] = [game for path in sorted(archives) for game in newest_games(path)[:GAMES_EACH]]
    start = _cpu_seconds()
    with Stockfish() as engine:
        chances = [
            review_game(
                engine, played_game(one.record), one.as_white, effort=usual_effort(one.record, one.as_white)
            ).win_chances
            for one in games
        ]
    reviewed = _cpu_seconds()
    judged = skill_games(games, chances)
    diagnose(judged)
    review, skills = (reviewed - start) / len(games), (_cpu_seconds() - reviewed) / len(games)
    print(f"\n{len(games)} games: {review:.2f} s a review, {skills:.3f} s for skills ({skills / review:.1%})")
    light: list[SkillGame] = [game for account in accounts for game in account.games[:GAMES_EACH]]
    ours, theirs = Sample(light).slip, Sample(judged).slip
    print(
        f"Slips: {ours.sum()} by the light scan, "
        f"{theirs.sum()} by the site's, {(ours & theirs).sum()} by both"
    )


def _cpu_seconds() -> float:
    engine = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + engine.ru_utime + engine.ru_stime
