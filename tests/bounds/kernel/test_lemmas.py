"""Every lemma of the kernel, against random finite models. A new lemma is picked up by itself.

Set NOISYPAC_LEMMA_SCALE to try that many times more models.
"""

import os
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bounds.elaborate.steps import function_of, use
from bounds.kernel import lemmas
from bounds.kernel.theorem import Sequent
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binder,
    Call,
    Variable,
    bind,
    free_variables,
    map_children,
    subterms,
)
from tests.bounds.kernel.trials import Trials, X

SCALE = int(os.environ.get("NOISYPAC_LEMMA_SCALE", 1))
MODELS_A_SEED = 10
OFTEN_ENOUGH = 5
SLOW = ("approaches", "continuous", "differentiable", "integral", "lim", "summable", "diff")
# A function that meets the conditions for some values of its letters, where a random one does not.
RARELY_MET = {
    "the Gaussian integral": "c*exp(b*x - a*x^2)",
    "a total keeps = between two points": "max(c, x - p)",
    "a total keeps = on a set": "max(0, x - p)",
    "a total keeps = up to infinity": "floor(abs(p))*exp(-x)",
    "a total keeps = from minus infinity": "floor(abs(p))*exp(x)",
}


def is_slow(sequent):
    parts = (t for formula in (*sequent.hypotheses, sequent.conclusion) for t in subterms(formula))
    return any(
        isinstance(t, Binder) and (t.kind in SLOW or (t.kind, t.upper) == ("sum", INFINITY))
        for t in parts
    )


def is_on_chance(sequent):
    return any(x.random for x in free_variables(*sequent.hypotheses, sequent.conclusion))


def marked(name, sequent):
    if name.endswith("over a set"):  # a model can run through a finite set, but not through any P
        k = Variable("k", Sort.INTEGER)
        sequent = use(name, P=function_of(k, Call("member", (k, Variable("S", Sort.ELEMENT)))))
    if name.startswith("the fundamental theorem"):  # random functions are no derivatives of others
        y, g = Variable("y"), Variable("g", Sort.FUNCTION)
        sequent = use(name, f=function_of(X, bind("diff", Apply(g, (y,)), y, upper=X)))
    own = {}
    if name.endswith("on a set"):  # a model can integrate over an interval, but not over any P
        own["P"] = lemmas._read("|- abs(x - a) <= b").conclusion
    if name in RARELY_MET:
        own["f"] = lemmas._read(f"|- {RARELY_MET[name]} = 0").conclusion.left
    if own:
        sequent = use(name, **{letter: function_of(X, term) for letter, term in own.items()})
    marks = [pytest.mark.slow] * (is_slow(sequent) or is_on_chance(sequent))
    return pytest.param(sequent, id=name, marks=marks)


def tried(sequent, wanted, *, seeds):
    """Try models until `wanted` of them have met the conditions, or one fails."""
    trials = Trials(sequent)

    @settings(max_examples=seeds, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 2**32))
    def run(seed):
        random = Random(seed)
        for _ in range(MODELS_A_SEED):
            if trials.failure is None and trials.tally["met"] < wanted:
                trials.run(random)

    run()
    return trials


@pytest.mark.slow
@pytest.mark.parametrize("sequent", [marked(name, lemmas.lemma(name)) for name in lemmas.names()])
def test_a_lemma_holds_in_random_models(sequent):
    trials = tried(sequent, SCALE * (6 if is_slow(sequent) else 24), seeds=30 * SCALE)
    assert trials.failure is None, f"the lemma is false at {trials.failure}"
    assert trials.tally["met"] >= OFTEN_ENOUGH, f"too few models put it to the test: {trials.tally}"


def for_vectors(node):
    node = map_children(node, for_vectors)
    is_matrix = isinstance(node, Variable | Apply) and node.sort is Sort.MATRIX
    return replace(node, sort=Sort.VECTOR) if is_matrix else node


def on_vectors():
    for name in lemmas.names():
        stated = lemmas.lemma(name)
        changed = Sequent([*map(for_vectors, stated.hypotheses)], for_vectors(stated.conclusion))
        if changed.conclusion != stated.conclusion:
            yield marked(name, changed)


@pytest.mark.parametrize("sequent", list(on_vectors()))
def test_a_lemma_on_matrices_holds_for_vectors_too(sequent):
    assert tried(sequent, SCALE * 10, seeds=2 * SCALE).failure is None


RISING = "continuous(f(y), y, b), (for all x with a < x < b: {}) |- f(b) >= c"
SMOOTH = "differentiable(f(y), y, x)"

# Each is a lemma of the table with one condition dropped, or one sign or limit changed.
MUTANTS = (
    "|- ln(a) <= a - 1",
    "a > 0 |- ln(a) < a - 1",
    "a <= 1 |- exp(a) <= 1/(1 - a)",
    "|- exp(a) >= 1 + a + a^2/2",
    "a <= 1 |- exp(a) <= 1 + a + 7/10*a^2",
    "a >= 0, b >= 0, p >= 0, a < b |- a^p < b^p",
    "a >= 0, b > 0, p < 0, a < b |- a^p > b^p",
    "a = 0, b >= 0 |- a^b = 0",
    "|- floor(n^k) = n^k",
    "a > b |- a >= b + 1",
    "|- ceil(a) - 1 < a < ceil(a)",
    "|- sum(c, k, m, n) = (n - m + 1)*c",
    "(for all k with m <= k <= n: f(k) < g(k)) |- sum(f(k), k, m, n) < sum(g(k), k, m, n)",
    "(for all k with m <= k < n: f(k) <= g(k)) |- sum(f(k), k, m, n) <= sum(g(k), k, m, n)",
    "|- sum(f(k), k, m, n) = sum(f(k + j), k, m + j, n + j)",
    "m <= n, P(m), (for all k with m < k < n and P(k): P(k + 1)) |- P(n)",
    "|- U*V = V*U",
    "|- U^(-1)*(U*W) = W",
    "(for all x with a < x < b: f(x) <= c) |- integral(f(x), x, a, b) <= c*(b - a)",
    "|- sum(x^k/factorial(k), k, 1, oo) = exp(x)",
    "summable(f(k), k, m, oo) |- sum(f(k), k, m, oo) = sum(f(k), k, m + 1, oo)",
    "q >= 1, approaches(f(1/t)*(1/t)*ln(1/t)^q, t, c) |- summable(f(k), k, m, oo)",
    "|- coordinate(U*V, t) = coordinate(U, t)*coordinate(V, t)",
    "|- approaches(f(a + t), t, f(a))",
    "q <= 0 |- approaches(ln(t)^q, t, 0)",
    "p >= 0 |- approaches(exp(p*ln(t))*ln(t)^q, t, 0)",
    "approaches(g(t), t, a) |- approaches(f(g(t)), t, f(a))",
    "a < b, approaches(f(a + t), t, c), " + RISING.format(f"{SMOOTH} and diff(f(y), y, x) <= 0"),
    "approaches(f(a + t), t, c), " + RISING.format(f"{SMOOTH} and diff(f(y), y, x) >= 0"),
)


@pytest.mark.parametrize("sequent", [marked(text, lemmas._read(text)) for text in MUTANTS])
def test_a_false_lemma_is_caught(sequent):
    assert tried(sequent, 200, seeds=30).failure
