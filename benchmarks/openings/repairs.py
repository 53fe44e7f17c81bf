"""Do the repairs name each player's costliest repeated mistakes? Each file is one player's archive."""

from pathlib import Path

import chess
import click

from benchmarks.openings.archives import outings_by_player
from benchmarks.openings.referee import Referee
from engine.uci.stockfish import Stockfish
from games.notation import board_after
from openings.club.table import club_table
from openings.position_keys import position_after
from openings.repairs.choosing import Adviser
from openings.repairs.mistakes import costliest_mistakes
from openings.repertoire import study


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--referee", "path", metavar="PROGRAM", help="Another Stockfish, to judge the moves.")
@click.option("--kept", type=Path, default="referee.jsonl", help="Keeps its judgements between runs.")
def main(files: tuple[Path, ...], path: str | None, kept: Path) -> None:
    named: list[bool] = []
    with Stockfish() as engine, Stockfish(path) as other:
        referee = Referee(other, kept)
        for file in files:
            games = max(outings_by_player([file]).values(), key=len)
            repertoire, nodes = study(games)[0], engine.nodes
            adviser = Adviser(engine, club_table(), repertoire.rating)
            found = [
                one.suspect
                for white in (True, False)
                for one in costliest_mistakes(adviser, repertoire.suspects_as(white))
            ]
            print(
                f"{file.name}: {len(games):,} games, {len(repertoire.suspects)} suspects, "
                f"{len(found)} repairs, {engine.nodes - nodes:,} nodes"
            )
            repaired = {(position_after(one.line), one.played.move) for one in found}
            for one, drop in referee.costliest(games):
                named.append((position_after(one.line), one.move) in repaired)
                moves = chess.Board().variation_san(
                    board_after(chess.STARTING_FEN, (*one.line, one.move)).move_stack
                )
                print(f"  {'named' if named[-1] else 'MISSED'}: {one.times} times {drop:.0f} points, {moves}")
    print(f"costliest mistakes named: {sum(named)} of {len(named)}")


if __name__ == "__main__":
    main()
