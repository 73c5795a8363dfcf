"""Goals in normal form, and what a tactic makes of one.

A problem asks that its claim hold at each point of its region *where the claim has a value*. So a
subgoal never needs to be defined everywhere; instead, a tactic that relies on a subgoal at some
point must know that the subgoal's facts and claim have values there.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from bounds.algebra.calculus import conditions, linear_in_variable
from bounds.algebra.factors import factorise
from bounds.algebra.region import Region, is_range, region_of
from bounds.algebra.signs import STRICT, Constraint
from bounds.algebra.terms import ZERO, Atom, Term
from bounds.elaborate.reasoner import RegionReasoner, reasoner_of
from bounds.elaborate.writer import Subgoal as Subgoal
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import conclude, formula, rescaled, signed, written
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.drawing import samples_of
from bounds.prover.engine.samples import Samples


class Reduction(NamedTuple):
    """An argument by which the subgoals settle a problem. The main subgoal comes first.

    Should it win, `justify` makes the kernel's proof of the problem from those of the subgoals.
    """

    argument: str
    subgoals: tuple[Subgoal, ...]
    justify: Callable[[Writer], Theorem]
    roles: Mapping[Subgoal, str] = {}  # what some of the subgoals say, for a reader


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
    regions, claim = _simplified(subgoal)
    region = regions[-1]
    if region.shows(claim) or region.shows(cleared := region.clear(claim)):
        return None
    claim = _plainest(region, claim, cleared)
    region = _narrowest(region, claim)
    return None if region.empty else Problem(region.facts, claim, region, deadline)


def unposed(subgoal: Subgoal, solved: tuple[Problem, Theorem] | None) -> Theorem:
    """The proof of a subgoal, from that of its problem if it has one."""
    regions, claim = _simplified(subgoal)
    *outer, inner = map(reasoner_of, regions)
    goal = formula(subgoal.claim)
    if inner.region.empty:
        proof = inner.close(inner.prove(goal))
        return outer[0].close(proof) if outer else proof
    rewritten = formula(outer[0].constraint(goal)) if outer else goal
    proof, wanted = _simplified_proof(inner, claim, solved), inner.constraint(rewritten)
    if proof.conclusion != formula(wanted):  # fractions have cancelled
        claim, proof = inner.read(proof)
        ratio = factorise(wanted.term).coefficient / (factorise(claim.term).coefficient or 1)
        unscaled = rescaled(signed(written(wanted.term), wanted.signs), claim, proof, ratio)
        proof = conclude(wanted, written(wanted.term), unscaled)
    proof = inner.close(inner.back(rewritten, proof))
    return outer[0].close(outer[0].back(goal, proof)) if outer else proof


def _simplified_proof(
    inner: RegionReasoner, claim: Constraint, solved: tuple[Problem, Theorem] | None
) -> Theorem:
    region = inner.region
    if solved is None:
        if region.shows(claim) or region.shows(cleared := region.clear(claim)):
            return inner.show(claim)
        narrower = _narrowest(region, _plainest(region, claim, cleared))
        return reasoner_of(narrower).close(reasoner_of(narrower).prove(formula(claim)))
    problem, proof = solved
    if problem.region is not region:
        proof = reasoner_of(problem.region).close(proof, inner.known)
    return proof if problem.claim == claim else inner.uncleared(claim, proof)


def _simplified(subgoal: Subgoal) -> tuple[list[Region], Constraint]:
    """The region, perhaps a part of it in which the claim has a value, and the claim there."""
    regions = [region := region_of(frozenset(subgoal.facts))]
    term = ZERO if region.empty else region.rewrite(subgoal.claim.term)
    if implied := [c for c in conditions(term) if not region.shows(c)]:
        regions.append(region := region.narrowed(implied))
        term = ZERO if region.empty else region.rewrite(term)
    claim = Constraint(region.cancel(term * (1 / term.content)), subgoal.claim.signs)
    return regions, claim.upright()


def _plainest(region: Region, claim: Constraint, cleared: Constraint) -> Constraint:
    """The cleared form if it has fewer variables, unless its roots hide what its factors were."""
    if not cleared.term.variables < claim.term.variables:
        return claim
    hides = len(factorise(cleared.term).powers) < len(region.cleared_factors(claim).powers)
    return claim if hides else cleared


def _narrowest(region: Region, claim: Constraint) -> Region:
    facts = _bearing(region, claim.term.variables)
    return region_of(frozenset(facts)) if len(facts) < len(region.facts) else region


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
