"""The course: its unit files, the rules that mark them, and each player's way through it."""
