"""What is worth adding to a verdict. Each remark is proved before it is made."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from bounds.language.printing import to_text
from bounds.logic.relevance import related, variables_in
from bounds.logic.terms import Expr, Number, Relation, Statement
from bounds.numeric.evaluate import holds
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.goal import Proof
from bounds.prover.judgement import Implication, Witness
from bounds.prover.questions import Question
from bounds.refute.chart import ExactPoint, variables_of
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem
from bounds.refute.threshold import thresholds

_TRIES = 60


class Remark(NamedTuple):
    """A sentence, and the classical results behind it."""

    argument: str
    rests_on: frozenset[str] = frozenset()


def _proved(
    facts: Sequence[Relation], premise: Statement, claim: Relation, effort: Effort
) -> Proof | None:
    question = Question(facts, premise, claim)
    if question.counterexample(effort, _TRIES) is not None:
        return None
    return find_proof(question.goal, effort.share(0.5))


def _is_met(relations: Statement, effort: Effort) -> bool:
    return Hunt(Problem(relations)).run(effort.deadline, _TRIES) is not None


def _constant_truth(side: Statement, facts: Sequence[Relation], effort: Effort) -> str | None:
    if all(_proved(facts, (), relation, effort) for relation in side):
        return "true"
    return "false" if _proved(facts, side[:-1], side[-1].negated(), effort) else None


def settled_sides(
    kind: str, claim: Implication, facts: Sequence[Relation], effort: Effort
) -> Remark | None:
    """Says so if a link holds only because the assumptions leave its sides no choice."""
    sides = (claim.conclusion, claim.premise) if kind == "if" else (claim.premise, claim.conclusion)
    if not variables_of(*claim.premise, *claim.conclusion):
        return None
    first = _constant_truth(sides[0], facts, effort.share(0.5))
    if kind == "iff" and not first:
        return None
    second = _constant_truth(sides[1], facts, effort)
    if first and second:
        both = f"both are always {first}"
        how = both if first == second else f"the first is always {first}, the second {second}"
        return Remark(f"The link holds only because the assumptions settle both sides: {how}")
    premise, conclusion = (second, first) if kind == "if" else (first, second)
    if premise == "false":
        return Remark("The link holds only because the assumptions rule out its premise")
    if conclusion == "true":
        return Remark("The assumptions alone give the link's conclusion")
    return None


def where_it_fails(witness: Witness, facts: Sequence[Relation], effort: Effort) -> Remark | None:
    """Ranges of one variable on which a refuted relation holds, and on which it fails."""
    claim = witness.relation
    if claim is None or not variables_in(claim):
        return None
    context = related(facts, variables_in(claim))
    point: ExactPoint = {}
    for variable in variables_of(*context, claim):
        value = witness.point[variable.name]
        point[variable] = value.value if isinstance(value, Number) else value
    for x in variables_of(claim)[:4]:
        edges = thresholds(claim, context, point, x, effort.deadline)
        edges = [edge for edge in edges if _is_met((*context, edge.true), effort)]
        good = [(edge.true, _proved(context, (edge.true,), claim, effort)) for edge in edges]
        if not (good := [(where, proof) for where, proof in good if proof]):
            continue
        text = "It holds for " + " and for ".join(_shown((where,)) for where, _ in good)
        rests_on = frozenset().union(*(proof.rests_on for _, proof in good if proof))
        bad = tuple(edge.false for edge in edges)
        covered = all(holds(bound, point) for bound in bad)
        if covered and (failure := _proved(context, bad, claim.negated(), effort)):
            return Remark(f"{text}, and fails for {_shown(bad)}", rests_on | failure.rests_on)
        return Remark(text, rests_on)
    return None


def _shown(bounds: Statement) -> str:
    """`x >= 1, x <= 2` as `1 <= x <= 2`, or as `x = 1` if the ends meet."""
    ends = [_decimal(bound.right) for bound in bounds]
    name = to_text(bounds[0].left)
    if len(bounds) == 1:
        return f"{name} {bounds[0].op} {ends[0]}"
    if ends[0] == ends[1]:
        return f"{name} = {ends[0]}"
    return f"{ends[0]} {bounds[0].op.replace('>', '<')} {name} {bounds[1].op} {ends[1]}"


def _decimal(end: Expr) -> str:
    assert isinstance(end, Number)
    return f"{Decimal(end.value.numerator) / end.value.denominator:g}"
