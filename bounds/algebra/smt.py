"""Clauses over terms as polynomial problems for z3, with one real unknown for each atom."""

import time
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import z3

from bounds.algebra import signs
from bounds.algebra.factors import exponent_unit
from bounds.algebra.region import Region
from bounds.algebra.signs import Constraint
from bounds.algebra.terms import Atom, Rational, Term, monomial_term
from bounds.numeric.intervals import finite

Clause: TypeAlias = tuple[Constraint, ...]
"""A disjunction. Each of its terms has a value throughout the region."""

_RELATIONS = {
    signs.NEGATIVE: "<",
    signs.NONPOSITIVE: "<=",
    signs.NULL: "=",
    signs.NONZERO: "distinct",
    signs.NONNEGATIVE: ">=",
    signs.POSITIVE: ">",
}
_MAX_DEGREE = 16
_MAX_TEXT = 400_000
_CONSTANT_DIGITS = 12
_RANGE_DIGITS = 4
_SECONDS_PER_EFFORT = 5e-6


class Encoding:
    """A relaxation of some clauses: every point of the region that meets them gives a solution."""

    def __init__(
        self, clauses: Iterable[Clause], region: Region, *, integers: bool = False
    ) -> None:
        self._region = region
        self._integers = integers
        self._names: dict[tuple[Atom, Rational], str] = {}
        self._lines: list[str] = []
        cleared = [[self._without_denominators(c) for c in clause] for clause in clauses]
        self._linear = True
        self._units = _units([c.term for clause in cleared for c in clause])
        for clause in cleared:
            self._assert(f"(or {' '.join(map(self._relation, clause))} false)")

    def refuted(self, effort: int, deadline: float) -> bool | None:
        """Whether there is no solution, or None if z3 cannot tell in so many of its own steps."""
        if sum(map(len, self._lines)) > _MAX_TEXT:
            return False
        answer = self._solver(effort, deadline).check()
        return None if answer == z3.unknown else bool(answer == z3.unsat)

    def solution(self, effort: int, deadline: float) -> dict[Atom, Fraction] | None:
        """Rough values of the variables in some solution."""
        solver = self._solver(effort, deadline)
        if solver.check() != z3.sat:
            return None
        model = solver.model()
        found = {
            _real(symbol.name(), z3.is_int(value)): value
            for symbol in model.decls()
            if _is_number(value := model[symbol])
        }
        return {
            atom: _fraction(found[name]) ** int(unit.denominator)
            for (atom, unit), name in self._names.items()
            if atom.kind == "unknown" and unit == self._units.get(atom) and name in found
        }

    def _solver(self, effort: int, deadline: float) -> Any:
        general = self._integers or self._linear
        solver = z3.SimpleSolver() if general else z3.Tactic("qfnra-nlsat").solver()
        # z3 does not count its work on algebraic numbers, so the clock is a backstop.
        seconds = min(0.2 + effort * _SECONDS_PER_EFFORT, deadline - time.monotonic())
        solver.set(rlimit=effort, timeout=max(1, int(1000 * seconds)))
        solver.from_string("\n".join(self._lines))
        return solver

    def _without_denominators(self, constraint: Constraint) -> Constraint:
        term = constraint.term
        while least := _negative_powers(term):
            term = term.shifted(
                (
                    atom,
                    k + k.numerator % 2 if k.denominator == 1 and not self._positive(atom) else k,
                )
                for atom, k in least.items()
            )
        return Constraint(term, constraint.signs)

    def _positive(self, atom: Atom) -> bool:
        base = atom.arg if atom.kind == "group" else atom.term
        return signs.within(self._region.sign(base), signs.NONNEGATIVE)

    def _assert(self, formula: str) -> None:
        self._lines.append(f"(assert {formula})")

    def _relation(self, constraint: Constraint) -> str:
        return f"({_RELATIONS[constraint.signs]} {self._polynomial(constraint.term)} 0.0)"

    def _polynomial(self, term: Term) -> str:
        self._linear &= all(
            len(m) < 2 and all(k == self._units.get(a, k) for a, k in m) for m in term.parts
        )
        products = (
            f"(* {_number(c)} {' '.join(self._power(*power) for power in monomial)} 1.0)"
            for monomial, c in sorted(term.parts.items())
        )
        return f"(+ 0.0 {' '.join(products)} 0.0)"

    def _power(self, atom: Atom, k: Rational) -> str:
        if k < 0:
            return f"(/ 1.0 {self._power(atom, -k)})"
        unit = self._units.get(atom)
        if unit is None:
            return self._name(atom, k)
        return f"(* 1.0 {' '.join([self._name(atom, unit)] * int((k / unit).p))})"

    def _name(self, atom: Atom, k: Rational) -> str:
        """The unknown for a power of an atom, declared with its range on first use."""
        if (atom, k) in self._names:
            return self._names[atom, k]
        symbol, whole = f"v{len(self._names)}", self._integers and atom.integer and k == 1
        self._lines.append(f"(declare-const {symbol} {'Int' if whole else 'Real'})")
        # Not by define-fun, whose names outlive the solver and turn up in later models.
        name = self._names[atom, k] = _real(symbol, whole)
        if k.denominator != 1:
            self._assert(f"(>= {name} 0.0)")
        defined = atom.kind == "group" and atom in self._units
        if defined:
            self._linear = False
            self._assert(f"(= {self._power(atom, 1)} {self._polynomial(atom.arg)})")
        elif atom.kind != "unknown" or atom not in self._units:
            digits = _RANGE_DIGITS if atom.variables else _CONSTANT_DIGITS
            span = self._region.enclose(monomial_term([(atom, k)])).rounded(digits)
            if finite(span.low):
                self._assert(f"({'>' if span.low_open else '>='} {name} {_number(span.low)})")
            if finite(span.high):
                self._assert(f"({'<' if span.high_open else '<='} {name} {_number(span.high)})")
        return name


def _negative_powers(term: Term) -> dict[Atom, Rational]:
    least: dict[Atom, Rational] = {}
    for monomial in term.parts:
        for atom, k in monomial:
            if k < 0:
                least[atom] = max(least.get(atom, 0), -k)
    return least


def _units(terms: Sequence[Term]) -> dict[Atom, Rational]:
    """The power of each atom that z3 gets, for the atoms whose degree then stays low."""
    exponents: dict[Atom, set[Rational]] = {}
    groups = {atom.arg for term in terms for atom in term.nested_atoms if atom.kind == "group"}
    for term in [*terms, *groups]:
        for monomial in term.parts:
            for atom, k in monomial:
                exponents.setdefault(atom, set()).add(abs(k))
    units = {atom: exponent_unit(atom, found) for atom, found in exponents.items()}
    return {
        atom: unit
        for atom, unit in units.items()
        if max(*exponents[atom], 0 if atom.kind == "exp" else 1) / unit <= _MAX_DEGREE
    }


def _real(symbol: str, whole: bool) -> str:
    return f"(to_real {symbol})" if whole else symbol


def _number(value: Rational) -> str:
    size = f"(/ {abs(value.p)}.0 {value.q}.0)"
    return f"(- {size})" if value < 0 else size


def _is_number(value: Any) -> bool:
    return bool(
        z3.is_int_value(value) or z3.is_rational_value(value) or z3.is_algebraic_value(value)
    )


def _fraction(value: Any) -> Fraction:
    if z3.is_int_value(value):
        return Fraction(value.as_long())
    return Fraction((value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction())
