"""Simpler terms that may bound a sum's term. They are only guesses, to be checked."""

from collections.abc import Iterator

import sympy

from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.growth import growth
from bounds.prover.sums.summation import Summation


def simpler_terms(total: Summation) -> Iterator[Symbolic]:
    """Each differs from the term in one way."""
    term, k = total.term, total.k
    ends = (total.lower,) if total.infinite else (total.upper, total.lower)
    logarithms = [part for part in term.atoms(sympy.log) if part.has(k)]
    for end in ends if logarithms else ():
        yield term.xreplace({part: part.xreplace({k: end}) for part in logarithms})
    moving = [factor for factor in sympy.Mul.make_args(term) if factor.has(k)]
    for factor in moving if len(moving) > 1 else ():
        yield from (term.xreplace({factor: factor.xreplace({k: end})}) for end in ends)
    for part in sympy.ordered(set(sympy.preorder_traversal(term))):
        if part.has(k):
            yield from (term.xreplace({part: other}) for other in _stand_ins(part, k))
    yield from _leading_terms(total, ends)


def _stand_ins(part: Symbolic, k: Symbolic) -> Iterator[Symbolic]:
    name = part.func.__name__
    if name in ("floor_", "ceil_"):
        yield part.args[0]
        yield part.args[0] + (1 if name == "ceil_" else -1)
    elif name in ("min_", "max_"):
        yield from part.args
    elif name == "factorial_":
        yield 2 ** (part.args[0] - 1)
    elif name == "log" and (part.args[0] - 1).is_Mul:
        yield part.args[0] - 1
    elif name == "Add" and (moving := part.as_independent(k, as_Add=True)[1]) != part:
        yield moving
    elif name == "Pow" and part.exp.has(k) and not part.base.has(k):
        yield sympy.exp((part.base - 1) * part.exp)


def _leading_terms(total: Summation, ends: tuple[Symbolic, ...]) -> Iterator[Symbolic]:
    """A constant times the term's order of growth, which agrees with the term at one end."""
    if (found := growth(total)) is None:
        return
    base, power = found
    powers = [power]
    if total.infinite and base == 1:
        powers.append((power - 1) / 2)  # leaves room for logarithms
    for power in powers:
        shape = base**total.k * total.k**power
        for end in ends:
            yield total.at(end) * shape / shape.xreplace({total.k: end})
