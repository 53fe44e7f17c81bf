"""Wins, draws and losses as one bar."""


def result_widths(wins: int, losses: int, games: int) -> dict[str, float]:
    """Where the wins and the draws end, in percent of the width."""
    return {"won": 100 * wins / max(1, games), "not_lost": 100 - 100 * losses / max(1, games)}
