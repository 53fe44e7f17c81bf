"""Reviews, habit cards and what each habit is worth."""
