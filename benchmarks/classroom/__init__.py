"""Thirty pupils on one site at once."""
