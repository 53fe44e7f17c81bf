"""`elocoach openings repair`: the mistakes that a player repeats, and what to play instead."""

from itertools import count
from pathlib import Path
from typing import Any

import chess
import click

from elocoach.cli.player import choose_player
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import json_option, out, print_json
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from games.notation import board_after
from openings.club.table import club_table
from openings.estimates import Results
from openings.game_opening import game_openings
from openings.repairs.choosing import Adviser
from openings.repairs.finding import find_repairs
from openings.repairs.repair import Repair
from openings.repertoire import study

FETCHED_GAMES = 1000


@click.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--lichess", metavar="NAME", help="Fetch this player's games from Lichess.")
@click.option("--chesscom", metavar="NAME", help="Fetch this player's games from Chess.com.")
@click.option("--player", metavar="NAME", help="Whose games they are, if the files leave it open.")
@json_option
@encoding_option
def repair(
    files: tuple[Path, ...], lichess: str | None, chesscom: str | None, player: str | None, as_json: bool
) -> None:
    """Find the repeated opening moves that cost a player most, and what to play instead."""
    fetched = count(1)
    name, games = choose_player(files, player, lichess, chesscom, lambda _: next(fetched) >= FETCHED_GAMES)
    played_games = [one for game in reversed(games) for one in game_openings(game.record, [game.as_white])]
    repertoire = study(played_games)[0]
    with Stockfish() as engine:
        adviser = Adviser(engine, club_table(), repertoire.rating)
        repairs = [
            one for white in (True, False) for one in find_repairs(adviser, repertoire.suspects_as(white))
        ]
    repairs.sort(key=lambda one: one.cost, reverse=True)
    if as_json:
        print_json({"player": name, "games": len(played_games), "repairs": list(map(_described, repairs))})
        return
    out.print(f"{name}: {len(played_games):,} games", style="bold")
    for one in repairs:
        _print(one)
    if not repairs:
        out.print("The engine finds no costly mistake among the moves that they repeat.")


def _described(found: Repair) -> dict[str, Any]:
    suspect = found.suspect
    return {
        "colour": "white" if suspect.white else "black",
        "fen": board_after(chess.STARTING_FEN, suspect.line).fen(),
        "games": suspect.results.games,
        "score": round(suspect.results.score or 0, 4),
        "played": found.played,
        "better": found.better,
        "line": found.line,
        "reason": found.reason,
        "plan": found.plan,
        "name": suspect.name,
        "moves": suspect.line,
        "times": suspect.played.results.games,
        "chance_lost": found.chance_lost,
        "replies": [{"move": one.move, "share": one.share, "answer": one.answer} for one in found.replies],
    }


def _print(found: Repair) -> None:
    suspect, start = found.suspect, found.suspect.line
    out.print(f"\nAs {'White' if suspect.white else 'Black'}: {suspect.name}", style="bold")
    out.print(f"{_written((), start) or 'From the start'}: {_record(suspect.results)}")
    better, played = (_written(start, (move,)) for move in (found.better, found.played))
    out.print(f"{better} is better than {played}, played {suspect.played.results.games} times.")
    out.print(found.reason)
    for reply in found.replies:
        moves = tuple(filter(None, (reply.move, reply.answer)))
        out.print(f"  {reply.share:4.0%}  {_written((*start, found.better), moves)}")
    out.print(f"After {_written(start, found.line)}: {found.plan}")


def _written(before: tuple[str, ...], moves: tuple[str, ...]) -> str:
    return notation(board_after(chess.STARTING_FEN, before), *map(chess.Move.from_uci, moves))


def _record(results: Results) -> str:
    return f"+{results.wins} ={results.draws} -{results.losses}"
