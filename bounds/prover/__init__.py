"""Decides one step: definedness, the search for a witness, and the proof tactics."""
