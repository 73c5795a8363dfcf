"""What can be told quickly about the points that meet some constraints."""

from collections.abc import Iterable
from functools import lru_cache

from bounds.algebra.calculus import conditions, linear
from bounds.algebra.enclosure import Enclosure
from bounds.algebra.factors import factorise
from bounds.algebra.functions import Simplifier
from bounds.algebra.intervals import REALS, Interval, finite, of_signs
from bounds.algebra.signs import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    STRICT,
    Constraint,
    Signs,
    direction,
    flipped,
    times,
    within,
)
from bounds.algebra.terms import MAX_EXPANDED_POWER, ZERO, Atom, Monomial, Term, product

_CHAIN_LENGTH = 2
_DERIVED_DIGITS = 4
_MAX_SIGNED_LINKS = 12
_MAX_LOG_WEIGHT = 3


class Region(Simplifier):
    """The points at which some constraints all have a value and hold.

    Every answer about a term concerns the points of the region at which that term has a value.
    `facts` follow from the constraints and, unless the region is `empty`, say as much.
    """

    def __init__(self, constraints: Iterable[Constraint]) -> None:
        super().__init__(self.sign, self.enclose)
        self.empty = False
        self.box: dict[Atom, Interval] = {}
        self._links: list[Constraint] = []
        self._by_monomial: dict[Monomial, list[Constraint]] = {}
        self._known: dict[Term, Signs] = {}
        self._forget()
        for constraint in sorted(constraints, key=_simplest_first):
            self._assume(constraint)
        for link in [*reversed(self._links), *self._links]:
            self._narrow(link)
        for link in self._links[:_MAX_SIGNED_LINKS]:
            self._narrow_by_signs(link)
        self.empty = self.empty or any(not self.enclose(t).signs & s for t, s in self._links)
        self.facts = (*self._ranges(), *filter(self._informative, self._links))

    def enclose(self, term: Term) -> Interval:
        """An interval that holds the term's values."""
        return self._enclosure.term(term)

    def sign(self, term: Term, chain: int = _CHAIN_LENGTH) -> Signs:
        """The signs that the term may have."""
        if (term, chain) not in self._signs:
            signs = self._plain_sign(term)
            if not _settled(signs) and chain == _CHAIN_LENGTH:
                signs &= self._factored_sign(term)
            if not _settled(signs) and chain:
                signs &= self._chained_sign(term, chain - 1)
            self._signs[term, chain] = signs
        return self._signs[term, chain]

    def shows(self, constraint: Constraint) -> bool:
        """Whether the constraint is seen to hold."""
        return self.empty or within(self.sign(constraint.term), constraint.signs)

    def narrowed(self, constraints: Iterable[Constraint]) -> "Region":
        """The part of the region in which some more constraints hold."""
        return region_of(frozenset([*self.facts, *constraints]))

    def clear(self, constraint: Constraint) -> Constraint:
        """An equivalent constraint without denominators or factors of known strict sign."""
        coefficient, powers = factorise(constraint.term)
        if not coefficient:
            return Constraint(ZERO, constraint.signs)
        way, kept = (1 if coefficient > 0 else -1), []
        for base, k in powers.items():
            signs = self.sign(base) & (NONZERO if k < 0 else ANY)
            signs &= ANY if k.denominator == 1 else NONNEGATIVE
            even = k.denominator == 1 and k.numerator % 2 == 0
            if signs in STRICT and not even:
                way *= direction(signs)
            elif not even:
                kept.append(base)
            elif signs & NULL:
                kept.append(base * base)
        return Constraint(
            product(kept) * (way if constraint.ordered else 1), constraint.signs
        ).upright()

    def _assume(self, constraint: Constraint) -> None:
        if self.empty:
            return
        constraint = constraint.upright()
        term = self.rewrite(constraint.term)
        if constraint.ordered and (parts := self._for_each_argument(term)):
            for part in parts:
                self._assume(Constraint(part, constraint.signs))
            return
        for fact in (*conditions(term), Constraint(term, constraint.signs)):
            if not within(self._plain_sign(fact.term), fact.signs):
                fact = self.clear(fact)
                if (ratio := _exponentiated(fact.term)) is not None:
                    fact = self.clear(Constraint(ratio, fact.signs))
                self._record(tightened(fact))

    def _for_each_argument(self, term: Term) -> list[Term]:
        """The terms of which this one is the least: `m - max(a, b)` gives `m - a` and `m - b`."""
        for atom in term.atoms:
            if atom.kind in ("min", "max") and (parts := linear(term, atom)):
                slope, offset = parts
                if direction(self.sign(slope)) == (1 if atom.kind == "min" else -1):
                    return [slope * arg + offset for arg in atom.args]
        return []

    def _record(self, fact: Constraint) -> None:
        term, signs = fact
        before = self._plain_sign(term)
        self.empty = self.empty or not before & signs
        if self.empty or within(before, signs):
            return
        if signs == NONZERO and direction(before):
            term, signs = fact = tightened(Constraint(term, before & signs).upright())
        self._narrow(fact)
        if not is_range(fact):
            scaled = term * (1 / term.content)
            self._known[scaled] = self._known.get(scaled, ANY) & signs
            self._known[-scaled] = flipped(self._known[scaled])
            self._links.append(fact)
            for monomial in term.parts:
                self._by_monomial.setdefault(monomial, []).append(fact)
        self._forget()

    def _narrow(self, fact: Constraint) -> None:
        """Shrink the interval of each atom in which the fact is linear."""
        if fact.signs == NONZERO:
            return
        for atom in fact.term.atoms:
            if not atom.variables or not (parts := linear(fact.term, atom)):
                continue
            slope = self.enclose(parts[0])
            if slope.signs in STRICT:
                excess = of_signs(fact.signs).plus(self.enclose(-parts[1]))
                allowed = excess.times(slope.reciprocal())
                self._confine(atom, allowed if is_range(fact) else allowed.rounded(_DERIVED_DIGITS))

    def _narrow_by_signs(self, fact: Constraint) -> None:
        """Give a variable the sign of a bound on it that intervals cannot sign."""
        for x in fact.term.atoms:
            if (
                x.kind == "unknown"
                and not _settled(self.enclose(x.term).signs)
                and fact.signs != NONZERO
            ):
                slope, offset = linear(fact.term, x) or (ZERO, ZERO)
                if (way := self.sign(slope)) in STRICT:
                    excess = of_signs(fact.signs).plus(of_signs(self.sign(-offset) or ANY))
                    self._confine(x, excess if way == POSITIVE else excess.negated())

    def _confine(self, atom: Atom, allowed: Interval) -> None:
        before = self._enclosure.atom(atom)
        after = before.meet(allowed.integers() if atom.integer else allowed)
        self.empty = self.empty or after.empty
        if after == before or after.empty:
            return
        self.box[atom] = after
        self._forget()
        if atom.kind in ("ln", "exp") and atom.arg.atom:
            inner = allowed.exp() if atom.kind == "ln" else allowed.ln()
            self._confine(atom.arg.atom, inner.rounded(_DERIVED_DIGITS))

    def _informative(self, fact: Constraint) -> bool:
        return fact.signs != NONZERO or bool(self.enclose(fact.term).signs & NULL)

    def _forget(self) -> None:
        self._enclosure = Enclosure(self.box)
        self._signs: dict[tuple[Term, int], Signs] = {}

    def _ranges(self) -> Iterable[Constraint]:
        for atom in sorted(atom for atom in self.box if atom.kind == "unknown"):
            low, high, low_open, high_open = self.box.get(atom, REALS)
            if low == high:
                yield Constraint(atom.term - low, NULL)
                continue
            if finite(low):
                yield Constraint(atom.term - low, POSITIVE if low_open else NONNEGATIVE)
            if finite(high):
                yield Constraint(-atom.term + high, POSITIVE if high_open else NONNEGATIVE)

    def _plain_sign(self, term: Term) -> Signs:
        signs = self.enclose(term).signs
        if self._known and not _settled(signs):
            signs &= self._known.get(term * (1 / term.content), ANY)
        return signs

    def _factored_sign(self, term: Term) -> Signs:
        if (ratio := _exponentiated(term)) is not None:
            return self.sign(ratio)
        if term.atom:
            return ANY
        coefficient, powers = factorise(term)
        signs = POSITIVE if coefficient > 0 else NEGATIVE if coefficient < 0 else NULL
        for base, k in powers.items():
            whole = len(base.parts) > 1 and len(powers) == 1
            factor = self.sign(base, _CHAIN_LENGTH - whole) & (NONZERO if k < 0 else ANY)
            if k.denominator != 1:
                factor &= NONNEGATIVE
            elif k.numerator % 2 == 0:
                factor = times(factor, factor) & NONNEGATIVE
            signs = times(signs, factor)
        return signs

    def _chained_sign(self, term: Term, chain: int) -> Signs:
        """The signs that follow from taking away a multiple of a fact that cancels a monomial."""
        signs = ANY
        for monomial, c in term.parts.items():
            for fact in self._by_monomial.get(monomial, ())[:4] if monomial else ():
                ratio = c / fact.term.parts[monomial]
                rest = term - fact.term * ratio
                if fact.signs != NONZERO and len(rest.parts) <= len(term.parts) + 1:
                    taken = of_signs(fact.signs if ratio > 0 else flipped(fact.signs))
                    signs &= taken.plus(of_signs(self.sign(rest, chain) or ANY)).signs
                if _settled(signs):
                    return signs
        return signs


