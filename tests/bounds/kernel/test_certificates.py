"""Stored proofs replay, and whatever is still accepted after a change to one is true."""

import copy
import json
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bounds.kernel.certificate import replay, store
from bounds.kernel.table import TABLE
from bounds.kernel.theorem import RULES, Rejected
from bounds.logic.terms import free_variables
from tests.bounds.judging import judged
from tests.bounds.reference import NoValue, Unsure, holds

STEPS = [
    ("x >= 1, y >= x", "x*y >= 1"),
    ("0 < x < 1", "x/(1 - x) > x"),
    ("x > 0", "ln(x) <= x - 1"),
    ("x >= 0", "ln(1 + x) >= x - x^2/2"),
    ("n > 1", "max(n, x) >= 2"),
    ("x >= 1", "ceil(x) <= 2*floor(x)"),
]
VALUES = [Fraction(v) for v in ("-2", "-1", "-1/2", "0", "1/3", "1/2", "1", "3/2", "2", "7")]
WORDS = {
    "relation": ["<", "<=", "=", "!=", ">=", ">"],
    "binary": ["+", "-", "*", "/", "^"],
    "call": ["ln", "exp", "sqrt", "abs", "floor", "ceil", "min", "max", "and", "or", "implies"],
    "number": ["0", "1", "-1", "2", "3"],
    "variable": ["x", "y", "n", "a"],
    "rule": sorted(RULES),
    "text": ["exp keeps <", "exp reflects >=", "floor", "ceil"],
}


@cache
def stored(i):
    return json.loads(json.dumps(store(judged(*STEPS[i]).proof)))


def assert_true(step):
    """Under the independent evaluator, the step has a value and holds wherever its facts do."""
    claims = [(part.premise, claim) for part in step.parts for claim in part.conclusion]
    names = list(free_variables(*step.facts, *(r for premise, c in claims for r in (*premise, c))))
    ranges = ([v for v in VALUES if v.denominator == 1 or not x.integer] for x in names)
    for values in product(*ranges):
        point = dict(zip(names, values, strict=True))
        with suppress(Unsure):
            if all(holds(fact, point) for fact in step.facts):
                assert step.parts, "the facts are met"
                for premise, claim in claims:
                    assert holds(claim, point) or not all(holds(r, point) for r in premise)


@pytest.mark.parametrize("i", range(len(STEPS)))
def test_a_stored_proof_replays(i):
    step = replay(stored(i))
    assert step.facts == judged(*STEPS[i]).proof.facts
    assert_true(step)


def test_the_judge_of_these_tests_can_fail():
    step = replay(stored(2))
    object.__setattr__(step, "facts", ())
    with pytest.raises(NoValue):
        assert_true(step)


@st.composite
def mutants(draw):
    data = copy.deepcopy(stored(draw(st.integers(0, len(STEPS) - 1))))
    rows = data["rows"]
    for _ in range(draw(st.integers(1, 2))):
        # The statement's own rows come first, and a change to them is the likeliest to pass.
        at = draw(st.integers(0, 12) | st.integers(0, len(rows) - 1))
        (head, *places), way = rows[at], draw(st.sampled_from(["word", "word", "place", "list"]))
        if way == "word" and head[0] in WORDS:
            head[1] = draw(st.sampled_from(WORDS[head[0]]))
        elif way == "place" and places:
            rows[at][draw(st.integers(1, len(places)))] = draw(st.integers(0, at - 1))
        elif listed := data[draw(st.sampled_from(["facts", "theorems", "point", "parts"]))]:
            del listed[draw(st.integers(0, len(listed) - 1))]
    return data


@pytest.mark.slow
def test_whatever_is_accepted_is_true():
    outcomes = set()

    @settings(max_examples=300)
    @given(mutants())
    def check(data):
        try:
            step = replay(data)
        except Rejected:
            outcomes.add("rejected")
            return
        outcomes.add("accepted")
        assert_true(step)

    check()
    assert outcomes == {"accepted", "rejected"}


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.sampled_from(["rule", "call", "x", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("rows"), inner),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.sampled_from(["facts", "parts", "point", "theorems", "rows"]), st.integers(0, 60), JUNK)
def test_damaged_data_is_rejected_or_true(key, at, junk):
    data = copy.deepcopy(stored(1))
    data[key][at % len(data[key])] = junk
    with suppress(Rejected):
        assert_true(replay(data))


def test_a_term_that_doubles_at_each_row_is_refused():
    rows = [[["variable", "x", "real", False]], *([["binary", "*"], i, i] for i in range(60))]
    with pytest.raises(Rejected, match="too large"):
        replay({**stored(0), "rows": rows})


def test_no_lemma_that_a_stored_proof_may_name_has_changed():
    released = json.loads(Path(__file__).with_name("lemmas-1.json").read_text(encoding="utf-8"))
    assert released.items() <= TABLE.items()
