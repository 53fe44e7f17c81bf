"""Chess analysis, with no Django in it."""
