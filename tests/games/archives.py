"""Small archives of made-up games."""

from tests.games.sites.made_up import MadeUpGame


def made_up(count, **fields):
    return [MadeUpGame(black=f"opponent{number}", **fields) for number in range(count)]


def pgn_of(games, site="lichess"):
    return "".join(getattr(game, f"{site}_pgn")() for game in games)


def score_sheet(moves, white="Ada Lovelace", black="Babbage, Charles", result="0-1", **tags):
    tags = {"White": white, "Black": black, "Result": result, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"
