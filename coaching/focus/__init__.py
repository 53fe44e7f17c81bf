"""The one thing that a player works on: choosing it, the digest of new games, and progress."""
