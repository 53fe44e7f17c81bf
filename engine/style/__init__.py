"""How one player differs from others of their rating. See docs/style.md."""
