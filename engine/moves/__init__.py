"""Which move a player of a given rating would choose. See docs/move-model.md."""
