"""The REST routes of practice."""
