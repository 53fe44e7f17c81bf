"""Games played on the site: against the computer, or against a classmate."""
