"""Intervals that hold all values of a term, given intervals for some of its atoms."""

from collections.abc import Mapping

from flint import arb, fmpq

from bounds.algebra.terms import Atom, Monomial, Rational, Term, total
from bounds.numeric.intervals import REALS, Interval, ball, point


class Enclosure:
    """Encloses terms over a box, at the points where they have a value."""

    def __init__(self, box: Mapping[Atom, Interval]) -> None:
        self.box = box
        self._atoms: dict[Atom, Interval] = {}
        self._monomials: dict[Monomial, Interval] = {}

    def term(self, term: Term) -> Interval:
        """An interval for a term."""
        result = point(fmpq(0))
        for monomial, c in term.parts.items():
            low, high, low_open, high_open = self._monomial(monomial)
            scaled = Interval(low * abs(c), high * abs(c), low_open, high_open)
            result = result.plus(scaled if c > 0 else scaled.negated())
        return result

    def atom(self, atom: Atom) -> Interval:
        """An interval for an atom."""
        if atom not in self._atoms:
            computed = self._function(atom)
            self._atoms[atom] = computed.meet(self.box[atom]) if atom in self.box else computed
        return self._atoms[atom]

    def _monomial(self, monomial: Monomial) -> Interval:
        if monomial not in self._monomials:
            factors = [self.atom(a).power(k) for a, k in monomial if a.kind != "exp"]
            if exponents := [(a, k) for a, k in monomial if a.kind == "exp"]:
                factors.append(self._exponential(exponents))
            result, *rest = factors or [point(fmpq(1))]
            for factor in rest:
                result = result.times(factor)
            self._monomials[monomial] = result
        return self._monomials[monomial]

    def _exponential(self, powers: list[tuple[Atom, Rational]]) -> Interval:
        result = self.term(total(atom.arg * k for atom, k in powers)).exp()
        if len(powers) == 1 and powers[0][0] in self.box:
            return result.meet(self.atom(powers[0][0]).power(powers[0][1]))
        return result

    def _function(self, atom: Atom) -> Interval:
        args = [self.term(arg) for arg in atom.args]
        match atom.kind:
            case "pi":
                return ball(arb.pi)
            case "ln":
                return args[0].ln()
            case "exp":
                return args[0].exp()
            case "group":
                return args[0]
            case "floor":
                return args[0].floor()
            case "ceil":
                return args[0].negated().floor().negated()
            case "min":
                return args[0].negated().maximum(args[1].negated()).negated()
            case "max":
                return args[0].maximum(args[1]) if atom.arg + atom.args[1] else args[0].absolute()
            case "power":
                return args[0].raised(args[1])
        return REALS
