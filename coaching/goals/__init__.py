"""The goal that a player takes for their next ten games."""
