"""Reports on learners: `simulate`, `compare`, `dimension` and `check_guarantee`."""
