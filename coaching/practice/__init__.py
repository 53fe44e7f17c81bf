"""Practising a habit on the player's own positions."""
