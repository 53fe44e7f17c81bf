"""What club players play in each opening position, and how they fare."""
