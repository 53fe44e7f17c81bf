"""Pages for bringing games in."""
