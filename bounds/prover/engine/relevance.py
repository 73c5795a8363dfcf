"""Choosing the few facts that a claim needs, out of the hundreds that a derivation may bring."""

from collections.abc import Iterator, Sequence

import numpy as np

from bounds.algebra.region import is_range, region_of
from bounds.algebra.signs import Constraint
from bounds.algebra.terms import Atom
from bounds.prover.engine.drawing import samples_of
from bounds.prover.engine.problem import Subgoal, pose

_FEW = 3
_SIMILAR = 4
_MAX_NEEDED = 12


def selections(facts: Sequence[Constraint], claim: Constraint) -> Iterator[Subgoal]:
    """The claim under wider and wider choices of the facts, the last of which is all of them."""
    facts = _connected(facts, claim.term.variables)
    ranges = [fact for fact in facts if is_range(fact)]
    links = [fact for fact in facts if not is_range(fact)]
    if links and claim.term.variables:
        if len(links) <= _FEW + _SIMILAR and _evident(facts, claim):
            yield Subgoal(tuple(facts), claim)
        yield Subgoal((*ranges, *(f for f in links if f.term in (claim.term, -claim.term))), claim)
    if len(links) > 1 and claim.term.variables:
        needed = _needed(ranges, links, claim)
        yield Subgoal((*ranges, *needed), claim)
        if len(links) > _FEW + _SIMILAR:
            similar = sorted(links, key=lambda fact: -_likeness(fact, claim))[:_SIMILAR]
            yield Subgoal((*ranges, *needed, *similar), claim)
    yield Subgoal(tuple(facts), claim)


def _evident(facts: Sequence[Constraint], claim: Constraint) -> bool:
    return pose(Subgoal(tuple(facts), claim), deadline=0) is None


def _connected(facts: Sequence[Constraint], variables: frozenset[Atom]) -> list[Constraint]:
    """The facts that are linked to the variables through shared ones, or all if there are none."""
    if not variables:
        return list(facts)
    neighbours: dict[Atom, set[Atom]] = {}
    for fact in facts:
        for x in fact.term.variables:
            neighbours.setdefault(x, set()).update(fact.term.variables)
    reached, waiting = set(variables), list(variables)
    while waiting:
        new = neighbours.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return [fact for fact in dict.fromkeys(facts) if fact.term.variables <= reached]


def _needed(
    ranges: list[Constraint], links: list[Constraint], claim: Constraint
) -> list[Constraint]:
    """Add the fact that rules out the most counterexamples, until none is seen."""
    names = claim.term.variables.union(*(fact.term.variables for fact in links))
    chosen: list[Constraint] = []
    while len(chosen) < _MAX_NEEDED:
        samples = samples_of(
            region_of(frozenset([*ranges, *chosen])).facts,
            names.union(*(r.term.variables for r in ranges)),
        )
        values = samples.of(claim.term)
        wrong = samples.where(values.violate(claim.signs) | np.isnan(values.value))
        rest = [fact for fact in links if fact not in chosen]
        if not wrong.count or not rest:
            break
        ruled_out = {f: int(wrong.of(f.term).violate(f.signs).sum()) for f in rest}
        best = max(rest, key=lambda f: (ruled_out[f] * (1 + _likeness(f, claim)), -len(f.term.key)))
        if not ruled_out[best]:
            break
        chosen.append(best)
    return chosen


def _likeness(fact: Constraint, claim: Constraint) -> float:
    ours, theirs = ({*c.term.nested_atoms, *c.term.parts} for c in (fact, claim))
    return len(ours & theirs) / len(ours | theirs)
