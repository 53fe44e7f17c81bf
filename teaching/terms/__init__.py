"""A term of a class on the course: its plan, its attendance and its reports."""
