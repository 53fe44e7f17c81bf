"""The site's work on files, with no database."""
