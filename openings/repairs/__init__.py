"""Where a player leaves what works, and what to play instead."""
