"""Derivatives of terms, and the conditions under which a term is continuous or smooth."""

from collections.abc import Callable
from functools import lru_cache

from bounds.algebra.functions import ANYWHERE
from bounds.algebra.signs import NONNEGATIVE, NONZERO, POSITIVE, Constraint
from bounds.algebra.terms import (
    ONE,
    Atom,
    Monomial,
    Rational,
    Term,
    monomial_term,
    total,
)

_SMOOTH = ("unknown", "ln", "exp", "group")


def differentiable(term: Term, x: Atom) -> bool:
    """Whether x stays out of the floors, extremes and powers of unsigned bases in the term."""
    return all(atom.kind in _SMOOTH for atom in term.nested_atoms if x in atom.variables)


@lru_cache(maxsize=4096)
def derivative(term: Term, x: Atom) -> Term:
    """The derivative of a differentiable term, where its `conditions(term, smooth_in=x)` hold."""
    return total(
        _logarithmic_derivative(monomial, atom, x) * (c * k)
        for monomial, c in term.parts.items()
        for atom, k in monomial
        if x in atom.variables
    )


def _logarithmic_derivative(monomial: Monomial, atom: Atom, x: Atom) -> Term:
    """The monomial times the derivative of the atom, over the atom."""
    if atom.kind == "exp":
        return monomial_term(monomial) * derivative(atom.arg, x)
    inner = derivative(atom.arg, x) if atom.args else ONE
    if atom.kind == "ln":
        inner *= ANYWHERE.root(atom.arg, -1)
    return monomial_term([*monomial, (atom, -1)]) * inner


@lru_cache(maxsize=20_000)
def conditions(term: Term, smooth_in: Atom | None = None) -> tuple[Constraint, ...]:
    """What holds wherever the term has a value, inner conditions first.

    Unless the term holds a `power` atom, they also ensure that it has a value. With `smooth_in`,
    no root of a term in that variable may be zero, since it would have no derivative there.
    """
    found: list[Constraint] = []
    for atom in term.atoms:
        found += (inner for arg in atom.args for inner in conditions(arg, smooth_in))
        if atom.kind == "ln":
            found.append(Constraint(atom.arg, POSITIVE))
    for monomial in term.parts:
        for atom, k in monomial:
            base = atom.arg if atom.kind == "group" else atom.term
            if atom.kind == "exp":
                continue
            if k.denominator != 1:
                strict = k < 0 or smooth_in in atom.variables
                found.append(Constraint(base, POSITIVE if strict else NONNEGATIVE))
            elif k < 0:
                found.append(Constraint(base, NONZERO))
    return tuple(c for c in dict.fromkeys(found) if c.term.value is None or c.term.value <= 0)


def collect(term: Term, chosen: Callable[[Atom, Rational], bool]) -> dict[Monomial, Term]:
    """The coefficient of each product of the chosen powers; that of () is the remainder."""
    groups: dict[Monomial, dict[Monomial, Rational]] = {}
    for monomial, c in term.parts.items():
        kernel = tuple(power for power in monomial if chosen(*power))
        rest = tuple(power for power in monomial if power not in kernel)
        groups.setdefault(kernel, {})[rest] = c
    return {kernel: Term(groups[kernel]) for kernel in sorted(groups)}


def linear(term: Term, atom: Atom) -> tuple[Term, Term] | None:
    """The a and b of `term = a*atom + b`, if they hold the atom only inside other atoms."""
    groups = collect(term, lambda other, _: other == atom)
    slope, offset = groups.pop(((atom, 1),), None), groups.pop((), Term({}))
    return None if slope is None or groups else (slope, offset)


@lru_cache(maxsize=20_000)
def linear_in_variable(term: Term, x: Atom) -> tuple[Term, Term] | None:
    """The a and b of `term = a*x + b`, if they do not depend on x."""
    parts = linear(term, x)
    return parts if parts and x not in parts[0].variables | parts[1].variables else None
