"""How a player's choices differ from those of their peers."""
