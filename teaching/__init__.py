"""What a coach does: dashboards, lessons, live teaching, homework, notes and events."""
