"""Theorem 4: the conjunction with the fewest disagreements, and the reductions that lead to it."""
