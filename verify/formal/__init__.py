"""Proofs in Coq from first principles, and what ties them to the Python."""
