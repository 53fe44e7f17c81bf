"""A simulated player, for visitors with no games."""
