"""The Style and piece values pages."""
