"""Looks for one small edit after which a false step is proved."""

from collections.abc import Sequence
from itertools import islice

from bounds.checking.trial import Trial
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.terms import Binary, Call, Expr, Relation, free_variables, number
from bounds.numeric.evaluate import NoValue, holds
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Verdict, Witness
from bounds.prover.scalars import Claim, Scalars
from bounds.prover.verdict import decide
from bounds.refute.edits import edits

_MOST_EDITS = 600
_MOST_TRIES = 12
_SECONDS = 4.0
_EDIT_SECONDS = 1.0


def find_repair(
    claim: Relation, premises: Sequence[Premise], scalars: Scalars, witness: Witness, effort: Effort
) -> str | None:
    """Each edit is tried on the counterexamples so far, and only one that survives is proved.

    One that needs an unproved or lapsed claim is the second choice, as those may pin the letters.
    """
    effort, witnesses, tries = effort.share(0.9, _SECONDS), [witness], 0
    firm = [p for p in premises if p.standing not in (Standing.CLAIMED, Standing.PERHAPS)]
    second_choice = None
    for edited in islice(edits(claim), _MOST_EDITS):
        if effort.remaining <= 0 or tries >= _MOST_TRIES:
            break
        relation = scalars.translated(edited)
        assert isinstance(relation, Relation)
        if edited.left == edited.right or any(_rules_out(w, relation) for w in reversed(witnesses)):
            continue
        tries += 1
        judgement = decide(
            scalars.bearing, [Implication((), (relation,))], effort.share(0.5, _EDIT_SECONDS)
        )
        if judgement.witness:
            witnesses.append(judgement.witness)
        elif judgement.verdict is Verdict.PROVED and _is_tight(relation, scalars, effort):
            trial = Trial([Claim((), (edited,))])
            if trial.under(firm, effort.share(0.5)).verdict is Verdict.PROVED:
                return to_text(edited)
            if not second_choice and trial.under(premises, effort).verdict is Verdict.PROVED:
                second_choice = to_text(edited)
    return second_choice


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


def _rules_out(witness: Witness, relation: Relation) -> bool:
    """Whether it fails at the point, or has an unknown of which nothing at all was said."""
    variables = free_variables(relation)
    if any(variable.name not in witness.point for variable in variables):
        return True
    try:
        point = {variable: witness.point[variable.name] for variable in variables}
        return holds(relation, point, algebra=False, most_bits=64) is False
    except NoValue:
        return True
