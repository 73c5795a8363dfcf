"""Verdicts on generated and on broken statements, held against an independent evaluator.

NOISYPAC_EFFORT=20 runs twenty times as many, with other draws.
"""

import os
import time
from contextlib import suppress
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bounds.checking.check import check_derivations
from bounds.language.derivation import Assume, Derivation, Show
from bounds.language.plain import read_statement
from bounds.language.printing import to_text
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Negation,
    Number,
    Relation,
    Variable,
    free_variables,
    map_children,
    subterms,
)
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication
from bounds.prover.questions import Question
from bounds.prover.verdict import decide
from tests.bounds.reference import NoValue, Unsure, holds
from tests.bounds.trees import expressions, relations

EFFORT = int(os.environ.get("NOISYPAC_EFFORT", "1"))
VARIABLES = [Variable("x"), Variable("y"), Variable("n", Sort.INTEGER)]
REALS = [
    Fraction(v) for v in ("-3", "-1", "-1/2", "0", "1/1000", "1/3", "1/2", "0.99", "1", "2", "30")
]
INTEGERS = [Fraction(v) for v in (-2, -1, 0, 1, 2, 3, 4, 25)]

RANGES = ["x > 0", "x >= 0", "0 < x < 1", "x >= 1", "y > 0", "x <= y", "y < 0", "n >= 1", "n >= 0"]
TRUE_STEPS = [
    ("x > 0", "ln(x) <= x - 1"),
    ("0 < x, x < 1, n >= 1", "(1 - x)^n <= exp(-n*x)"),
    ("x >= 0, x <= 1/2", "1 - x >= exp(-2*x)"),
    ("x > 0, y > 0", "2*sqrt(x*y) <= x + y"),
    ("x > 0, y > 0", "ln(x*y) = ln(x) + ln(y)"),
    ("x > 0, y > 0, n >= ln(1/y)/x", "exp(-n*x) <= y"),
    ("x >= -1, n >= 0", "(1 + x)^n >= 1 + n*x"),
    ("x >= 1", "ceil(x) <= 2*floor(x)"),
    ("x >= 0", "sqrt(x^2) = x"),
    ("x >= 0", "ln(1 + x) >= x - x^2/2"),
    ("x > 0, x < 1", "x*ln(x) + (1 - x)*ln(1 - x) >= -ln(2)"),
    ("n >= 4", "n^2 <= 2^n"),
    ("n >= 1", "sum(1/k, k, 1, n) <= 1 + ln(n)"),
    ("n >= 0", "sum(2*k, k, 1, n) = n*(n + 1)"),
    ("n >= 0, x > 0, x < 1", "sum(x^k, k, 0, n) < 1/(1 - x)"),
    ("n >= 1", "binomial(n, 2) < n^2/2"),
    ("x >= 0, y >= 0", "max(x, y) <= abs(x + y)"),
]


def parsed(text):
    return read_statement(text, VARIABLES)


def outcome(facts, claim, point):
    """`outside` the assumptions, `undefined`, or the claim's truth."""
    try:
        return holds(claim, point) if all(holds(fact, point) for fact in facts) else "outside"
    except NoValue:
        return "undefined"


def checked(facts, claim):
    entries = (Assume(1, "", facts),) * bool(facts) + (Show(2, "", (claim,)),)
    return check_derivations([Derivation("", tuple(VARIABLES), entries)], time_limit=1).steps[0]


def by_proof_alone(facts, claim):
    """With no search for a counterexample first, nothing but the prover stands in the way."""
    with patch.object(Question, "counterexample", return_value=None):
        judgement = decide(facts, [Implication((), (claim,))], Effort(time.monotonic() + 0.5))
    assert "internal error" not in judgement.reason
    return judgement


def assert_sound(facts, claim, judge):
    step = judge(facts, claim)
    used = sorted(free_variables(claim, *facts), key=VARIABLES.index)
    note = f"{to_text(claim)} under {to_text(facts)} is {step.verdict}: {step.reason}"
    if step.witness:
        # A witness against an assumption leaves out the variables that play no part in it.
        spare = {v.name: Number(Fraction(1)) for v in used if step.verdict == "undefined"}
        point = {variable: {**spare, **step.witness.point}[variable.name] for variable in used}
        assert all(point[v].value.denominator == 1 for v in used if v.integer), note
        with suppress(Unsure):
            expected = False if step.verdict == "refuted" else "undefined"
            assert outcome(facts, claim, point) == expected, note
    allowed = {"proved": (True, "outside"), "contradictory": ("outside",)}.get(step.verdict)
    for values in product(*(INTEGERS if v.integer else REALS for v in used)) if allowed else ():
        with suppress(Unsure):
            point = dict(zip(used, values, strict=True))
            assert outcome(facts, claim, point) in allowed, f"{note}, at {point}"
    return step.verdict


def mutants(facts, claim):
    """The step with one thing changed: an assumption, the comparison, a constant or a sign."""
    for i in range(len(facts)):
        yield (*facts[:i], *facts[i + 1 :]), claim
        if facts[i].op in "<>":
            yield (
                (
                    *facts[:i],
                    Relation(facts[i].op + "=", facts[i].left, facts[i].right),
                    *facts[i + 1 :],
                ),
                claim,
            )
    for op in ("<", "=", ">="):
        yield facts, Relation(op, claim.left, claim.right)
    for node in subterms(claim):
        for other in slips(node):
            yield facts, claim.map(lambda side, old=node, new=other: replaced(side, old, new))


def slips(node):
    match node:
        case Number(value):
            return [Number(value + 1), Number(value * Fraction(999, 1000))]
        case Negation(operand):
            return [operand]
        case Binary(op, left, right) if op != "^":
            return [Binary({"+": "-", "-": "+", "*": "/", "/": "*"}[op], left, right)]
        case Call(function, args) if function in ("ceil", "floor", "ln", "max"):
            return [
                Call({"ceil": "floor", "floor": "ceil", "ln": "log2", "max": "min"}[function], args)
            ]
    return []


def replaced(node, old, new):
    return new if node is old else map_children(node, lambda child: replaced(child, old, new))


BROKEN = [
    mutant for facts, claim in TRUE_STEPS for mutant in mutants(parsed(facts), *parsed(claim))
]


@pytest.mark.parametrize("judge", [checked, by_proof_alone])
@seed(EFFORT)
@settings(max_examples=25 * EFFORT)
@given(
    st.lists(st.sampled_from(RANGES), max_size=3, unique=True),
    relations(expressions(VARIABLES, leaves=4)),
)
def test_generated_statements(judge, ranges, claim):
    assert_sound(tuple(fact for text in ranges for fact in parsed(text)), claim, judge)


@pytest.mark.parametrize(("judge", "other"), [(checked, "refuted"), (by_proof_alone, "undecided")])
def test_broken_steps(judge, other):
    verdicts = {assert_sound(*mutant, judge) for mutant in BROKEN[:: max(1, 11 // EFFORT)]}
    assert verdicts >= {"proved", other}


def test_the_evaluator_catches_a_wrong_verdict():
    facts, (claim,) = parsed("x >= 0"), parsed("ln(x) < x - 1")
    outcomes = [outcome(facts, claim, {VARIABLES[0]: Fraction(x)}) for x in (-1, 0, 1, 2)]
    assert outcomes == ["outside", "undefined", False, True]
