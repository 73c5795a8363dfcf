"""Concept classes, oracles, trials and statistics: what it takes to test a learner."""
