"""What can be told quickly about the points that meet some constraints."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from bounds.algebra.calculus import conditions, linear
from bounds.algebra.knowledge import Knowledge, exponentiated, settled
from bounds.algebra.signs import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    STRICT,
    Constraint,
    Signs,
    direction,
    within,
)
from bounds.algebra.terms import ZERO, Atom, Term
from bounds.numeric.intervals import BOTTOM, REALS, TOP, Interval, finite, of_signs

_DERIVED_DIGITS = 4
_MAX_SIGNED_LINKS = 12

How: TypeAlias = Literal[
    "rewritten",
    "argument",
    "cleared",
    "exponentiated",
    "tightened",
    "sharpened",
    "solved",
    "inside",
]


class Inference(NamedTuple):
    """How a region came to know a fact, and the box and the number of links that it had then."""

    fact: Constraint
    how: How
    source: Constraint
    atom: Atom | None
    box: dict[Atom, Interval]
    links: int


class Region(Knowledge):
    """The points at which some constraints all have a value and hold.

    `facts` follow from the constraints and, unless the region is `empty`, say as much. `log` tells
    how, so that a proof can be written afterwards. If it is empty, `clash` is known to be false.
    """

    def __init__(self, constraints: Iterable[Constraint]) -> None:
        super().__init__({}, ())
        self.given = sorted(constraints, key=_simplest_first)
        self.log: list[Inference] = []
        self.clash: Constraint | None = None
        for constraint in self.given:
            self._assume(constraint)
        for link in [*reversed(self.links), *self.links]:
            self._narrow(link)
        for link in self.links[:_MAX_SIGNED_LINKS]:
            self._narrow_by_signs(link)
        for link in self.links:
            if not self.enclose(link.term).signs & link.signs:
                self._refute(link)
        self.facts = (*self._ranges(), *filter(self._informative, self.links))

    def narrowed(self, constraints: Iterable[Constraint]) -> "Region":
        """The part of the region in which some more constraints hold."""
        return region_of(frozenset([*self.facts, *constraints]))

    def _infer(
        self, fact: Constraint, how: How, source: Constraint, atom: Atom | None = None
    ) -> Constraint:
        if fact != source:
            self.log.append(Inference(fact, how, source, atom, self.box, len(self.links)))
        return fact

    def _refute(self, fact: Constraint) -> None:
        self.empty, self.clash = True, self.clash or fact

    def _assume(self, constraint: Constraint) -> None:
        if self.empty:
            return
        constraint = constraint.upright()
        term = self.rewrite(constraint.term)
        whole = self._infer(Constraint(term, constraint.signs), "rewritten", constraint)
        for atom in term.atoms if whole.ordered else ():
            if parts := self._for_each_argument(term, atom):
                for part in parts:
                    self._assume(
                        self._infer(Constraint(part, whole.signs), "argument", whole, atom)
                    )
                return
        for fact in (*conditions(term), whole):
            if not self.empty and not within(self._plain_sign(fact.term), fact.signs):
                fact = self._infer(self.clear(fact), "cleared", fact)
                if (ratio := exponentiated(fact.term)) is not None:
                    fact = self._infer(Constraint(ratio, fact.signs), "exponentiated", fact)
                    fact = self._infer(self.clear(fact), "cleared", fact)
                self._record(self._infer(tightened(fact), "tightened", fact))

    def _for_each_argument(self, term: Term, atom: Atom) -> list[Term]:
        """The terms of which this one is the least: `m - max(a, b)` gives `m - a` and `m - b`."""
        if atom.kind in ("min", "max") and (parts := linear(term, atom)):
            slope, offset = parts
            if direction(self.sign(slope)) == (1 if atom.kind == "min" else -1):
                return [slope * arg + offset for arg in atom.args]
        return []

    def _record(self, fact: Constraint) -> None:
        before = self._plain_sign(fact.term)
        if not before & fact.signs:
            self._refute(fact)
        if self.empty or within(before, fact.signs):
            return
        if fact.signs == NONZERO and direction(before):
            fact = self._infer(Constraint(fact.term, before & NONZERO).upright(), "sharpened", fact)
            fact = self._infer(tightened(fact), "tightened", fact)
        self._narrow(fact)
        if not is_range(fact):
            self._link(fact)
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
                allowed = allowed if is_range(fact) else allowed.rounded(_DERIVED_DIGITS)
                self._confine(atom, allowed, "solved", fact)

    def _narrow_by_signs(self, fact: Constraint) -> None:
        """Give a variable the sign of a bound on it that intervals cannot sign."""
        for x in fact.term.atoms:
            if (
                x.kind == "unknown"
                and not settled(self.enclose(x.term).signs)
                and fact.signs != NONZERO
            ):
                slope, offset = linear(fact.term, x) or (ZERO, ZERO)
                if (way := self.sign(slope)) in STRICT:
                    excess = of_signs(fact.signs).plus(of_signs(self.sign(-offset) or ANY))
                    allowed = excess if way == POSITIVE else excess.negated()
                    self._confine(x, allowed, "solved", fact)

    def _confine(self, atom: Atom, allowed: Interval, how: How, source: Constraint) -> None:
        whole = allowed.integers() if atom.integer else allowed
        changed = False
        for side in (
            whole._replace(high=TOP, high_open=True),
            whole._replace(low=BOTTOM, low_open=True),
        ):
            before = self._enclosure.atom(atom)
            if self.empty or (after := before.meet(side)) == before:
                continue
            (bound,) = ends(atom.term, side)
            self._infer(bound, how, source, atom)
            if after.empty:
                self._refute(bound)
                return
            self.box, changed = {**self.box, atom: side.meet(self.box.get(atom, REALS))}, True
            self._forget()
        if changed and atom.kind in ("ln", "exp") and atom.arg.atom:
            inner = allowed.exp() if atom.kind == "ln" else allowed.ln()
            outer = Constraint(atom.term, ANY)
            self._confine(atom.arg.atom, inner.rounded(_DERIVED_DIGITS), "inside", outer)

    def _informative(self, fact: Constraint) -> bool:
        return fact.signs != NONZERO or bool(self.enclose(fact.term).signs & NULL)

    def _ranges(self) -> Iterable[Constraint]:
        for atom in sorted(atom for atom in self.box if atom.kind == "unknown"):
            span = self.box[atom]
            is_fixed = span.low == span.high
            yield from (
                [Constraint(atom.term - span.low, NULL)] if is_fixed else ends(atom.term, span)
            )


def ends(term: Term, span: Interval) -> Iterator[Constraint]:
    """That the term lies in the interval."""
    if finite(span.low):
        yield Constraint(term - span.low, POSITIVE if span.low_open else NONNEGATIVE)
    if finite(span.high):
        yield Constraint(-term + span.high, POSITIVE if span.high_open else NONNEGATIVE)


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


def _simplest_first(fact: Constraint) -> tuple[int, int, str, Signs]:
    return len(fact.term.nested_atoms), len(fact.term.key), fact.term.key, fact.signs
