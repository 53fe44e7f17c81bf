"""Whether the skills hold up on real archives."""
