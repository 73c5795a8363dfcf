"""Treats the sides of earlier steps as unknowns, known only by their signs and by those steps.

From `A <= B` and `C <= D`, that `A*C <= B*D` is then plain arithmetic, however hard A to D are.
What holds for all such unknowns holds for the sides themselves.
"""

from collections.abc import Mapping, Sequence

from bounds.elaborate.steps import supply, with_values
from bounds.logic.terms import (
    Comparison,
    Expr,
    Relation,
    Statement,
    Sum,
    Variable,
    children,
    free_variables,
    map_children,
    number,
)
from bounds.prover.attempts import Effort, find_proof, narrowed
from bounds.prover.goal import Proof, Proofs

_SIGNS: tuple[Comparison, ...] = (">", ">=", "<", "<=")


def prove_abstractly(
    facts: Sequence[Relation], known: Statement, claim: Relation, effort: Effort
) -> Proof | None:
    """A proof of the claim from `known`, which holds wherever the facts do."""
    sides = dict.fromkeys(side for relation in known for side in children(relation))
    compound = [side for side in sides if children(side) and free_variables(side)]
    names = {side: Variable(f"#{i}") for i, side in enumerate(compound)}
    *steps, goal = (r.map(lambda side: _renamed(side, names)) for r in (*known, claim))
    if goal == claim:
        return None

    proofs: list[Proof] = []
    signs: list[Relation] = []
    for side in (side for side in compound if names[side] in free_variables(goal)):
        for op in _SIGNS:
            sign = narrowed(facts, (), Relation(op, side, number(0)))
            if proof := find_proof(sign, effort.share(0.3)):
                proofs.append(proof)
                signs.append(Relation(op, names[side], number(0)))
                break

    # Each step now relates unknowns, plain variables and constants. The goal may have lost what
    # gave it a value, and then no proof is found.
    if (proof := find_proof(narrowed((*facts, *signs, *steps), (), goal), effort)) is None:
        return None
    theorem = with_values(proof.theorem, {name: side for side, name in names.items()})
    theorem = supply(theorem, *(sign.theorem for sign in proofs))
    return Proof("their bounds combine", theorem, Proofs((proof, *proofs)).rests_on)


def _renamed(node: Expr, names: Mapping[Expr, Variable]) -> Expr:
    if node in names:
        return names[node]
    return node if isinstance(node, Sum) else map_children(node, lambda c: _renamed(c, names))
