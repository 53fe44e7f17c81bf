"""Positions beyond a player's own games, and a lesson for each habit."""
