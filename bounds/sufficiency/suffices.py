"""Judges a formula: by a proof that it is at least a proved size, or by a problem that beats it.

Being smaller than a proved size refutes nothing, so what lies between stays undecided.
"""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bounds.catalogue import entries
from bounds.catalogue.bound import Bound
from bounds.catalogue.parameters import DELTA, EPS, ETA, RULES, statement
from bounds.checking.check import check_derivations
from bounds.checking.results import Step
from bounds.errors import FormulaError
from bounds.language.derivation import Assume, Derivation, Show
from bounds.language.plain import read_expression, read_statement
from bounds.language.printing import to_text
from bounds.language.tree import Expr, Relation, Statement, Variable, substitute
from bounds.prover.judgement import Verdict
from bounds.sufficiency.refutation import find_counterexample
from bounds.sufficiency.results import Sufficiency
from bounds.theorems.facts import TITLES
from bounds.theorems.statements import THEOREMS

RANGE = "0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 2"

_PARAMETERS = (EPS, DELTA, ETA, RULES)
_NOISE_BOUND = Variable("eta_b")  # the theorems' name for eta
_LEAD_IN = re.compile(r"\A\s*m\s*(>=|≥|=)")


@dataclass(frozen=True)
class _Route:
    """A proved size to compare with, the claim that proves it, and its share of the time."""

    bound: Bound
    claim: str
    theorem: str
    share: float


_ROUTES = (
    _Route(entries.THEOREM_2, "theorem-2", "theorem-2", 0.1),
    _Route(entries.CHERNOFF_COROLLARY, "theorem-2/chernoff", "chernoff", 0.3),
    _Route(entries.THEOREM_1, "theorem-1", "theorem-1", 0.15),
    _Route(entries.CHERNOFF, "theorem-2/chernoff", "chernoff", 0.25),
)
_DOMAIN_SHARE = 0.5
_SEARCH_SHARE = 0.6


def suffices(
    formula: str, *, assume: str | Iterable[str] = (), time_limit: float = 10
) -> Sufficiency:
    """Is ceil(formula) always enough examples for a rule with the fewest disagreements?

    The formula is in eps, delta, eta and N, over 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2 and
    whole N >= 2. Statements in `assume` narrow that range. `time_limit` is in seconds, and rough.
    """
    if not isinstance(formula, str):
        raise FormulaError(f"formula is a {type(formula).__name__}; expected a str")
    start = time.monotonic()
    size = _in_eta(read_expression(_LEAD_IN.sub("", formula), (*_PARAMETERS, _NOISE_BOUND)))
    narrowing = _narrowing([assume] if isinstance(assume, str) else assume)
    facts = (*statement(RANGE), *narrowing)
    scope = f"{RANGE}, {to_text(narrowing)}" if narrowing else RANGE
    result = Sufficiency(to_text(size), scope, Verdict.UNDECIDED, "")

    if narrowing:
        met = _judged(facts, statement("0 = 0"), _DOMAIN_SHARE * time_limit)
        if met.verdict in (Verdict.CONTRADICTORY, Verdict.UNDEFINED):
            raise FormulaError(f"the range cannot be used: {met.reason}")
    domain = _judged(facts, (Relation("=", size, size),), _DOMAIN_SHARE * time_limit)
    if domain.verdict is Verdict.UNDEFINED:
        return replace(result, verdict=domain.verdict, reason=domain.reason, point=_point(domain))

    step = domain
    for route in _ROUTES if domain.verdict is Verdict.PROVED else ():
        claim = (*statement(route.bound.conditions), Relation(">=", size, route.bound.tree))
        step = _judged(facts, claim, route.share * time_limit)
        if step.verdict is Verdict.PROVED:
            return _proved(result, route, step)

    deadline = max(start + time_limit, time.monotonic() + _SEARCH_SHARE * time_limit)
    if witness := find_counterexample(size, facts, deadline):
        reason = "there is a learning problem on which it fails too often"
        return replace(result, verdict=Verdict.REFUTED, reason=reason, witness=witness)
    if step is domain:
        return replace(result, reason=domain.reason, open_region=scope)
    return _left_open(result, step)


def _in_eta(expr: Expr) -> Expr:
    return substitute(expr, {_NOISE_BOUND: ETA})


def _narrowing(texts: Iterable[str]) -> Statement:
    statements = (read_statement(text, (*_PARAMETERS, _NOISE_BOUND)) for text in texts)
    return tuple(relation.map(_in_eta) for read in statements for relation in read)


def _judged(facts: Statement, claim: Statement, seconds: float) -> Step:
    lines = (Assume(1, to_text(facts), facts), Show(2, to_text(claim), claim))
    result = check_derivations([Derivation("formula", _PARAMETERS, lines)], time_limit=seconds)
    if result.interrupted:
        raise KeyboardInterrupt
    return result.steps[0]


def _point(step: Step) -> dict[str, str] | None:
    return step.witness.values if step.witness else None


def _proved(result: Sufficiency, route: _Route, step: Step) -> Sufficiency:
    facts = dict.fromkeys(TITLES[event.name] for event in THEOREMS[route.theorem].events.values())
    return replace(
        result,
        verdict=Verdict.PROVED,
        reason=f"it is at least {route.bound.formula} ({step.reason}), and that many examples "
        f"suffice by {route.claim}",
        bound=route.bound.name,
        rests_on=(route.claim, *facts, *step.rests_on),
    )


def _left_open(result: Sufficiency, comparison: Step) -> Sufficiency:
    """The Chernoff bound is the least proved size, so just the region below it is open."""
    if comparison.verdict is Verdict.REFUTED:
        reason = "in places it is below every proved size, but no problem was found where it fails"
    else:
        reason = f"neither a proof nor a failing problem was found; {comparison.reason}"
    region = f"{result.formula} < {entries.CHERNOFF.formula}"
    return replace(result, reason=reason, point=_point(comparison), open_region=region)
