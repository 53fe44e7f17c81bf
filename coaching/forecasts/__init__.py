"""What the move model expects of players at a rating: odds, and a human-like opponent."""
