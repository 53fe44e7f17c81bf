"""How one player differs from others of their rating. See docs/move-model.md."""
