"""When a player goes wrong more than players like them. See docs/skills.md."""
