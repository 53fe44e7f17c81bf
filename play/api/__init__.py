"""The routes of games played on the site."""
