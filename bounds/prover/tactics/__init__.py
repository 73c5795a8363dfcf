"""The ways of proving a goal, one to a file."""
