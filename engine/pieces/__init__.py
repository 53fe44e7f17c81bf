"""What the pieces are worth in real games. See docs/piece-values.md."""
