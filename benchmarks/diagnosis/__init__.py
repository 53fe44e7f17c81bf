"""What a newcomer's diagnosis costs, and how soon it shows."""
