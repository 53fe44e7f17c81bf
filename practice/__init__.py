"""Exercises, their kinds and sources, schedules, and the library."""
