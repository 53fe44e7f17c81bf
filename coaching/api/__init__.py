"""The coaching routes under /api/v1/."""
