"""Reports on reductions between NP problems: `reduce` and its lesson page."""
