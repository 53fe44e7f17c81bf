"""How many decisive moves get a cause."""

from collections import Counter
from collections.abc import Sequence

from benchmarks.review.cost import metered_engine
from benchmarks.review.losses import Loss
from elocoach.cli.terminal import tracked
from engine.habits import cause_of
from engine.review import review_game
from engine.review.findings import Review

STRONG = 1800
ONLY_THE_KIND = ("opening_prep.went_wrong", "endgame_technique.turned", "bad_trade.unwise")
"""The phrases of causes that name the phase or the kind of move, and no tactic or idea."""


def report_with_evals(losses: Sequence[Loss], count: int) -> None:
    """The file's evals find the move cheaply, and the reasons are searched as in any review."""
    rest = [loss for loss in losses[count:] if loss.rating >= STRONG]
    for title, sample in (("any rating", losses[:count]), (f"{STRONG} and up", rest[: count // 2])):
        print(f"Causes in {len(sample)} losses, {title}")
        with metered_engine(len(sample), "loss") as engine:
            progress = tracked(sample, len(sample), "Reviewing")
            reviews = [review_game(engine, one.game, one.loser) for one in progress]
        report(sample, reviews)


def report(losses: Sequence[Loss], reviews: Sequence[Review]) -> None:
    pairs = [(loss, cause_of(one.tags)) for loss, one in zip(losses, reviews, strict=True) if one.decisive]
    for name, least in (("all", 0), (f"from {STRONG} up", STRONG)):
        if causes := [cause for loss, cause in pairs if loss.rating >= least]:
            found = [cause for cause in causes if cause]
            vague = sum(cause.phrases[0].key in ONLY_THE_KIND for cause in found)
            share = f"{len(found)} of {len(causes)} decisive moves ({len(found) / len(causes):.1%})"
            print(f"  {name}: a cause for {share}, {vague} of them only a phase or a trade")
    counts = Counter(cause.habit for _, cause in pairs if cause)
    print("  " + ", ".join(f"{habit} {count}" for habit, count in counts.most_common()))
