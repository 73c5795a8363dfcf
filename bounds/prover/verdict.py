"""The one place in which a verdict is reached.

The checks come in the order of the verdicts' rank, and each relies on those before it:

1. The assumptions have values (else `undefined`), and a point meets them (else `contradictory`).
2. The claim has a value wherever they hold (else `undefined`).
3. The claim has a confirmed counterexample (`refuted`), or a proof (`proved`).

For `proved` and `contradictory`, the kernel then checks that the proofs cover all of this.
Whatever is left open at any stage makes the step `undecided`.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bounds.kernel.logic import assume, connect
from bounds.kernel.statement import Certified, Point, met_at
from bounds.kernel.statement import written as written_in
from bounds.kernel.syntax import FALSE
from bounds.kernel.theorem import behind
from bounds.language.printing import to_text
from bounds.logic.definedness import Obligation
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Number, Relation, Statement
from bounds.numeric.expert import consulting
from bounds.prover.assumptions import Trouble, examine_assumptions
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.domain import Hole, examine_domain
from bounds.prover.expert import Prover
from bounds.prover.goal import Goal, Proofs
from bounds.prover.judgement import Implication, Judgement, Verdict, Witness
from bounds.prover.prove import left_to_show
from bounds.prover.questions import Question, settle_all
from bounds.prover.witnesses import lack_of_value, refutation
from bounds.refute.chart import ExactPoint, variables_of


def decide(facts: Sequence[Relation], parts: Sequence[Implication], effort: Effort) -> Judgement:
    """Judge a step that claims some implications. An internal error leaves it undecided."""
    judgement = Judgement(Verdict.UNDECIDED, "")
    with effort.guarded(), consulting(Prover()):
        judgement = _decide(facts, parts, effort)
    if effort.faults:
        return Judgement(Verdict.UNDECIDED, f"internal error: {effort.faults[0]}")
    return judgement


def _decide(facts: Sequence[Relation], parts: Sequence[Implication], effort: Effort) -> Judgement:
    written = written_in(parts)
    met = examine_assumptions(facts, effort)
    if isinstance(met, Trouble):
        return _under_trouble(met, facts, effort)

    domain = examine_domain(written, facts, effort)
    if isinstance(domain, Hole):
        return _undefined(domain, _filled(met.point, (*facts, *written)))

    questions = [Question(facts, part.premise, r) for part in parts for r in part.conclusion]
    question, outcome = settle_all(questions, effort, may_prove=isinstance(domain, Proofs))
    refuted = None
    if isinstance(outcome, dict):
        refuted = _refuted(question, outcome, _filled(met.point, (*facts, *written)))
    if isinstance(domain, Obligation):
        anyway = f". Whether or not it has, {refuted.reason}" if refuted else ""
        return Judgement(Verdict.UNDECIDED, _open(domain) + anyway)
    if refuted:
        return refuted
    if isinstance(outcome, Proofs):
        point = {x: Number(v) if isinstance(v, Fraction) else v for x, v in met.point.items()}
        there = [
            find_proof(Goal((), g), effort) for f in facts for g in scalar_part(met_at(f, point))
        ]
        if not all(there):
            return Judgement(
                Verdict.UNDECIDED, "the point that meets the assumptions is not certified"
            )
        proofs = Proofs((*met.defined, *filter(None, there), *domain, *outcome))
        return _certified(
            Verdict.PROVED, outcome, proofs, (tuple(facts), tuple(parts), point), effort
        )
    given = f", given {to_text(question.premise)}" if question.premise else ""
    return Judgement(Verdict.UNDECIDED, f"left to show: {left_to_show(question.goal)}{given}")


def _certified(
    verdict: Verdict,
    main: Proofs,
    proofs: Proofs,
    step: tuple[Statement, tuple[Implication, ...], Point],
    effort: Effort,
) -> Judgement:
    """The verdict, if the kernel finds that the proofs cover the whole step. Else it raises."""
    facts, parts, point = step
    theorems = tuple(dict.fromkeys(proof.theorem for proof in proofs))
    hypotheses = behind(*theorems) - set(facts)
    offered = (f for lemma in effort.lemmas for f in lemma.links or lemma.formulas())
    lemmas = tuple(dict.fromkeys(formula for formula in offered if formula in hypotheses))
    proof = Certified(facts, parts, lemmas, point, theorems)
    return Judgement(
        verdict,
        main.argument,
        rests_on=proofs.rests_on,
        proof=proof,
        outline=lambda: tuple(each.outline() for each in main),
    )


def _filled(allowed: ExactPoint, relations: Statement) -> ExactPoint:
    """An allowed point, with a value too for each variable of the relations that it leaves free."""
    return {**dict.fromkeys(variables_of(*relations), Fraction(1)), **allowed}


def _under_trouble(trouble: Trouble, facts: Sequence[Relation], effort: Effort) -> Judgement:
    fact = f"the assumption {to_text(trouble.fact)}"
    match trouble.finding:
        case Hole() as hole:
            undefined = _undefined(hole, _filled(trouble.allowed, (trouble.fact,)))
            return replace(undefined, reason=f"in {fact}, {undefined.reason}")
        case Obligation() as obligation:
            return Judgement(Verdict.UNDECIDED, f"in {fact}, {_open(obligation)}")
        case Proofs() as proofs:
            last, so_far = proofs[-1], tuple(facts[: facts.index(trouble.fact) + 1])
            absurd = replace(last, theorem=connect(FALSE, last.theorem, assume(trouble.fact)))
            whole = Proofs((*proofs[:-1], absurd))
            judgement = _certified(
                Verdict.CONTRADICTORY, Proofs([last]), whole, (so_far, (), {}), effort
            )
            reason = f"no point meets {fact} and those before it ({last.argument})"
            return replace(judgement, reason=reason)
    return Judgement(Verdict.UNDECIDED, f"no point was found that meets {fact} and those before it")


def _undefined(hole: Hole, allowed: ExactPoint) -> Judgement:
    witness = lack_of_value(hole.subterm, {**allowed, **hole.point})
    reason = f"{to_text(hole.subterm)} has no value{_place(witness, hole.point)}: {hole.cause}"
    return Judgement(Verdict.UNDEFINED, reason, witness)


def _place(witness: Witness, found: ExactPoint) -> str:
    """The witness, without the variables that have no bearing on the step."""
    names = {variable.name for variable in found}
    shown = {name: x for name, x in witness.point.items() if name in names}
    return f" at {Witness(shown)}" if shown else ""


def _refuted(question: Question, found: ExactPoint, allowed: ExactPoint) -> Judgement:
    witness = refutation(question.claim, {**allowed, **found})
    place = _place(witness, found)
    premise = f"{to_text(question.premise)} is true but " if question.premise else ""
    subject = to_text(question.claim) if question.premise else "it"
    sides = f"the left side is {witness.left} and the right side is {witness.right}"
    if witness.left == witness.right:
        sides = f"both sides are {witness.left}"
    return Judgement(Verdict.REFUTED, f"{premise}{subject} is false{place}: {sides}", witness)


def _open(obligation: Obligation) -> str:
    need = to_text(obligation.condition) if obligation.condition else "it converges"
    where = (*obligation.scope, *obligation.case)
    need += f" where {to_text(where)}" if where else ""
    return f"left to show: {need}, so that {to_text(obligation.subterm)} has a value"
