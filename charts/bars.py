"""Horizontal bars."""


def result_widths(wins: int, losses: int, games: int) -> dict[str, float]:
    """Where the wins and the draws end, in percent of the width."""
    return {"won": 100 * wins / max(1, games), "not_lost": 100 - 100 * losses / max(1, games)}


def paired_bars(own: float, peers: float) -> dict[str, float]:
    """A player's figure over their peers', both from zero, in percent of the width."""
    longest = max(own, peers) or 1
    return {"own_width": 100 * own / longest, "peers_width": 100 * peers / longest}
