"""A full site under load."""
