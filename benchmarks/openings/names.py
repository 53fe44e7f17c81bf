"""Do our names agree with Lichess's tags, and do gambits come out sharp?"""

from collections import Counter
from pathlib import Path
from statistics import fmean

import click

from benchmarks.openings.archives import records_in
from games.record import Site
from openings.naming import name_of
from openings.position_keys import PLIES, positions_after
from openings.sharpness import is_sharp


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path)
def main(files: tuple[Path, ...]) -> None:
    count: Counter[str] = Counter()
    sharp: dict[bool, list[bool]] = {True: [], False: []}
    for record in records_in(files):
        if record.start_fen or not record.moves:
            continue
        positions = positions_after(record.moves[:PLIES])
        name = named.name if (named := name_of(positions)) else ""
        count.update(games=1, named=bool(name))
        sharp["Gambit Accepted" in name and "Queen's" not in name].append(is_sharp(positions))
        if record.site is Site.LICHESS and record.opening:
            family = record.opening.partition(":")[0] == name.partition(":")[0]
            count.update(tagged=1, same=record.opening == name, family=family)
    print(f"named: {count['named']:,} of {count['games']:,}")
    if tagged := count["tagged"]:
        print(f"of {tagged:,} Lichess tags: same name {count['same'] / tagged:.1%}")
        print(f"same family {count['family'] / tagged:.1%}")
    for gambit, games in sharp.items():
        if games:
            print(
                f"sharp in {'accepted gambits' if gambit else 'others'}: {fmean(games):.1%} of {len(games):,}"
            )


if __name__ == "__main__":
    main()
