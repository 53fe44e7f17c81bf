"""What the site says about a player. Each kind is a file in `coaching/findings` or `openings/findings`."""
