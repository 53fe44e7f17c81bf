"""The network of openings. Only `values`, `bands` and `files` are free of SciPy, for the web process."""
