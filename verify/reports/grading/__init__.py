"""Reports on students' reductions: `grade`."""
