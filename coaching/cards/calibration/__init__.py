"""Testing the fixable fraction against what happened to players who practised."""
