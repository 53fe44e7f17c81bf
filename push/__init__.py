"""Telling open pages at once that something has changed. The database stays the truth."""
