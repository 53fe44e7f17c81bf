"""The declared shapes of stored JSON and API replies. Renaming a field in the code changes neither."""
