"""One file for each kind of finding about a player's moves."""
