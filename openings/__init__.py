"""What a player opens with, where it leaks, and what to learn next."""
