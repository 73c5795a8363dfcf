"""The rules of arithmetic."""

import math
from functools import lru_cache
from itertools import product

from bounds.kernel.polynomials import is_zero, normal
from bounds.kernel.ranges import Ranges
from bounds.kernel.syntax import is_number, whole
from bounds.kernel.theorem import Sequent, Theorem, behind, require, rule
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Expr, Relation, children, subterms
from bounds.numeric.constants import shows
from bounds.numeric.intervals import SIGNS

_MOST_RESIDUES = 1000


@rule
def arithmetic(goal: Relation, form: Expr, *premises: Theorem) -> Sequent:
    """Infer `a op b` if a - b is `form` multiplied out, and intervals show that `form op 0`.

    From x > 0 and y - x >= 1, the form `(y - x) + x` gives y > 0. The premises bound subterms of
    the form. That no divisor is zero, and the like, become hypotheses unless they are evident.
    """
    facts = [premise.conclusion for premise in premises if isinstance(premise.conclusion, Relation)]
    for relation in (goal, *facts):
        require(relation.op == "=" or all(map(is_number, children(relation))), "expected numbers")
    difference = normal(Binary("-", Binary("-", goal.left, goal.right), form))
    sorts = {sort_of(part) for relation in (goal, *facts) for part in (*children(relation), form)}
    require(sorts.isdisjoint((Sort.ELEMENT, Sort.EVENT)), "expected numbers or vectors")
    require(is_zero(difference.polynomial), "the form is not the difference of the sides")
    require(not Ranges(facts).signs(form) & ~SIGNS[goal.op], "the form's sign does not follow")
    return Sequent(behind(*premises) | open_needs(difference.needs), goal)


def open_needs(needs: frozenset[Relation]) -> frozenset[Relation]:
    """The needs that are not evident. The needs of a need are among them, so none is circular."""
    return frozenset(need for need in needs if not _is_evident(need))


@lru_cache(maxsize=1 << 14)
def _is_evident(need: Relation) -> bool:
    return not Ranges(()).signs(need.left) & ~SIGNS[need.op]


@rule
def integer(term: Expr) -> Sequent:
    """Infer that a polynomial in subterms of integer sort is whole, as n*(n + 1)/2 is."""
    require(is_number(term), "expected a number")
    polynomial, needs = normal(term)
    parts = (normal(part).polynomial for part in subterms(term) if sort_of(part) is Sort.INTEGER)
    wholes = set(parts)
    atoms = list({atom for monomial, _ in polynomial for atom, _ in monomial})
    for monomial, _ in polynomial:
        for atom, k in monomial:
            is_whole = frozenset([(frozenset([(atom, 1)]), 1)]) in wholes
            require(is_whole and k > 0 and k.denominator == 1, "expected powers of integers")
    period = math.lcm(*(c.denominator for _, c in polynomial))
    require(period ** max(1, len(atoms)) <= _MOST_RESIDUES, "too many residues")
    for residues in product(range(period), repeat=len(atoms)):
        at = dict(zip(atoms, residues, strict=True))
        value = sum(c * math.prod(pow(at[a], int(k), period) for a, k in m) for m, c in polynomial)
        require(value.denominator == 1, "it is not always whole")
    return Sequent(open_needs(needs), whole(term))


@rule
def evaluate(goal: Relation) -> Sequent:
    """Infer a comparison with no variable, if its sides have values and balls show it."""
    require(shows(goal), "evaluation does not show it")
    return Sequent((), goal)
