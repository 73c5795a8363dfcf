"""Bounds on a sum from its terms alone: their signs, their extremes and their ratios."""

from collections.abc import Iterator
from itertools import islice

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import ZERO, gap, parts, restated, stated
from bounds.elaborate.steps import total as added
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Call, Negation, Relation
from bounds.prover.sums.context import tree_of, tried
from bounds.prover.sums.growth import alternating, growth
from bounds.prover.sums.summation import OTHER_SIDE, Estimate, Side, Summation, plus
from bounds.prover.sums.telescoping import against

_FIRST_TERMS = 4


def seems(total: Summation, side: Side, term: Symbolic) -> bool:
    """Whether no index is found at which the sum's term fails to be `side` the other."""
    tree = tried(tree_of, term)
    return tree is not None and not total.inside.refutes(Relation(side, total.node.term, tree))


def by_sign(total: Summation, side: Side) -> Iterator[Estimate]:
    """If all terms have one sign, the sum is beyond 0, and beyond each of them."""
    argument = f"no term is {'negative' if side == '>=' else 'positive'}"
    if seems(total, side, sympy.S.Zero):
        for ends in ((0, 0), (1, 0), (0, 1))[: 2 if total.infinite else 3]:
            for rest in against(total.without_ends(*ends)[0], side, sympy.S.Zero, argument):
                yield total.with_ends(*ends, rest)


def by_range(total: Summation, wider: Summation, side: Side, whole: Estimate) -> Estimate:
    """From an estimate over a wider range, if the further terms are of one sign."""

    def link() -> Theorem:
        head, rest, first = wider.cut(total.node.lower)
        _, tail, second = rest.cut(plus(total.node.upper, 1))
        signs = (against(part, OTHER_SIDE[side], sympy.S.Zero, "") for part in (head, tail))
        steps = [first, second, *(sign.write() for each in signs for sign in islice(each, 1))]
        form = Negation(added([gap(step) for step in steps]))
        return arithmetic(Relation(side, total.node, wider.node), form, *steps)

    return total.by_parts(side, link, [(sympy.S.One, whole)], argument="more terms bound it, and ")


def by_extreme_term(total: Summation, side: Side) -> Iterator[Estimate]:
    """The number of terms times the first or last, if that is the largest or least."""
    argument = f"each term is at {'most' if side == '<=' else 'least'} an end term"
    for end in () if total.infinite else (total.lower, total.upper):
        if seems(total, side, total.at(end)):
            yield from against(total, side, total.k * total.at(end), argument)


def by_ratio(total: Summation, side: Side) -> Iterator[Estimate]:
    """A geometric series, if each term is beyond a multiple of its neighbour."""
    base, _ = growth(total) or (sympy.S.Zero, None)
    first = sympy.powsimp(total.at(total.lower + 1) / total.at(total.lower))
    ends = (0, 0 if total.infinite else 1)
    rest = total.without_ends(*ends)[0]
    for ratio in dict.fromkeys((base, first)) if base != 1 else ():
        g = total.term / (ratio - 1)
        if ratio != 0 and seems(rest, side, g.subs(total.k, total.k + 1) - g):
            for found in against(rest, side, g, "a geometric series bounds the sum"):
                yield total.with_ends(*ends, found)


def by_alternation(total: Summation, side: Side) -> Iterator[Estimate]:
    """The terms from any index on add up to something between 0 and the first of them."""
    powers = (part for part in total.term.atoms(sympy.Pow) if part.exp.has(total.k))
    if any(power.base.is_negative for power in powers):
        for count in range(_FIRST_TERMS if total.infinite else 1):
            yield total.with_ends(count, 0, _by_first(total.without_ends(count, 0)[0], side))


def _by_first(total: Summation, side: Side) -> Estimate:
    def write() -> Theorem:
        law = alternating(total, "Leibniz's test" if total.infinite else "a sum alternates")
        *_, low, high = parts(law)
        return high if side == "<=" else restated(Relation(side, total.node, stated(low).left), low)

    extreme = Call("max" if side == "<=" else "min", (ZERO, tree_of(total.at(total.lower))))
    argument = "the terms alternate and shrink, so a partial sum bounds the sum"
    return total.estimate(side, to_sympy(extreme), argument, write)