@lru_cache(maxsize=1024)
def region_of(constraints: frozenset[Constraint]) -> Region:
    """The region of some constraints, built once."""
    return Region(constraints)


def is_range(fact: Constraint) -> bool:
    """Whether the fact just compares a variable with a number."""
    atoms = fact.term.atoms
    return (
        fact.signs != NONZERO
        and len(atoms) == 1
        and atoms[0].kind == "unknown"
        and set(fact.term.parts) <= {(), ((atoms[0], 1),)}
    )


def tightened(fact: Constraint) -> Constraint:
    """An upright constraint on integers as one with `>=` and the best constant."""
    varying = fact.term - fact.term.offset
    scale = 1 / varying.content
    if not varying or not fact.ordered or not (varying * scale).integer:
        return fact
    bound = -fact.term.offset * scale
    least = bound.floor() + 1 if fact.signs == POSITIVE else bound.ceil()
    return Constraint(varying * scale - least, NONNEGATIVE)


def _exponentiated(term: Term) -> Term | None:
    """For a sum of small multiples of logarithms, a term of the same sign without them."""
    if not term.variables or any(
        len(m) != 1 or m[0][0].kind != "ln" or m[0][1] != 1 for m in term.parts
    ):
        return None
    powers = [(m[0][0].arg, int((c / term.content).p)) for m, c in term.parts.items()]
    if any(
        abs(k) > (_MAX_LOG_WEIGHT if base.variables else MAX_EXPANDED_POWER) for base, k in powers
    ):
        return None
    above, below = (
        product(base ** (k * way) for base, k in powers if k * way > 0) for way in (1, -1)
    )
    return above - below


def _settled(signs: Signs) -> bool:
    return signs in (0, NEGATIVE, NULL, POSITIVE)


def _simplest_first(fact: Constraint) -> tuple[int, int, str, Signs]:
    return len(fact.term.nested_atoms), len(fact.term.key), fact.term.key, fact.signs
