"""What each habit is worth to a player, and where they stand with it."""
