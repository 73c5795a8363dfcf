"""Tells a slip from a step that rests on something that was not read.

Both are false at some point that meets what was read. A slip also looks like one: a small edit
mends it, or nothing in it is left for an unread fact to be about.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.checking.declared import UNCONFIRMED
from bounds.checking.trial import Trial
from bounds.checking.usual import BASES
from bounds.language.derivation import Link, Premise, Setting, Show, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE
from bounds.logic.relevance import variables_in
from bounds.logic.terms import Relation, Variable, free_variables
from bounds.numeric.evaluate import NoValue, holds
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict, Witness
from bounds.prover.scalars import Claim, Scalars
from bounds.prover.verdict import decide
from bounds.refute.edits import edits

_MOST_EDITS = 400
_REPAIR_SECONDS = 3.0
_EDIT_SECONDS = 0.8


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
    if apart is None and not is_equation:
        return UNCONFIRMED
    doubt = entry.caveat or "the hypotheses that were read contradict each other" * is_muddled
    if not doubt and (apart or perhaps):
        confirmed = decide((*scalars.bearing, *(apart or ())), scalars.parts, effort.share(0.3))
        if confirmed.verdict is Verdict.REFUTED:
            failure = confirmed
        else:
            lines = sorted({str(p.line) for p in perhaps if p.line}, key=int)
            doubt = (
                f"line {' or '.join(lines)} may still apply"
                if lines
                else "it may hold where it is meant"
            )
    assert failure.witness is not None

    relation = failure.witness.relation
    is_plain = relation is not None and _is_self_contained(relation, scalars)
    repair = None
    if (
        claim
        and not doubt
        and (
            is_equation
            or is_plain
            or (relation and not setting.limited and _is_tied(relation, scalars))
        )
    ):
        repair = _repair(claim, premises, failure.witness, effort.share(0.9, _REPAIR_SECONDS))
    if repair is None and apart is None:
        return UNCONFIRMED
    shown = tuple(p for p in premises if p.line and variables_in(*p.statement))
    reason = failure.reason + (f" ({BASES[0].text})" if BASES[0] in premises else "")
    if not doubt and setting.complete and scalars.whole and not scalars.atoms.terms:
        return replace(failure, reason=reason, premises=shown, repair=repair)
    if repair or (is_plain and not doubt and not setting.limited):
        return Judgement(
            Verdict.UNDECIDED,
            reason,
            failure.witness,
            cause=Cause.SUSPECT,
            premises=shown,
            repair=repair,
        )
    lead = doubt or "it does not follow from what was read"
    return Judgement(Verdict.UNDECIDED, f"{lead}. As it stands, {reason}", cause=Cause.NEEDS_FACT)


def _single(entry: Show | Link) -> Relation | None:
    claim = entry.claim if isinstance(entry, Show) else ()
    return claim[0] if len(claim) == 1 and isinstance(claim[0], Relation) else None


def _one_sided(relation: Relation) -> frozenset[Variable]:
    return (free_variables(relation.left) ^ free_variables(relation.right)) - {LOG_BASE}


def _is_self_contained(relation: Relation, scalars: Scalars) -> bool:
    """Whether it is algebra: the sides hold the same unknowns, or it restates one known fact."""
    loose = _one_sided(relation)
    return not loose or (len(loose) > 1 and any(loose <= variables_in(f) for f in _links(scalars)))


def _is_tied(relation: Relation, scalars: Scalars) -> bool:
    """Whether what was read says something of each unknown that stands on one side only."""
    return _one_sided(relation) <= free_variables(*_links(scalars))


def _links(scalars: Scalars) -> list[Relation]:
    """The facts that tie unknowns together, as a range or a term's having a value does not."""
    tying = (f for f in scalars.bearing if f.op != "!=" and len(variables_in(f)) > 1)
    return [fact for fact in tying if free_variables(fact.left) and free_variables(fact.right)]


def _repair(
    claim: Relation, premises: Sequence[Premise], witness: Witness, effort: Effort
) -> str | None:
    """An edit that is true at the witness, and is then proved."""
    usable = [p for p in premises if p.standing is not Standing.PERHAPS]
    for count, edited in enumerate(edits(claim)):
        if count > _MOST_EDITS or effort.remaining <= 0:
            break
        trial = Trial([Claim((), (edited,))])
        if edited.left == edited.right or _fails_at(trial.scalars(usable, effort), witness):
            continue
        if trial.under(usable, effort.share(0.5, _EDIT_SECONDS)).verdict is Verdict.PROVED:
            return to_text(edited)
    return None


def _fails_at(scalars: Scalars, witness: Witness) -> bool:
    relation = scalars.parts[0].conclusion[0]
    with suppress(NoValue):
        if all(v.name in witness.point for v in free_variables(relation)):
            point = {v: witness.point[v.name] for v in free_variables(relation)}
            return holds(relation, point, algebra=False, most_bits=64) is False
        return False
    return True
