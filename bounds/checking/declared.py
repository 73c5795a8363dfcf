"""Judges a step whose symbols are all declared, where some of them are not plain numbers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bounds.checking.asymptotics import judge_asymptotic
from bounds.kernel.statement import formulas_in, read
from bounds.kernel.syntax import is_given
from bounds.language.printing import to_text
from bounds.logic.binders import limits_of
from bounds.logic.formulas import at_random
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import MOMENTS
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binder,
    Call,
    Expr,
    Formulas,
    Variable,
    children,
    free_variables,
    subterms,
)
from bounds.numeric.expert import consulting
from bounds.prover.assumptions import Met, examine_assumptions
from bounds.prover.attempts import Effort
from bounds.prover.expert import Prover
from bounds.prover.general import prove_step, with_grace
from bounds.prover.goal import Proofs
from bounds.prover.judgement import Judgement, Verdict
from bounds.prover.scalars import Claim, Fact, Scalars, to_scalars
from bounds.prover.theories.context import TIERS
from bounds.prover.theories.unknowns import unknowns
from bounds.prover.verdict import decide

_SECONDS = 1.5  # to look for a counterexample among unknown numbers, once no proof was found

UNCONFIRMED = Judgement(
    Verdict.UNDECIDED,
    "it does not follow by arithmetic alone, with its other terms taken as unknown numbers",
)


def judge_declared(facts: Formulas, claims: Sequence[Claim], effort: Effort) -> Judgement:
    """A witness counts only if the unknowns that stand for terms can really have its values."""
    with effort.guarded():
        if not is_literal((*facts, *formulas_in(claims))):
            effort = replace(effort, lemmas=())
        facts, claims = _with_chance(facts, claims)
        stated = [Fact(fact) for fact in facts]
        if read_in_a_limit := judge_asymptotic(claims, stated, (), effort, presupposes=False):
            return read_in_a_limit
        scalars = to_scalars(stated, claims, effort, presuppose=False)
        judgement = decide_general(stated, claims, scalars, effort, presupposes=False)
        if judgement.witness is None:
            return judgement
        apart = scalars.atoms.independence(*scalars.facts, *scalars.written)
        if apart and scalars.whole:
            judgement = decide((*scalars.facts, *apart), scalars.parts, replace(effort, lemmas=()))
        # A term may lack a value only outside the cases, which the search for one does not know of.
        is_in_cases = judgement.verdict is Verdict.REFUTED or not scalars.cases[1:]
        is_genuine = apart is not None and scalars.whole and is_in_cases
        return judgement if judgement.witness and is_genuine else UNCONFIRMED
    return Judgement(Verdict.UNDECIDED, f"internal error: {effort.faults[0]}")


def is_literal(formulas: Formulas) -> bool:
    """Whether the kernel takes the formulas as they are written, in this step as in any other."""
    return formulas == _with_chance(formulas, ())[0] == tuple(map(read, formulas))


def _with_chance(facts: Formulas, claims: Sequence[Claim]) -> tuple[Formulas, Sequence[Claim]]:
    """Who averages and declares nothing `random` has left the word out, as with any event."""
    formulas = [*facts, *formulas_in(claims)]
    is_declared = any(x.random for x in free_variables(*formulas))
    averages = [t for f in formulas for t in subterms(f) if getattr(t, "function", "") in MOMENTS]
    events = (t for each in averages for t in subterms(each) if sort_of(t) is Sort.EVENT)
    named = (
        t.head if isinstance(t, Apply) else t for t in events if isinstance(t, Variable | Apply)
    )
    letters = free_variables(*named) if is_declared else free_variables(*averages)
    names = {x.name for x in letters if is_declared or not x.integer}

    def marked(side: Formulas) -> Formulas:
        return tuple(at_random(formula, names) for formula in side)

    return marked(facts), [Claim(*map(marked, claim)) for claim in claims]


def decide_general(
    facts: Sequence[Fact],
    claims: Sequence[Claim],
    scalars: Scalars,
    effort: Effort,
    *,
    presupposes: bool,
    tiers: int = TIERS,
) -> Judgement:
    """A proof of the step, or else what becomes of it with its terms as unknown numbers."""
    share = effort.share(0.8)
    if found := find_general(
        facts, claims, lambda: scalars, share, presupposes=presupposes, tiers=tiers
    ):
        return found
    known = scalars.bearing if presupposes else scalars.facts
    effort = replace(effort, lemmas=())
    judgement = decide(
        known, scalars.parts, effort.share(1, _SECONDS) if scalars.atoms.terms else effort
    )
    is_void = judgement.verdict is Verdict.CONTRADICTORY
    if (
        is_void
        and not presupposes
        and (absurd := prove_step(facts, (), effort, presupposes=False, tiers=1))
    ):
        return replace(absurd, reason=judgement.reason)
    if is_void:
        return Judgement(Verdict.UNDECIDED, "no point was found that meets the assumptions")
    if judgement.verdict is Verdict.PROVED:
        return Judgement(
            Verdict.UNDECIDED, "it seems to hold, but no proof was written for the kernel"
        )
    return judgement


def find_general(
    facts: Sequence[Fact],
    claims: Sequence[Claim],
    reading: Callable[[], Scalars],
    effort: Effort,
    *,
    presupposes: bool,
    tiers: int = TIERS,
) -> Judgement | None:
    """A proof, if a point also meets the facts in the step's reading as numbers."""
    with consulting(Prover()):
        proved = prove_step(facts, claims, effort, presupposes=presupposes, tiers=tiers)
    if proved is None:
        return None
    scalars, brief = reading(), with_grace(effort)
    is_met = _is_met(scalars, brief.share(0.5 if presupposes else 1), presupposes)
    if is_met is None and presupposes and proved.proof:  # then the premises that it used will do
        used = [fact for fact in facts if fact.stated in proved.proof.facts]
        is_met = _is_met(to_scalars(used, claims, brief, presuppose=True), brief, presupposes)
        if is_met is None:  # exact points are rare among densities: it is enough that none clash
            brief = with_grace(brief).share(0.5)
            with consulting(Prover()):
                is_met = not prove_step(used, (), brief, presupposes=True, tiers=1)
    return replace(proved, rests_on=proved.rests_on | _presupposed(scalars)) if is_met else None


def _is_met(scalars: Scalars, effort: Effort, presupposes: bool) -> bool | None:
    """Whether a point meets the facts, or None if that is left open."""
    known, is_open = scalars.bearing if presupposes else scalars.facts, False
    for case in scalars.cases:
        found = examine_assumptions((*known, *case), effort.share(0.7, _SECONDS))
        if isinstance(found, Met):
            return True
        is_open |= not isinstance(found.finding, Proofs)
    return None if is_open else False


def _presupposed(scalars: Scalars) -> set[str]:
    """Which terms a proof takes to have values."""
    present = free_variables(*scalars.written) & scalars.atoms.terms.keys()
    terms = map(scalars.atoms.restored, present)
    return {f"{to_text(t)} has a value" for t in terms if _may_lack_a_value(t)}


def _may_lack_a_value(term: Expr) -> bool:
    """An unknown, a plain probability, and a finite sum or a norm of such terms always have one."""
    match term:
        case Variable() | Apply() | Call("indicator"):
            return False
        case Call("Pr", (event, *_)):
            return is_given(event)
        case Binder(kind="sum" | "prod", where=()) if limits_of(term) and term.upper != INFINITY:
            return any(map(_may_lack_a_value, unknowns(*children(term))))
        case Call("norm" | "inner" | "transpose", parts):
            return any(map(_may_lack_a_value, unknowns(*parts)))
    return True
