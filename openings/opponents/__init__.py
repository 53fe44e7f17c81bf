"""Preparing for an opponent: getting their games, and the lines to look at."""
