"""All that is known of one sum: its exact value if it has a closed form, or else its bounds."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from bounds.algebra.symbolic import Symbolic
from bounds.prover.sums.alternation import by_alternation
from bounds.prover.sums.binomial_sums import binomial_tails, binomial_theorem
from bounds.prover.sums.convergence import is_summable
from bounds.prover.sums.integral import by_integral
from bounds.prover.sums.known_series import known_series
from bounds.prover.sums.relaxing import simpler_terms
from bounds.prover.sums.summation import OTHER_SIDE, Estimate, Side, Summation
from bounds.prover.sums.telescoping import telescoped
from bounds.prover.sums.termwise import by_extreme_term, by_ratio, by_sign

_EXACT = (binomial_theorem, known_series, telescoped)
_BOUNDS = (by_sign, by_alternation, binomial_tails, by_integral, by_extreme_term, by_ratio)


def closed_form(total: Summation) -> Estimate | None:
    """The exact value, which is shown to be defined."""
    if not total.term.has(total.k):
        value = 0 if total.infinite else (total.upper - total.lower + 1) * total.term
        return Estimate("=", sympy.S.Zero + value, "the terms are equal")
    factor, kernel = _factored(total)
    for method in _EXACT:
        for estimate in method(kernel):
            if total.context.tree(factor * estimate.value) is not None:
                return estimate.scaled(factor, 1)
    parts = [closed_form(part) for part in _parts(total)]
    return _added("=", parts)


def bounds(total: Summation, side: Side) -> Iterator[Estimate]:
    """Bounds from one side, the cheaper ones first."""
    yield from _direct_bounds(total, side)
    parts = [closed_form(part) or _best(part, side) for part in _parts(total)]
    if estimate := _added(side, parts):
        yield estimate
    if not total.infinite:
        yield from _by_series(total, side)
    for term in dict.fromkeys(simpler_terms(total)):
        simpler = replace(total, term=term)
        if (
            sympy.expand(term - total.term) != 0
            and total.inside.tree(term) is not None
            and total.inside.shows(total.term - term, side)
            and (not total.infinite or is_summable(simpler))
        ):
            for estimate in estimates(simpler, side):
                yield replace(estimate, argument=f"the term is bounded, and {estimate.argument}")


def estimates(total: Summation, side: Side) -> Iterator[Estimate]:
    """The exact value as a bound, or else the bounds that need no other sum."""
    if exact := closed_form(total):
        yield replace(exact, side=side)
    else:
        yield from _direct_bounds(total, side)


def _direct_bounds(total: Summation, side: Side) -> Iterator[Estimate]:
    factor, kernel = _factored(total)
    if (sign := total.context.sign(factor, strict=False)) is None:
        return
    for method in _BOUNDS:
        for estimate in method(kernel, side if sign > 0 else OTHER_SIDE[side]):
            if total.context.search.remaining <= 0:
                return
            yield estimate.scaled(factor, sign)


def _by_series(total: Summation, side: Side) -> Iterator[Estimate]:
    """The whole series, if it converges and its terms are of one sign."""
    series = replace(total, upper=sympy.oo)
    if series.inside.shows(series.term, OTHER_SIDE[side]) and is_summable(series):
        for estimate in estimates(series, side):
            yield replace(estimate, argument=f"the whole series bounds it, and {estimate.argument}")


def _best(total: Summation, side: Side) -> Estimate | None:
    """One bound, by an integral if there is one, since the sign of the terms says little."""
    return next(by_integral(total, side), None) or next(_direct_bounds(total, side), None)


def _factored(total: Summation) -> tuple[Symbolic, Summation]:
    """The term as a constant factor and the rest, where a series of the rest converges."""
    term = total.term
    if total.context.shows(total.lower, ">"):
        positive = sympy.Dummy(positive=True, integer=True)
        term = sympy.expand_power_base(total.at(positive)).xreplace({positive: total.k})
    factor, rest = term.as_independent(total.k, as_Add=False)
    kernel = replace(total, term=rest)
    if factor == 1 or (
        total.context.tree(factor) is not None
        and total.inside.tree(rest) is not None
        and (not total.infinite or is_summable(kernel))
    ):
        return factor, kernel
    return sympy.S.One, total


def _parts(total: Summation) -> list[Summation]:
    """The sums of the term's parts, if it has several and each sum has a value."""
    terms = sympy.Add.make_args(sympy.expand_mul(total.term, deep=False))
    parts = [replace(total, term=term) for term in terms]
    usable = len(parts) > 1 and all(
        total.inside.tree(part.term) is not None and (not total.infinite or is_summable(part))
        for part in parts
    )
    return parts if usable else []


def _added(side: Side, parts: list[Estimate | None]) -> Estimate | None:
    known = [part for part in parts if part is not None]
    if not parts or len(known) < len(parts):
        return None
    arguments = "; ".join(dict.fromkeys(part.argument for part in known))
    return Estimate(
        side,
        sympy.Add(*(part.value for part in known)),
        f"part by part, {arguments}",
        frozenset().union(*(part.rests_on for part in known)),
    )
