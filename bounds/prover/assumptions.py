"""Takes the assumptions in order: each must have a value, and some point must meet them all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bounds.logic.definedness import Obligation
from bounds.logic.relevance import related, variables_in
from bounds.logic.terms import Relation
from bounds.prover.attempts import Effort
from bounds.prover.domain import Hole, examine_domain
from bounds.prover.goal import Proof, Proofs
from bounds.prover.questions import Question
from bounds.refute.chart import ExactPoint
from bounds.refute.hunt import FIRST_LOOK, Hunt, extended
from bounds.refute.problem import Problem


@dataclass(frozen=True, slots=True)
class Met:
    """The assumptions are proved to have values, and `point` is confirmed to meet them."""

    point: ExactPoint
    defined: Proofs


@dataclass(frozen=True, slots=True)
class Trouble:
    """The first assumption that goes wrong, and how.

    `Proofs` show that all so far have values and, last, that the earlier ones rule it out.
    None says that no point was found to meet it.
    """

    fact: Relation
    finding: Hole | Obligation | Proofs | None
    allowed: ExactPoint = field(default_factory=dict)  # for a hole: a point that meets those before


class _Prefix:
    """Remembers what is known of some first assumptions, since many steps share them."""

    met: Met | None = None


@lru_cache(maxsize=1 << 13)
def _extended(prefix: _Prefix | None, fact: Relation) -> _Prefix:
    return _Prefix()


def examine_assumptions(facts: Sequence[Relation], effort: Effort) -> Met | Trouble:
    """A point that meets well-defined assumptions, or the trouble with them."""
    met, prefix = Met({}, Proofs()), None
    unmet: list[Relation] = []  # a later assumption may yet lead to a point, or to a contradiction
    for count, fact in enumerate(facts):
        prefix = _extended(prefix, fact)
        if prefix.met:
            met, unmet = prefix.met, []
            continue
        earlier = facts[:count]
        domain = examine_domain((fact,), earlier, effort)
        if isinstance(domain, Hole):
            if unmet:
                break
            return Trouble(fact, domain, met.point)
        if isinstance(domain, Obligation):
            return Trouble(fact, domain)
        share = effort.share(0.9 if count == len(facts) - 1 else 0.4)
        found = _meet(fact, earlier, None if unmet else met.point, share)
        if isinstance(found, Proof):
            return Trouble(fact, Proofs((*met.defined, *domain, found)))
        unmet = [*unmet, fact] if found is None else _left_unmet(unmet, found)
        met = Met({**met.point, **(found or {})}, Proofs((*met.defined, *domain)))
        prefix.met = None if unmet else met
    return Trouble(unmet[0], None) if unmet else met


def _left_unmet(unmet: list[Relation], point: ExactPoint) -> list[Relation]:
    """The facts that a point does not cover. It meets all facts about the variables that it has."""
    return [fact for fact in unmet if variables_in(fact).isdisjoint(point)]


def _meet(
    fact: Relation, earlier: Sequence[Relation], known: ExactPoint | None, effort: Effort
) -> ExactPoint | Proof | None:
    """New values with which the fact is met too, or a proof that there are none."""
    if known is not None and (point := extended(known, (fact,), effort.deadline, 10)) is not None:
        return point
    context = (*related(earlier, variables_in(fact)), fact)
    if (point := Hunt(Problem(context)).run(effort.deadline, FIRST_LOOK)) is not None:
        return point
    return Question(earlier, (), fact.negated()).settle(effort)
