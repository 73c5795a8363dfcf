"""Concept classes: sets of rules, with a distribution on the points that they label."""
