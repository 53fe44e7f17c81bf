"""Which games are kept but left out of a player's record."""

from games.record import Ending, GameRecord, Site, Uncounted


def why_uncounted(game: GameRecord, *, casual: bool, computer: bool) -> Uncounted | None:
    if game.result == "*" and game.ending is Ending.FORFEIT:
        return Uncounted.FORFEITED
    if game.result == "*" and (len(game.moves) >= 2 or game.site is Site.OTHER):
        return Uncounted.UNFINISHED
    # Once both sides have moved, the sites rate the game however soon it ends.
    if len(game.moves) < 2 and game.ending is not Ending.MATE:
        return Uncounted.ABORTED
    if computer:
        return Uncounted.COMPUTER
    # A "casual game" at a board may be all that its player has.
    if casual and game.site is not Site.OTHER:
        return Uncounted.CASUAL
    return None
