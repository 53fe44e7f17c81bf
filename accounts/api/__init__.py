"""The REST API for accounts and classes, and what all of the API shares."""
