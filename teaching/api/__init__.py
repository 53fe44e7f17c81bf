"""The REST routes of teaching."""
