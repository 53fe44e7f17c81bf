"""Rating arithmetic."""
