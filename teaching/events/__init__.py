"""A class's events. Each game is one record, and the ladder, standings and students' lists follow it."""
