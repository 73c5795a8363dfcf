"""Finds a point at which some relations all hold: a witness, or a point that meets assumptions.

Everything here but `problem.Problem.examine` is a heuristic that proposes points. That method
alone accepts one, and only when the rigorous evaluator confirms it. `edits` lists the repairs to
try, and `sieve` sifts them by the rough values of `sketch`.
"""
