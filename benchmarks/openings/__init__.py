"""Benchmarks of the Openings tab. docs/openings.md has the commands and the figures."""
