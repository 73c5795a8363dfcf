"""Looks for one small edit after which a false step is proved."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bounds.checking.excuses import equates_names, is_empty, is_excused
from bounds.checking.trial import Trial
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Relation,
    children,
    free_variables,
    number,
)
from bounds.logic.values import ball, combine
from bounds.numeric.evaluate import compare, enclosure
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Verdict, Witness
from bounds.prover.scalars import Claim, Scalars
from bounds.prover.verdict import decide
from bounds.refute.edits import edits

_MOST_EDITS = 900
_MOST_TRIES = 16
_TERMS = 2000
_SECONDS = 4.0
_EDIT_SECONDS = 1.0


def find_repair(
    claim: Relation, premises: Sequence[Premise], scalars: Scalars, witness: Witness, effort: Effort
) -> str | None:
    """Each edit is tried on the counterexamples so far, and only one that survives is proved.

    One that needs an unproved or lapsed claim is the second choice, as those may pin the letters.
    """
    effort, witnesses = effort.share(0.9, _SECONDS), [witness]
    firm = [p for p in premises if p.standing not in (Standing.CLAIMED, Standing.PERHAPS)]
    second_choice = None
    for edited, relation in islice(_survivors(claim, scalars, witnesses, effort), _MOST_TRIES):
        judgement = decide(
            scalars.bearing, [Implication((), (relation,))], effort.share(0.5, _EDIT_SECONDS)
        )
        if judgement.witness:
            witnesses.append(judgement.witness)
        elif judgement.verdict is Verdict.PROVED and _is_tight(relation, scalars, effort):
            trial = Trial([Claim((), (edited,))])
            if trial.under(firm, effort.share(0.5)).verdict is Verdict.PROVED:
                return to_text(edited)
            proof = None if second_choice else trial.under(premises, effort)
            if proof and proof.proof and not is_excused(claim, edited, proof.premises):
                second_choice = to_text(edited)
    return None if equates_names(claim) else second_choice


def _is_tight(relation: Relation, scalars: Scalars, effort: Effort) -> bool:
    """Whether its sides come within a factor of two somewhere, as a junk repair's seldom do."""
    if relation.op == "=":
        return True
    left, right = relation.left, relation.right
    size: Expr = Binary("+", Call("abs", (left,)), Call("abs", (right,)))
    if number(0) in (left, right):
        size = number(1)
    gap = Binary("*", number(3), Call("abs", (Binary("-", left, right),)))
    is_loose = Implication((), (Relation(">", gap, size),))
    nonzero = (*scalars.bearing, Relation(">", size, number(0)))
    return decide(nonzero, [is_loose], effort.share(0.5, _EDIT_SECONDS)).verdict is Verdict.REFUTED


def _survivors(
    claim: Relation, scalars: Scalars, witnesses: list[Witness], effort: Effort
) -> Iterator[tuple[Relation, Relation]]:
    """The edits that hold at the witnesses so far, as written and in the prover's unknowns.

    Of an inequality, the one that holds most narrowly there comes first.
    """
    slack: dict[tuple[Relation, Relation], float] = {}
    for edited in islice(edits(claim), _MOST_EDITS):
        relation = scalars.translated(edited)
        assert isinstance(relation, Relation)
        if edited.left != edited.right and effort.remaining > 0 and not is_empty(claim, edited):
            slack[edited, relation] = 0
    seen = 0
    while effort.remaining > 0:
        for witness in witnesses[seen:]:
            gaps = {pair: _slack(witness, pair[1]) for pair in slack}
            slack = {pair: slack[pair] + gap for pair, gap in gaps.items() if gap is not None}
        if not slack:
            return
        seen, best = len(witnesses), min(slack, key=lambda pair: round(slack[pair], 2))
        del slack[best]
        yield best


def _slack(witness: Witness, relation: Relation) -> float | None:
    """The gap at the point, as a share of the sides. None if it fails, or has a new unknown."""
    variables = free_variables(relation)
    if any(variable.name not in witness.point for variable in variables):
        return None
    point = {variable: witness.point[variable.name] for variable in variables}
    left, right = (enclosure(side, point, terms=_TERMS) for side in children(relation))
    if left is None or right is None or compare(relation.op, combine("-", left, right)) is False:
        return None
    share = abs(ball(left) - ball(right)) / (abs(ball(left)) + abs(ball(right)))
    return float(share) if share.is_finite() else 0
