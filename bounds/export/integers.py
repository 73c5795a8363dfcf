"""The rule `integer`: a polynomial is whole if it is at 0, and so is each of its differences."""

from bounds.export.certificates import conclude
from bounds.export.identities import equal
from bounds.export.laws import equation, power, wholeness
from bounds.export.polynomials import atoms, balanced, expand, order, term_of
from bounds.export.printing import Unsupported
from bounds.export.proofs import Assuming, Proof, by
from bounds.export.ranges import Ranges
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import FUNCTION, whole
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Expr,
    Variable,
    bind,
    fresh_variable,
    number,
    substitute,
    subterms,
)


def is_whole(term: Expr, ranges: Ranges) -> Proof:
    """That a term is whole, whose normal form is a polynomial in subterms of integer sort."""
    integers = (part for part in subterms(term) if sort_of(part) is Sort.INTEGER)
    parts = {normal(part).polynomial: part for part in sorted(integers, key=order, reverse=True)}
    summands = []
    for monomial, c in normal(term).polynomial:
        powers = ((parts[frozenset([(frozenset([(atom, 1)]), 1)])], k) for atom, k in monomial)
        factors = sorted((power(part, k) for part, k in powers), key=order)
        summands.append(balanced("*", [number(c), *factors]))
    plain = balanced("+", [number(0), *sorted(summands, key=order)])
    return by(whole(term), "whole_as", equal(term, plain, ranges), _polynomial(plain))


def _polynomial(term: Expr) -> Proof:
    p = expand(term)
    if all(c.denominator == 1 for c in p.values()):
        plain = term_of(p)
        return by(whole(term), "whole_as", conclude(equation(term, plain)), wholeness(plain))
    if not atoms(p):
        raise Unsupported("takes a fraction to be whole")
    atom = atoms(p)[0]
    k = fresh_variable(Variable("count", Sort.INTEGER), term)
    body = term_of({frozenset((k if a == atom else a, n) for a, n in m): c for m, c in p.items()})
    first, then = (substitute(body, {k: at}) for at in (number(0), Binary("+", k, number(1))))
    steps = Assuming((k,), (), _polynomial(Binary("-", then, body)))
    function, there = bind(FUNCTION, body, k), substitute(body, {k: atom})
    found = by(
        whole(there), "whole_by_steps", function, _polynomial(first), steps, atom, wholeness(atom)
    )
    return by(whole(term), "whole_as", conclude(equation(term, there)), found)
