"""Stockfish, and the protocol that it speaks."""
