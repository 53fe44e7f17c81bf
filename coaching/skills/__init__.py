"""When a player goes wrong more than their peers: storing judged moves, and what the pages show of them."""
