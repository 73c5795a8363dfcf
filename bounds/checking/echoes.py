"""Tells a step that only carries on an earlier slip from a second slip."""

from collections.abc import Sequence

from bounds.checking.choices import is_range
from bounds.checking.granted.usual import with_values
from bounds.checking.trial import Trial
from bounds.language.derivation import Premise, Setting
from bounds.logic.terms import Binary, Expr, Relation, subterms
from bounds.prover.assumptions import Met, examine_assumptions
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Claim

_SECONDS = 1.0


def echo(setting: Setting, trial: Trial, failure: Judgement, effort: Effort) -> Judgement | None:
    """The verdict on a false step, if a slip explains it.

    It keeps its witness, so that no later step is granted it.
    """
    if len(trial.formulas) != 1 or not isinstance(step := trial.formulas[0], Relation):
        return None

    def is_proved(claim: Relation, *more: Premise) -> bool:
        brief, premises = effort.share(0.3, _SECONDS), (*more, *failure.premises)
        return Trial([Claim((), (claim,))]).under(premises, brief).verdict is Verdict.PROVED

    def may_follow(slip: Premise) -> bool:
        """Whether no point tells two equations in fractions apart, where a proof is slow."""
        few = with_values(trial, [slip, *filter(is_range, failure.premises)], effort)
        scalars = trial.scalars(few, effort)
        is_plain = step.op == "=" and scalars.whole and not scalars.atoms.terms
        is_plain &= any(isinstance(t, Binary) and t.op == "/" for t in subterms(step))
        point = is_plain and examine_assumptions(scalars.facts, effort.share(0.2, _SECONDS))
        if not isinstance(point, Met):
            return False  # a slip that holds nowhere tells nothing apart
        return not trial.under(few, effort.share(0.4, _SECONDS), 1).witness

    if step in _relations(setting.slips):  # it says the same, and is as wrong
        return None
    sound = _relations(setting.premises)
    latest = max(setting.slips, key=lambda each: each.line, default=None)
    for slip in setting.slips:
        for false in _relations([slip]):
            # A mistyped middle term spoils the comparisons on both its sides.
            is_bridged = false.right == step.left and false.left != step.right
            is_bridged = is_bridged and is_proved(Relation(step.op, false.left, step.right))
            before, after = reached(step.left, sound), reached(false.right, sound)
            sums_up = false.left in before and step.right in after
            is_near = not {false.left, false.right}.isdisjoint((*before, step.right))
            is_near |= slip is latest and false.op == step.op
            if is_bridged or sums_up or (is_near and (may_follow(slip) or is_proved(step, slip))):
                reason = f"it only carries on line {slip.line}, so look at that first"
                return Judgement(Verdict.UNDECIDED, reason, failure.witness, cause=Cause.NEEDS_FACT)
    return None


def _relations(premises: Sequence[Premise]) -> list[Relation]:
    stated = (formula for p in premises if p.step is not None for formula in p.statement)
    return [formula for formula in stated if isinstance(formula, Relation)]


def reached(start: Expr, links: Sequence[Relation]) -> set[Expr]:
    """The sides that a chain leads to from `start`."""
    sides = {start}
    while more := {link.right for link in links if link.left in sides} - sides:
        sides |= more
    return sides
