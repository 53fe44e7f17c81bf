"""The REST API for bringing games in."""
