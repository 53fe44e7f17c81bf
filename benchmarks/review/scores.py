"""F1 for each of several labels."""

import statistics
from collections.abc import Collection, Sequence


def print_f1(
    labels: Sequence[str], theirs: Sequence[Collection[str]], ours: Sequence[Collection[str]]
) -> None:
    scores = []
    for label in labels:
        wanted, found = ({index for index, one in enumerate(side) if label in one} for side in (theirs, ours))
        if wanted or found:
            scores.append(2 * len(wanted & found) / (len(wanted) + len(found)))
            counts = f"found {len(wanted & found)} of {len(wanted)}, {len(found - wanted)} false"
            print(f"  {label:<17} F1 {scores[-1]:.2f}  {counts}")
    print(f"  mean F1 {statistics.mean(scores or [0]):.3f}")
