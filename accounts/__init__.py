"""Users, and the one rule for who may see whom."""
