"""The evaluator on finite models, against values that were worked out apart from it."""

import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.formulas import joined
from bounds.logic.terms import Variable
from bounds.logic.values import ball
from bounds.numeric.evaluate import NoValue, Unknown
from bounds.numeric.models import Evaluator
from bounds.numeric.models.model import WEIGHT, Definition, Model, Name

LETTERS = """real a, x, t; int n, k; sequence s; function f; vector u, v; matrix A, B
random X, Y; random sequence Z
"""
VALUES = {"a": 2, "n": 3, "s": (0, 5, -1, 2), "u": (3, -4), "v": (1, 2), "X": (1, 3), "Y": (2, 0)}
VALUES |= {"A": ((1, 2), (3, 4)), "B": ((0, 1), (1, 0)), "Z": (0, 1), WEIGHT: (1, 3)}


def formula(text):
    return joined("and", read_derivation(f"{LETTERS}show {text}").entries[-1].claim)


def term(text):
    return formula(f"{text} = 0").left


def evaluator(values=VALUES, f="x^2", *, total=False, **shape):
    def draw(cell):
        x = values[cell.name.letter]
        for place in (*cell.place, cell.outcome) if cell.name.letter != "s" else cell.args:
            x = x if place is None else x[int(place)]
        return Fraction(x)

    functions = {Name("f", ((False, 1),)): (Definition((Variable("x"),), term(f)),)}
    return Evaluator(
        Model(draw, dimension=2, length=3, definitions=functions, **shape), total=total
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(s[k]^2, k, 1, n)", 30),
        ("sum(s[k], k, n, 1)", 0),
        ("prod(s[k], k, 1, n)", -10),
        ("prod(s[k], k, 2, 1)", 1),
        ("maximum(s[k], k, 2, n) - minimum(s[k], k, 1, n)", 3),
        ("sum(x^2, x, member(x, set(1, a, 2)))", 5),
        ("sum(sum(k, k, 1, k), k, 1, n)", 10),
        ("norm(u) + norm(u, 1) + norm(u, oo)", 16),
        ("norm(v)^2 + inner(u, v) + transpose(u)*v + u[2]", -9),
        ("trace(A*B - B*A*a) + det(A)", -7),
        ("trace(A^(-1)*A)", 2),
        ("transpose(v)*A*u", -19),
        ("E(X)", Fraction(5, 2)),
        ("Var(X) + Cov(X, Y)", 0),
        ("Pr(X > 1 and Y < 1)", Fraction(3, 4)),
        ("E(X | Y > 1)", 1),
        ("E(E(X^2 | Y))", 7),
        ("diff(f(t)*ln(t), t, 1)", 1),
        ("diff(diff(t^3, t, x), x, a)", 12),
    ],
)
def test_values_are_exact(text, expected):
    assert evaluator().value(term(text), {}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("integral(f(t), t, 0, n)", 9),
        ("integral(1/t, t, a, 1)", -math.log(2)),
        ("integral(abs(t), t, -1, a)", 2.5),
        ("integral(t*exp(-t), t, 0, oo)", 1),
        ("integral(exp(a*t), t, -oo, 0)", 0.5),
        ("sum(k/a^k, k, 1, oo)", 2),
    ],
)
def test_integrals_and_series_are_enclosed(text, expected):
    own = evaluator()
    found = ball(own.enclosed(own.value(term(text), {})))
    assert found.rad() < 0.2
    assert abs(found.mid() - expected) <= found.rad() + 1e-12
    assert bool(own.debts()) == ("oo" in text)


@pytest.mark.parametrize(
    "text",
    [
        "diff(abs(t), t, 0)",
        "diff(sqrt(t), t, 0)",
        "integral(1/t^2, t, -1, 1)",
        "sum(1/k, k, 1, oo)",
        "sup(f(t), t, 0, 1)",
        "lim(1/k, k, oo)",
        "E(X, Y)",
        "norm(A)",
        "u + a",
        "u + (a - 2)",
        "u[n]",
        "s[1/2]",
        "s[sqrt(a)]",
        "bigO(a)",
    ],
)
def test_what_the_model_does_not_settle_is_unknown(text):
    with pytest.raises(Unknown):
        evaluator().value(term(text), {})


@pytest.mark.parametrize("text", ["1/(a - 2)", "ln(-a)", "E(X | Y > 2)", "maximum(k, k, 2, 1)"])
def test_a_term_outside_its_domain_is_0_only_in_the_total_semantics(text):
    assert evaluator(total=True).value(term(text), {}) == 0
    with pytest.raises(NoValue):
        evaluator().value(term(text), {})


def test_a_claim_for_all_reals_is_owed_unless_a_sample_refutes_it():
    refuted, sampled = evaluator(), evaluator()
    assert not refuted.truth(formula("for all x: f(x) >= x"), {})
    assert refuted.debts() == []
    assert sampled.truth(formula("for all x with x > a: f(x) != 1000"), {})
    assert [(to_text(d.guards), to_text(d.claim)) for d in sampled.debts()] == [
        ("x1 > 2", "x1^2 != 1000")
    ]


def test_a_failed_search_for_a_value_never_settles_anything():
    own = evaluator()
    assert not own.truth(formula("for all x: for some t: t > x + 1000"), {})
    with pytest.raises(Unknown):
        own.debts()


def test_a_tie_of_closed_forms_is_owed():
    own = evaluator()
    assert own.truth(formula("ln(a) + ln(n) = ln(6)"), {})
    assert [to_text(debt.claim) for debt in own.debts()] == ["ln(2) + ln(3) = ln(6)"]


def test_an_endless_sequence_is_checked_to_its_end():
    endless = frozenset([Name("s", ((True, 1),))])
    bounded, falling = evaluator(endless=endless), evaluator(endless=endless)
    assert bounded.truth(formula("for all k: s[k + 1] - s[k] <= 5"), {})
    assert bounded.debts() == []
    assert falling.truth(formula("for all k with k >= 1: s[k] <= 100/k"), {})
    assert "2 <= 100/x2" in [to_text(debt.claim) for debt in falling.debts()]


@settings(max_examples=15)
@given(st.lists(st.integers(-3, 3), min_size=3, max_size=3), st.integers(1, 5), st.integers(0, 4))
def test_independent_draws_agree_with_an_enumeration(values, weight, count):
    own = evaluator({"Z": values, "n": count, WEIGHT: (1, weight, 2)}, outcomes=3, independent=True)
    law = [(x, Fraction(w, 3 + weight)) for x, w in zip(values, (1, weight, 2), strict=True)]
    draws = [
        (sum(x for x, _ in each), math.prod(p for _, p in each))
        for each in product(law, repeat=count)
    ]
    total = "sum(Z[k], k, 1, n)"
    assert own.value(term(f"E({total}^2)"), {}) == sum(x * x * p for x, p in draws)
    assert own.value(term(f"Pr({total} >= 1)"), {}) == sum(p for x, p in draws if x >= 1)
