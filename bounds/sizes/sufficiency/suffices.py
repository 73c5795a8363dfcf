"""Judges a formula: by a proof that it is at least a proved size, or by a problem that beats it.

Being smaller than a proved size refutes nothing, so what lies between stays undecided.
"""

from collections.abc import Iterable
from dataclasses import replace

from bounds.checking.results import Step
from bounds.errors import FormulaError
from bounds.language.printing import to_text
from bounds.logic.terms import Relation
from bounds.prover.judgement import Verdict
from bounds.sizes.catalogue.entries import CHERNOFF
from bounds.sizes.catalogue.parameters import statement
from bounds.sizes.sufficiency.comparison import Comparison, compare
from bounds.sizes.sufficiency.question import Question
from bounds.sizes.sufficiency.refutation import long_search, quick_search
from bounds.sizes.sufficiency.results import Counterexample, Sufficiency

_DOMAIN_SHARE = 0.5
_QUICK_SHARE = 0.5


def suffices(
    formula: str,
    *,
    assume: str | Iterable[str] = (),
    time_limit: float = 10,
    let: str | Iterable[str] = (),
    log_base: str | None = None,
) -> Sufficiency:
    """Is ceil(formula) always enough examples for a rule with the fewest disagreements?

    The formula is in eps, delta, eta and N, over 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2 and
    whole N >= 2. One in the VC dimension d is judged at eta = 0, unless eta is named. It may be in
    LaTeX, with |H| for N. Statements in `assume` narrow the range, `let` has definitions such as
    `N = 3^n`, and `log_base` is that of a bare log. `time_limit` is in seconds, and rough.
    """
    assumed, defined = ([x] if isinstance(x, str) else x for x in (assume, let))
    question = Question.read(formula, assumed, defined, log_base, time_limit)
    size = question.size
    result = Sufficiency(to_text(size), question.range, Verdict.UNDECIDED, "")

    if question.narrowing or question.definitions:
        met = question.judge(statement("0 = 0"), _DOMAIN_SHARE)
        if met.verdict in (Verdict.CONTRADICTORY, Verdict.UNDEFINED):
            raise FormulaError(f"the range cannot be used: {met.reason}")
    domain = question.judge((Relation("=", size, size),), _DOMAIN_SHARE)
    if domain.verdict is Verdict.UNDEFINED:
        return replace(result, verdict=domain.verdict, reason=domain.reason, point=_point(domain))

    if witness := quick_search(question, question.deadline(_QUICK_SHARE)):
        return _refuted(result, witness)
    comparisons = compare(question) if domain.verdict is Verdict.PROVED else []
    if comparisons and all(comparison.proved for comparison in comparisons):
        return _proved(result, comparisons)
    if witness := long_search(question, question.deadline(1)):
        return _refuted(result, witness)
    if not comparisons:
        return replace(result, reason=domain.reason, open_region=question.range)
    return _left_open(result, comparisons[-1], question)


def _point(step: Step) -> dict[str, str] | None:
    return step.witness.values if step.witness else None


def _refuted(result: Sufficiency, witness: Counterexample) -> Sufficiency:
    reason = "there is a learning problem on which it fails too often"
    return replace(result, verdict=Verdict.REFUTED, reason=reason, witness=witness)


def _proved(result: Sufficiency, comparisons: list[Comparison]) -> Sufficiency:
    trusted = (fact for c in comparisons for fact in (c.route.claim, *c.step.rests_on))
    return replace(
        result,
        verdict=Verdict.PROVED,
        reason="; ".join(map(_argument, comparisons)),
        bound=", ".join(dict.fromkeys(c.route.bound.name for c in comparisons)),
        rests_on=tuple(dict.fromkeys(trusted)),
    )


def _argument(comparison: Comparison) -> str:
    route, size = comparison.route, to_text(comparison.size)
    shown = f"m = {size} meets {route.test}" if route.test else f"{size} >= {route.bound.formula}"
    return f"{shown} ({comparison.step.reason}), and that many examples suffice by {route.claim}"


def _left_open(result: Sufficiency, comparison: Comparison, question: Question) -> Sufficiency:
    """The last size that was compared with is the least so far, so the region below it is open."""
    is_least = len(question.measures) == 1 and comparison.route.bound is not CHERNOFF
    if comparison.step.verdict is Verdict.REFUTED and is_least:
        reason = "in places it is below every proved size, but no problem was found where it fails"
    else:
        reason = "it was not shown to be at least a proved size, and no failing problem was found"
    region = f"ceil({result.formula}) < {comparison.route.bound.formula}"
    if not set(statement(needed := comparison.route.bound.conditions)) <= set(question.facts):
        reason = f"the sizes in d need {needed}, and no failing problem was found"
        region = f"eta > 0, or {region}"
    return replace(result, reason=reason, point=_point(comparison.step), open_region=region)
