"""All that is known of one sum: its exact value if it has a closed form, or else its bounds."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import ONE, ZERO
from bounds.logic.terms import INFINITY, Relation
from bounds.prover.sums.binomial_sums import binomial_tails, binomial_theorem
from bounds.prover.sums.context import tree_of, until_stuck
from bounds.prover.sums.integral import by_integral
from bounds.prover.sums.known_series import known_series
from bounds.prover.sums.places import inner_sums
from bounds.prover.sums.relaxing import simpler_terms
from bounds.prover.sums.summation import OTHER_SIDE, Estimate, Side, Summation
from bounds.prover.sums.telescoping import telescoped
from bounds.prover.sums.termwise import (
    by_alternation,
    by_extreme_term,
    by_range,
    by_ratio,
    by_sign,
    seems,
)
from bounds.prover.sums.trend import side_needed

_EXACT = (binomial_theorem, known_series, telescoped)
_BOUNDS = (by_sign, by_alternation, binomial_tails, by_integral, by_extreme_term, by_ratio)
_MOST_INNER = 3


def closed_form(total: Summation) -> Estimate | None:
    """The exact value, which is proved."""
    return next((e for e in until_stuck(_closed_forms(total)) if e.theorem), None)


def bounds(total: Summation, side: Side) -> Iterator[Estimate]:
    """Guesses at bounds from one side, the cheaper ones first."""
    if inner_sums(total.node.term):
        yield from until_stuck(_by_inner_sums(total, side))
        return
    for method in (_direct_bounds, _by_parts, _by_series, _by_simpler_terms):
        yield from until_stuck(method(total, side))


def flattened(total: Summation) -> Summation | None:
    """The sum with closed forms for the sums in its term, if they have any."""
    values = {}
    for inner in inner_sums(total.node.term):
        if (exact := closed_form(Summation.of(inner, total.inside))) is None:
            return None
        values[to_sympy(inner)] = exact.value
    return total.having(term=tree_of(total.term.xreplace(values))) if values else total


def _closed_forms(total: Summation) -> Iterator[Estimate]:
    if (flat := flattened(total)) is not total:
        if flat and (exact := closed_form(flat)):
            yield _through(total, "=", flat, exact, "")
        return
    for method in _EXACT:
        yield from until_stuck(method(total))
    yield from _by_parts(total, "=")


def _estimates(total: Summation, side: Side) -> Iterator[Estimate]:
    """The exact value, or else the bounds that need no other sum."""
    if exact := closed_form(total):
        yield exact
    else:
        yield from _direct_bounds(total, side)


def _direct_bounds(total: Summation, side: Side) -> Iterator[Estimate]:
    factor, kernel = _factored(total)
    if (sign := total.context.sign(tree_of(factor), strict=False)) is None:
        return
    link = partial(total.combined, [(tree_of(factor), kernel.node.term)])
    for method in _BOUNDS:
        for estimate in until_stuck(method(kernel, side if sign > 0 else OTHER_SIDE[side])):
            if total.context.search.remaining <= 0:
                return
            yield estimate if kernel is total else total.by_parts(side, link, [(factor, estimate)])


def _by_parts(total: Summation, side: Side) -> Iterator[Estimate]:
    """A closed form or else one bound for each part of the term."""
    terms = sympy.Add.make_args(sympy.expand_mul(total.term, deep=False))
    found = []
    for part in [total.having(term=tree_of(term)) for term in terms] if len(terms) > 1 else ():
        if (estimate := closed_form(part) or _best(part, side)) is None:
            return
        found.append((sympy.S.One, estimate))
    if found:
        link = partial(total.combined, [(ONE, tree_of(term)) for term in terms])
        yield total.by_parts(side, link, found, argument="part by part, ")


def _by_series(total: Summation, side: Side) -> Iterator[Estimate]:
    """The whole series, if it converges and its terms are of one sign."""
    series = total.having(upper=INFINITY)
    if total.infinite or not seems(series, OTHER_SIDE[side], sympy.S.Zero):
        return
    if total.context.search.converges(total.context.facts, series.node, total.context.search):
        yield from (by_range(total, series, side, whole) for whole in _estimates(series, side))


def _by_simpler_terms(total: Summation, side: Side) -> Iterator[Estimate]:
    for term in dict.fromkeys(simpler_terms(total)):
        if sympy.expand(term - total.term) != 0 and seems(total, side, term):
            simpler = total.having(term=tree_of(term))
            for estimate in _estimates(simpler, side):
                yield _through(total, side, simpler, estimate, "the term is bounded, and ")


def _by_inner_sums(total: Summation, side: Side) -> Iterator[Estimate]:
    """Closed forms for the sums in the term, or else a bound for the only one."""
    if flat := flattened(total):
        yield from (_through(total, side, flat, found, "") for found in bounds(flat, side))
        return
    inner, *others = inner_sums(total.node.term)
    needed = side_needed(Relation(side, total.node.term, ONE), inner, total.inside)
    guesses = bounds(Summation.of(inner, total.inside), needed) if needed and not others else ()
    for first in islice((guess for guess in guesses if guess.theorem), _MOST_INNER):
        simpler = total.having(term=tree_of(total.term.xreplace({to_sympy(inner): first.value})))
        for outer in islice(_estimates(simpler, side), _MOST_INNER):
            yield _through(total, side, simpler, outer, f"inside, {first.argument}; outside, ")


def _through(
    total: Summation, side: Side, other: Summation, estimate: Estimate, argument: str
) -> Estimate:
    """An estimate, from that of a sum whose terms are `side` these."""
    link = partial(total.compared, side, other.node.term)
    return total.by_parts(side, link, [(sympy.S.One, estimate)], argument=argument)


def _best(total: Summation, side: Side) -> Estimate | None:
    """One bound, by an integral if there is one, since the sign of the terms says little."""
    guesses = chain(by_integral(total, side), _direct_bounds(total, side)) if side != "=" else ()
    return next((guess for guess in guesses if guess.theorem), None)


def _factored(total: Summation) -> tuple[Symbolic, Summation]:
    """The term as a constant factor and the rest."""
    term = total.term
    if total.context.prove(Relation(">", total.node.lower, ZERO)):
        positive = sympy.Dummy(positive=True, integer=True)
        term = sympy.expand_power_base(total.at(positive)).xreplace({positive: total.k})
    factor, rest = term.as_independent(total.k, as_Add=False)
    return factor, total if factor == 1 else total.having(term=tree_of(rest))
