"""The repertoire that a player keeps, edits and trains."""
