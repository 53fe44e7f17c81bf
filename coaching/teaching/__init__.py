"""What a coach does with a group of students."""
