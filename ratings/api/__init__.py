"""The REST API for ladder ratings."""
