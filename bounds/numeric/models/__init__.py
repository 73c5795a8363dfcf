"""Exact evaluation of the whole logic on finite models. It calls no prover and no SymPy.

A term comes down to a rational or to a closed scalar tree, which `evaluate` then encloses. What a
finite model cannot settle, such as "for all real x", is tried at some points and is then *owed*.
The result stands only once the caller has proved the scalar statements in `Evaluator.debts()`.

| module | job |
|---|---|
| `model` | the values of the letters |
| `scalars`, `arrays` | arithmetic on numbers, and on vectors and matrices |
| `terms`, `binders`, `calculus`, `chance` | the evaluator, each extending the one before |
"""

from bounds.numeric.models.chance import Evaluator as Evaluator

CALLS_KNOWN = frozenset({
    *("and", "or", "not", "implies", "surely", "cases", "indicator", "log", "set"),
    *("norm", "inner", "tuple", "transpose", "trace", "det", "height"),
    *("Pr", "E", "Var", "Cov", "given", "complement", "union", "intersection", "without"),
    *("independent", "eqdist"),
})  # fmt: skip
"""What it evaluates, beside the functions of numbers."""

BINDERS_KNOWN = frozenset({"forall", "exists", "bigunion", "bigintersection", "diff", "family"})
"""The same, beside the sums, products, extremes and integrals that have a range."""
