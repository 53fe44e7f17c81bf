"""Adapters for released functions that have no successor with the same arguments."""
