"""Goals in normal form, and what a tactic makes of one.

A problem asks that its claim hold at each point of its region *where the claim has a value*. So a
subgoal never needs to be defined everywhere; instead, a tactic that relies on a subgoal at some
point must know that the subgoal's facts and claim have values there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from bounds.algebra.calculus import conditions, linear_in_variable
from bounds.algebra.region import Region, is_range, region_of
from bounds.algebra.signs import STRICT, Constraint
from bounds.algebra.terms import ZERO, Atom, Term
from bounds.prover.engine.drawing import samples_of
from bounds.prover.engine.samples import Samples


class Subgoal(NamedTuple):
    """Show `claim` wherever `facts` hold."""

    facts: tuple[Constraint, ...]
    claim: Constraint


class Reduction(NamedTuple):
    """An argument by which the subgoals settle a problem. The main subgoal comes first."""

    argument: str
    subgoals: tuple[Subgoal, ...] = ()


@dataclass(frozen=True)
class Problem:
    """A simplified claim and the facts that bear on it. The claim is upright."""

    facts: tuple[Constraint, ...]
    claim: Constraint
    region: Region = field(compare=False)
    deadline: float = field(compare=False)

    @cached_property
    def cleared(self) -> Constraint:
        """The claim without denominators or factors of known sign."""
        return self.region.clear(self.claim)

    @cached_property
    def variables(self) -> list[Atom]:
        """The variables of the claim."""
        return sorted(self.cleared.term.variables)

    @cached_property
    def names(self) -> frozenset[Atom]:
        """The variables of the claim and of the facts."""
        return self.claim.term.variables.union(*(fact.term.variables for fact in self.facts))

    @cached_property
    def samples(self) -> Samples:
        """Points of the region, to guide the search."""
        return samples_of(self.facts, self.names)

    def subgoal(self, claim: Constraint, *assumed: Constraint) -> Subgoal:
        """Another claim under the same facts, and perhaps some more."""
        return Subgoal((*self.facts, *assumed), claim)

    def substituted(self, values: dict[Atom, Term], *assumed: Constraint) -> Subgoal:
        """The problem with some atoms replaced by terms that equal them."""

        def changed(constraint: Constraint) -> Constraint:
            return Constraint(self.region.rewrite(constraint.term, values), constraint.signs)

        return Subgoal((*map(changed, self.facts), *assumed), changed(self.claim))


Rule: TypeAlias = Callable[[Problem], Iterator[Reduction | None]]
"""A tactic on problems: it offers reductions, the likeliest first, and None after vain work."""


def pose(subgoal: Subgoal, deadline: float) -> Problem | None:
    """The subgoal in normal form, or None if signs and intervals alone show it."""
    region = region_of(frozenset(subgoal.facts))
    if region.empty:
        return None
    term = region.rewrite(subgoal.claim.term)
    if implied := [c for c in conditions(term) if not region.shows(c)]:
        region = region.narrowed(implied)
        term = ZERO if region.empty else region.rewrite(term)
    claim = Constraint(region.cancel(term * (1 / term.content)), subgoal.claim.signs).upright()
    if region.shows(claim) or region.shows(cleared := region.clear(claim)):
        return None
    if cleared.term.variables < claim.term.variables:
        claim = cleared
    facts = _bearing(region, claim.term.variables)
    if len(facts) < len(region.facts):
        region = region_of(frozenset(facts))
    return None if region.empty else Problem(region.facts, claim, region, deadline)


def _bearing(region: Region, needed: frozenset[Atom]) -> list[Constraint]:
    """The facts without those that a free choice of some other variable always meets."""
    kept = dict.fromkeys(region.facts)
    mentions: dict[Atom, list[Constraint]] = {}
    for fact in kept:
        for x in fact.term.variables - needed:
            mentions.setdefault(x, []).append(fact)
    waiting = sorted(mentions)
    while waiting:
        x = waiting.pop()
        about = [fact for fact in mentions[x] if fact in kept]
        if all(map(is_range, about)) or _one_sided(about, x, region):
            for fact in about:
                del kept[fact]
                waiting += sorted(fact.term.variables - needed)
    return list(kept)


def _one_sided(facts: list[Constraint], x: Atom, region: Region) -> bool:
    ways = set()
    for fact in facts:
        parts = linear_in_variable(fact.term, x)
        if not parts or not (fact.ordered or len(facts) == 1):
            return False
        ways.add(region.sign(parts[0]))
    return len(ways) == 1 and ways <= set(STRICT)
