"""Proofs that no rule is better, which can be checked without trusting any engine."""
