"""The signs and ranges of terms that can be told quickly from some bounds and other facts."""

from collections.abc import Iterable, Iterator

from bounds.algebra.enclosure import Enclosure
from bounds.algebra.factors import Factors, factorise
from bounds.algebra.functions import Simplifier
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
from bounds.algebra.terms import MAX_EXPANDED_POWER, Atom, Monomial, Rational, Term, product
from bounds.numeric.intervals import Interval, of_signs

CHAIN_LENGTH = 2
_MAX_LOG_WEIGHT = 3


class Knowledge(Simplifier):
    """Intervals for some atoms, and `links`: the facts that are more than a variable's range.

    Every answer about a term concerns the points at which that term has a value.
    """

    def __init__(self, box: dict[Atom, Interval], links: Iterable[Constraint]) -> None:
        super().__init__(self.sign, self.enclose)
        self.empty = False
        self.box = box
        self.links: list[Constraint] = []
        self._by_monomial: dict[Monomial, list[Constraint]] = {}
        self._known: dict[Term, Signs] = {}
        for link in links:
            self._link(link)
        self._forget()

    def enclose(self, term: Term) -> Interval:
        """An interval that holds the term's values."""
        return self._enclosure.term(term)

    def sign(self, term: Term, chain: int = CHAIN_LENGTH) -> Signs:
        """The signs that the term may have."""
        if (term, chain) not in self._signs:
            signs = self._plain_sign(term)
            if not settled(signs) and chain == CHAIN_LENGTH:
                signs &= self.factored_sign(term)
            if not settled(signs) and chain:
                signs &= self._chained_sign(term, chain - 1)
            self._signs[term, chain] = signs
        return self._signs[term, chain]

    def shows(self, constraint: Constraint) -> bool:
        """Whether the constraint is seen to hold."""
        return self.empty or within(self.sign(constraint.term), constraint.signs)

    def clear(self, constraint: Constraint) -> Constraint:
        """An equivalent constraint without denominators or factors of known strict sign."""
        way, kept = self.cleared_factors(constraint)
        term = product(base**k for base, k in kept.items()) * way
        return Constraint(term, constraint.signs).upright()

    def cleared_factors(self, constraint: Constraint) -> Factors:
        """The factors of that constraint's term, before it is set upright."""
        coefficient, powers = factorise(constraint.term)
        if not coefficient:
            return Factors(0, {})
        way, kept = (1 if coefficient > 0 else -1), {}
        for base, k in powers.items():
            signs = self.sign(base) & (NONZERO if k < 0 else ANY)
            signs &= ANY if k.denominator == 1 else NONNEGATIVE
            even = k.denominator == 1 and k.numerator % 2 == 0
            if signs in STRICT and not even:
                way *= direction(signs)
            elif not even or signs & NULL:
                kept[base] = 1 + even
        return Factors(way if constraint.ordered else 1, kept)

    def chains(self, term: Term) -> Iterator[tuple[Constraint, Rational, Term]]:
        """Each fact, a multiple of it that cancels a monomial of the term, and what is left."""
        for monomial, c in term.parts.items():
            for fact in self._by_monomial.get(monomial, ())[:4] if monomial else ():
                ratio = c / fact.term.parts[monomial]
                rest = term - fact.term * ratio
                if fact.signs != NONZERO and len(rest.parts) <= len(term.parts) + 1:
                    yield fact, ratio, rest

    def _link(self, fact: Constraint) -> None:
        scaled = fact.term * (1 / fact.term.content)
        self._known[scaled] = self._known.get(scaled, ANY) & fact.signs
        self._known[-scaled] = flipped(self._known[scaled])
        self.links.append(fact)
        for monomial in fact.term.parts:
            self._by_monomial.setdefault(monomial, []).append(fact)

    def _forget(self) -> None:
        self._enclosure = Enclosure(self.box)
        self._signs: dict[tuple[Term, int], Signs] = {}

    def _plain_sign(self, term: Term) -> Signs:
        signs = self.enclose(term).signs
        if self._known and not settled(signs):
            signs &= self._known.get(term * (1 / term.content), ANY)
        return signs

    def factored_sign(self, term: Term) -> Signs:
        """The signs that the term's factors allow."""
        if (ratio := exponentiated(term)) is not None:
            return self.sign(ratio)
        if term.atom:
            return ANY
        coefficient, powers = factorise(term)
        signs = POSITIVE if coefficient > 0 else NEGATIVE if coefficient < 0 else NULL
        for base, k in powers.items():
            whole = len(base.parts) > 1 and len(powers) == 1
            factor = self.sign(base, CHAIN_LENGTH - whole) & (NONZERO if k < 0 else ANY)
            if k.denominator != 1:
                factor &= NONNEGATIVE
            elif k.numerator % 2 == 0:
                factor = times(factor, factor) & NONNEGATIVE
            signs = times(signs, factor)
        return signs

    def _chained_sign(self, term: Term, chain: int) -> Signs:
        signs = ANY
        for fact, ratio, rest in self.chains(term):
            signs &= added(fact.signs if ratio > 0 else flipped(fact.signs), self.sign(rest, chain))
            if settled(signs):
                break
        return signs


def added(first: Signs, second: Signs) -> Signs:
    """The signs of a sum."""
    return of_signs(first).plus(of_signs(second or ANY)).signs


def exponentiated(term: Term) -> Term | None:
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


def settled(signs: Signs) -> bool:
    """Whether at most one sign is left."""
    return signs in (0, NEGATIVE, NULL, POSITIVE)
