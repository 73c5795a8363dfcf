"""Judges a step whose symbols are all declared, where some of them are not plain numbers."""

from collections.abc import Sequence
from dataclasses import replace

from bounds.language.printing import to_text
from bounds.logic.terms import Apply, Formulas, Statement, Variable, free_variables
from bounds.prover.assumptions import Met, examine_assumptions
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Judgement, Verdict
from bounds.prover.scalars import Claim, Fact, Scalars, to_scalars
from bounds.prover.verdict import decide

UNCONFIRMED = Judgement(
    Verdict.UNDECIDED,
    "it does not follow by arithmetic alone, with its other terms taken as unknown numbers",
)


def judge_declared(facts: Formulas, claims: Sequence[Claim], effort: Effort) -> Judgement:
    """A witness counts only if the unknowns that stand for terms can really have its values."""
    with effort.guarded():
        scalars = to_scalars([Fact(fact) for fact in facts], claims, effort, presuppose=False)
        judgement = decide_scalars(scalars, scalars.facts, effort)
        if judgement.witness is None:
            return judgement
        apart = scalars.atoms.independence(*scalars.facts, *scalars.written)
        if apart and scalars.whole:
            judgement = decide((*scalars.facts, *apart), scalars.parts, effort)
        # A term may lack a value only outside the cases, which the search for one does not know of.
        is_in_cases = judgement.verdict is Verdict.REFUTED or not scalars.cases[1:]
        is_genuine = apart is not None and scalars.whole and is_in_cases
        return judgement if judgement.witness and is_genuine else UNCONFIRMED
    return Judgement(Verdict.UNDECIDED, f"internal error: {effort.faults[0]}")


def decide_scalars(scalars: Scalars, facts: Statement, effort: Effort) -> Judgement:
    """The prover's judgement. A proof says which terms it takes to have values."""
    judgement = decide(facts, scalars.parts, effort)
    if judgement.verdict is not Verdict.PROVED:
        return judgement
    met = (examine_assumptions((*facts, *case), effort.share(0.3)) for case in scalars.cases)
    if not any(isinstance(outcome, Met) for outcome in met):
        return Judgement(Verdict.UNDECIDED, "no point was found that meets the assumptions")
    present = free_variables(*scalars.written)
    terms = (term for unknown, term in scalars.atoms.terms.items() if unknown in present)
    presupposed = {
        f"{to_text(t)} has a value" for t in terms if not isinstance(t, Variable | Apply)
    }
    return replace(
        judgement, rests_on=judgement.rests_on | presupposed, holes=judgement.holes | {"unknowns"}
    )
