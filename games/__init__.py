"""Reading, importing and storing games."""
