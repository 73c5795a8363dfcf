"""Evaluation in exact rationals and balls. Nothing here calls a prover or SymPy."""
