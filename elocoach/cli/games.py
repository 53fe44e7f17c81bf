"""`elocoach games`: what a file holds."""

from pathlib import Path
from typing import Any

import click

from elocoach.cli.sources import FILE, encoding_option, read_files
from elocoach.cli.terminal import json_option, print_json
from games.record import GameRecord, Skipped


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@json_option
@encoding_option
def games(files: tuple[Path, ...], as_json: bool) -> None:
    """List the games in PGN files, and each one that was skipped with its reason."""
    found, skipped = [], []
    for item in read_files(files):
        if isinstance(item, Skipped):
            skipped.append({"index": item.index, "reason": item.reason, "label": item.label})
        else:
            found.append(_described(item))
    if as_json:
        print_json({"games": found, "skipped": skipped})
        return
    for game in found:
        click.echo(
            f"{game['date'] or '':10}  {game['white']:24} {game['black']:24} {game['result']:7}  "
            f"{game['speed']:11} {(game['plies'] + 1) // 2:3} moves  {game['ending']}"
        )
        if game["note"]:
            click.echo(f"  {game['note']}")
    for entry in skipped:
        click.echo(f"Skipped game {entry['index']} ({entry['label'] or 'no names'}): {entry['reason']}")
    click.echo(f"Read: {len(found)}. Skipped: {len(skipped)}.")


def _described(record: GameRecord) -> dict[str, Any]:
    return {
        "index": record.index,
        "white": record.white,
        "black": record.black,
        "result": record.result,
        "date": record.date.isoformat() if record.date else None,
        "white_elo": record.white_elo,
        "black_elo": record.black_elo,
        "site": record.site,
        "speed": record.speed,
        "plies": len(record.moves),
        "has_clocks": bool(record.clocks),
        "ending": record.ending,
        "uncounted": record.uncounted,
        "note": str(record.remark) if record.remark else None,
    }
