"""The figures in docs/move-model.md."""
