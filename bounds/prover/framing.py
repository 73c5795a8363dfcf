"""Goes from a proof about normal forms to one of the goal as it is written."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bounds.algebra.functions import ANYWHERE
from bounds.algebra.knowledge import Knowledge
from bounds.algebra.trees import to_constraints, to_term
from bounds.elaborate.reasoner import Reasoner
from bounds.elaborate.steps import Stuck, assumed, supply, with_values
from bounds.elaborate.writing import STAND_INS, formula, written
from bounds.kernel.theorem import Theorem
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import (
    Expr,
    Relation,
    children,
    free_variables,
    map_children,
)
from bounds.prover.goal import Goal
from bounds.prover.table_lemmas import table_lemmas

_PLAIN = Reasoner(Knowledge({}, ()), ANYWHERE)


def as_written(goal: Goal, proof: Theorem) -> Theorem:
    """The claim, from its constraint. The side conditions of the algebra stay hypotheses."""
    proof = _PLAIN.back(_hidden(goal.claim), proof)
    laws = {law.conclusion: law for law in table_lemmas(goal.claim, *goal.facts)}
    sources: dict[Expr, Relation] = {}
    for fact in (*goal.facts, *scalar_part(laws)):
        for constraint in to_constraints([fact]):
            sources.setdefault(formula(constraint), fact)
    proof = supply(proof, *(_read(sources[h]) for h in proof.hypotheses if h in sources))
    present = free_variables(proof.conclusion, *proof.hypotheses)
    proof = with_values(proof, {x: STAND_INS[x].source for x in present if x in STAND_INS})
    return supply(proof, *laws.values())


def completed(
    proof: Theorem, facts: Sequence[Relation], prove: Callable[[Goal], Theorem | None]
) -> Theorem:
    """The theorem from the facts alone.

    A side condition of a fact has to be proved without that fact, so the facts that have none are
    tried first, and then more and more of the others.
    """
    known = set(facts)
    if proof.hypotheses <= known:
        return proof
    plain = tuple(fact for fact in facts if not _needs(fact))
    others = [fact for fact in facts if _needs(fact)]
    found = []
    for condition in sorted(proof.hypotheses - known, key=repr):
        (relation,) = scalar_part([condition]) or (_not_scalar(),)
        own = [i for i, fact in enumerate(others) if _is_about(relation, fact)]
        counts = dict.fromkeys([0, *own[:2], *own[-1:], len(others)])
        attempts = (prove(Goal((*plain, *others[:count]), relation)) for count in counts)
        if (theorem := next(filter(None, attempts), None)) is None:
            raise Stuck(f"a side condition is not proved: {to_text(condition)}")
        found.append(theorem)
    return supply(proof, *found)


def _not_scalar() -> Relation:
    raise Stuck("a side condition is not about numbers")


def _is_about(condition: Relation, fact: Relation) -> bool:
    variables = free_variables(condition)
    return any(variables <= free_variables(need) for need in _needs(fact))


@lru_cache(maxsize=1 << 12)
def _needs(fact: Relation) -> tuple[Relation, ...]:
    return tuple(
        o.condition for o in obligations((fact,), ()) if o.condition and free_variables(o.condition)
    )


@lru_cache(maxsize=1 << 12)
def _read(fact: Relation) -> Theorem:
    return _PLAIN.read(assumed(_hidden(fact)))[1]


def _hidden(relation: Relation) -> Relation:
    """The relation with a variable for each term that the algebra does not look into."""

    def change(node: Expr) -> Expr:
        atom = to_term(node).atom if children(node) else None
        is_hidden = atom is not None and atom.kind == "unknown" and atom.source == node
        return written(to_term(node)) if is_hidden else map_children(node, change)

    return relation.map(change)
