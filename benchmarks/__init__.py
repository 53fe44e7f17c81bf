"""Speed and accuracy measurements; each takes its data as a path."""
