"""Benchmarks of the focus: which habit it names, its tests, and how soon progress is seen."""
