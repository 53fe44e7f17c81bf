"""How common each habit is among players of a rating."""
