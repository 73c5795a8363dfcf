"""Tells a slip from a step that rests on something that was not read.

Both are false at some point that meets what was read. A slip also looks like one: a small edit
mends it, or nothing in it is left for an unread fact to be about.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.algebra.trees import to_term
from bounds.checking.declared import UNCONFIRMED
from bounds.checking.excuses import equates_names
from bounds.checking.granted.usual import BASES
from bounds.checking.repairs import find_repair
from bounds.checking.trial import Trial
from bounds.language.derivation import Link, Premise, Setting, Show
from bounds.logic.formulas import LOG_BASE
from bounds.logic.relevance import variables_in
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    subterms,
)
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Scalars
from bounds.prover.verdict import decide


def judge_failure(
    entry: Show | Link,
    setting: Setting,
    trial: Trial,
    failure: Judgement,
    perhaps: Sequence[Premise],
    is_muddled: bool,
    effort: Effort,
) -> Judgement:
    """`failure` refutes the step with its terms as unknowns. `is_muddled`: hypotheses clashed."""
    premises = (*failure.premises, *perhaps)
    scalars = trial.scalars(premises, effort)
    apart = scalars.atoms.independence(*scalars.bearing, *scalars.written)
    claim = _single(entry)
    is_equation = claim is not None and claim.op == "="
    doubt = entry.caveat or "the hypotheses that were read contradict each other" * is_muddled
    if apart is None and (doubt or not is_equation):
        return UNCONFIRMED
    if not doubt and (apart or perhaps):
        confirmed = decide((*scalars.bearing, *(apart or ())), scalars.parts, effort.share(0.3))
        if confirmed.verdict is Verdict.REFUTED:
            failure = confirmed
        else:
            doubt = _may_apply(perhaps)
    witness = failure.witness
    assert witness is not None and witness.relation is not None

    is_plain = _is_self_contained(witness.relation, scalars)
    is_tied = not setting.limited and _is_tied(witness.relation, scalars)
    is_tied |= _is_a_maximum(witness.relation, setting)
    repair = None
    if claim and not doubt and (is_equation or is_plain or is_tied):
        repair = find_repair(claim, premises, scalars, witness, effort)
    if repair is None and apart is None:
        return UNCONFIRMED
    shown = tuple(p for p in premises if p.line and variables_in(*p.statement))
    reason = failure.reason + (f" ({BASES[0].text})" if BASES[0] in premises else "")
    found = replace(failure, reason=reason, premises=shown, repair=repair)
    if not doubt and setting.complete and scalars.whole and not scalars.atoms.terms:
        return found
    is_whole_story = setting.explicit and not (setting.limited or doubt or gives_a_name(claim))
    is_plain &= not (_one_sided(witness.relation) and any(map(_has_function, trial.formulas)))
    is_plain &= not (claim and equates_names(claim))
    if repair or (is_plain and is_whole_story and (setting.ranged or _is_rigid(witness.relation))):
        return replace(found, verdict=Verdict.UNDECIDED, cause=Cause.SUSPECT)
    lead = doubt or "it does not follow from what was read"
    return Judgement(Verdict.UNDECIDED, f"{lead}. As it stands, {reason}", cause=Cause.NEEDS_FACT)


def gives_a_name(claim: Expr | None) -> bool:
    """Whether it says what a name equals. That mostly rests on what the name means."""
    match claim:
        case Relation("=", Apply(_, (Variable(),), True)):  # the closed form of a sequence
            return False
        case Relation("=", Variable() | Apply()):
            return True
    return False


def _has_function(claim: Expr) -> bool:
    """Whether it takes a function at two places. How its values are tied may go unread."""
    values = {part for part in subterms(claim) if isinstance(part, Apply) and not part.indexed}
    return len({value.head for value in values}) < len(values)


def _may_apply(perhaps: Sequence[Premise]) -> str:
    lines = " or ".join(map(str, sorted({premise.line for premise in perhaps if premise.line})))
    return f"line {lines} may still apply" if lines else "it may hold where it is meant"


def _single(entry: Show | Link) -> Relation | None:
    claim = entry.claim if isinstance(entry, Show) else ()
    return claim[0] if len(claim) == 1 and isinstance(claim[0], Relation) else None


def _one_sided(relation: Relation) -> frozenset[Variable]:
    written = free_variables(relation.left) ^ free_variables(relation.right)
    return written & (_letters(relation.left) ^ _letters(relation.right)) - {LOG_BASE}


def _letters(side: Expr) -> frozenset[Variable]:
    """Those that do not cancel."""
    if not any(isinstance(part, Sum) for part in subterms(side)):
        with suppress(ArithmeticError):
            return free_variables(side) & {x.source for x in to_term(side).variables}
    return free_variables(side)


def _is_a_maximum(relation: Relation, setting: Setting) -> bool:
    """Whether it bounds a curve by a number, on a range that the text gives in full."""
    sides = [side for side in children(relation) if free_variables(side)]
    letters = [part for side in sides for part in subterms(side) if isinstance(part, Variable)]
    is_curve = len(sides) == 1 and len(set(letters)) == 1 and len(letters) > 1
    return is_curve and setting.explicit and setting.ranged and not setting.limited


def _is_self_contained(relation: Relation, scalars: Scalars) -> bool:
    """Whether it is algebra: the sides hold the same unknowns, or it restates one known fact."""
    loose = _one_sided(relation)
    return not loose or (len(loose) > 1 and any(loose <= variables_in(f) for f in _links(scalars)))


def _is_rigid(relation: Relation) -> bool:
    """Whether it is an equation that no range could rescue: one without corners or branches."""
    return relation.op == "=" and not any(
        (isinstance(part, Call) and part.function not in ("exp", "ln"))
        or (isinstance(part, Binary) and part.op == "^" and isinstance(part.right, Binary))
        for part in subterms(relation)
    )


def _is_tied(relation: Relation, scalars: Scalars) -> bool:
    """Whether what was read says something of each unknown that stands on one side only."""
    return _one_sided(relation) <= free_variables(*_links(scalars))


def _links(scalars: Scalars) -> list[Relation]:
    """The facts that tie unknowns together, as a range or a term's having a value does not."""
    tying = (f for f in scalars.bearing if f.op != "!=" and len(variables_in(f)) > 1)
    return [fact for fact in tying if free_variables(fact.left) and free_variables(fact.right)]
