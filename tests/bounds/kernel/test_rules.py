"""Each rule accepts a right use, and rejects the same use with one wrong argument."""

from dataclasses import replace

import pytest

from bounds.elaborate.steps import function_of, use
from bounds.kernel import certificate  # noqa: F401  # loads every rule
from bounds.kernel.arithmetic import arithmetic, evaluate, integer
from bounds.kernel.calculus import continuity, derivative
from bounds.kernel.lemmas import lemma
from bounds.kernel.logic import (
    assume,
    cases,
    congruence,
    connect,
    cut,
    generalise,
    instance,
    rewrite,
    specialise,
    surely,
)
from bounds.kernel.statement import Certified, Implication
from bounds.kernel.syntax import FALSE
from bounds.kernel.theorem import RULES, Rejected, Theorem
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.formulas import joined
from bounds.logic.terms import free_variables

NAMES = "real x, y, z; int n, k; random X; vector u, v; matrix A, B; function f; event F, G"


def said(text):
    return joined("and", read_derivation(f"{NAMES}\nshow ({text})").entries[0].claim)


def term(text):
    return said(f"{text} = 0").left


def given(text):
    return assume(said(text))


def shown(theorem):
    hypotheses = "; ".join(sorted(map(to_text, theorem.hypotheses)))
    return f"{hypotheses} |- {to_text(theorem.conclusion)}".strip()


def reckon(goal, form, *facts):
    return arithmetic(said(goal), term(form), *map(given, facts))


def put(theorem, name, value):
    return instance(theorem, term(name), term(value))


SQUARE = reckon("x^2 >= 0", "x^2")

# A use of a rule with one argument left open, a right value, the result, and wrong values.
USES = {
    "cases": (
        lambda second: cases(said("x > 0"), given("x > 0"), connect(said(second), assume(FALSE))),
        ("x > 0", "0 < 0 |- x > 0"),
        ["x >= 0"],
    ),
    "connect": (
        lambda goal: connect(said(goal), given("(F or x > 0) implies G"), given("not (x <= 0)")),
        ("G", "F or x > 0 implies G; not(x <= 0) |- G"),
        ["F", "not G", "G and F", "x >= 1"],
    ),
    "congruence": (
        lambda goal: congruence(said(goal), given("k = 1"), given("X = 0")),
        ("f(k) + X = f(1) + 0", "X = 0; k = 1 |- f(k) + X = f(1) + 0"),
        [
            "f(k) <= f(1)",
            "f(k) = f(2)",
            "sum(k, k, 1, n) = sum(1, k, 1, n)",
            "sum(k*j, j, 1, n) = sum(k*k, k, 1, n)",
            "sum(j, j, 1, n) = prod(j, j, 1, n)",
            "E(X) = E(0)",
            "grad(k^2) = grad(1^2)",
        ],
    ),
    "rewrite": (
        lambda equation: rewrite(said("y > 0"), given("x > 0"), given(equation)),
        ("x = y", "x = y; x > 0 |- y > 0"),
        ["x >= y", "x = z"],
    ),
    "instance": (
        lambda value: put(given("E(x*X) <= sum(x, k, 1, 2)"), "x", value),
        ("k", "E(k*X) <= sum(k, k', 1, 2) |- E(k*X) <= sum(k, k', 1, 2)"),
        ["X", "u", "E(X | F)"],
    ),
    "generalise": (
        lambda premise: generalise(
            said("for all x with x > 1: x > 0"), reckon("x > 0", "x", premise)
        ),
        ("x > 1", "|- for all x with x > 1: x > 0"),
        ["x > 2"],
    ),
    "specialise": (
        lambda value: specialise(given("for all int j with j > 0: E(f(j)) > 0"), term(value)),
        ("x", "floor(x) = x; for all int j with j > 0: E(f(j)) > 0; x > 0 |- E(f(x)) > 0"),
        ["floor(X)", "u"],
    ),
    "surely": (lambda fact: surely(given(fact)), ("x > 0", "x > 0 |- surely(x > 0)"), ["X > 0"]),
    "lemma": (lemma, ("exp keeps <", "a < b |- exp(a) < exp(b)"), ["exp keeps", "norm"]),
    "arithmetic": (
        lambda goal: reckon(goal, "(y - x) + x", "y - x >= 0", "x >= 0"),
        ("y >= 0", "x >= 0; y - x >= 0 |- y >= 0"),
        ["y > 0", "y != 0", "y = 0", "y >= 1", "2*y >= 0"],
    ),
    "integer": (
        lambda text: integer(term(text)),
        ("n*(n + 1)/2", "|- floor(n*(n + 1)/2) = n*(n + 1)/2"),
        ["n*(n + 1)/4", "x", "1/n", "sqrt(n)", "n*k/2", "2^n", "(2*n + 2)^2/6"],
    ),
    "evaluate": (
        lambda goal: evaluate(said(goal)),
        ("ln(2) < 0.7", "|- ln(2) < 0.7"),
        ["ln(2) < 0.69", "x - x = 0", "1/0 = 1/0", "exp(ln(2)) != 2", "sum(1, k, 1, 0) > 0"],
    ),
    "continuity": (
        lambda text: continuity(term(text), term("x"), term("y")),
        ("ln(x)", "y > 0 |- continuous(ln(x), x, y)"),
        ["floor(x)", "f(x)", "sum(x, k, 1, n)"],
    ),
    "derivative": (
        lambda text: derivative(term(text), term("x"), term("0")),
        ("exp(x)", "|- differentiable(exp(x), x, 0) and diff(exp(x), x, 0) = exp(0)*1"),
        ["abs(x)", "max(x, 0)", "x*u"],
    ),
}


def test_every_rule_that_can_refuse_is_tried():
    assert set(USES) == set(RULES) - {"assume", "cut"}


@pytest.mark.parametrize("rule", USES)
def test_a_right_use(rule):
    apply, (argument, result), _ = USES[rule]
    assert shown(apply(argument)) == result


@pytest.mark.parametrize(("rule", "wrong"), [(r, wrong) for r in USES for wrong in USES[r][2]])
def test_one_wrong_argument(rule, wrong):
    with pytest.raises(Rejected):
        USES[rule][0](wrong)


def test_a_cut_or_a_case_removes_only_its_own_hypothesis():
    main = reckon("x + y > 0", "x + y", "x > 0", "y >= 0")
    assert shown(cut(main, reckon("x > 0", "x", "x >= 1"))) == "x >= 1; y >= 0 |- x + y > 0"
    assert cut(main, reckon("x >= 0", "x", "x >= 1")).hypotheses > main.hypotheses
    other = reckon("x + y > 0", "x + y", "x < 0", "x + y > 0")
    assert said("x < 0") in cases(said("x > 0"), main, other).hypotheses


@pytest.mark.parametrize(
    ("goal", "form", "needs"),
    [
        ("x/x = 1", "0", ["x != 0"]),
        ("sqrt(x)^2 = x", "0", ["x >= 0"]),
        ("exp(ln(x)) = x", "0", ["x > 0"]),
        ("x^(-1/2)*sqrt(x) = 1", "0", ["x > 0", "x >= 0"]),
        ("1/x^2 > 0", "1/x^2", ["x^2 != 0"]),
        ("0*ln(x - x) = 0", "0", ["x - x > 0"]),
        ("1/(1 + x^2) > 0", "1/(1 + x^2)", []),
    ],
)
def test_a_side_condition_becomes_a_hypothesis(goal, form, needs):
    assert sorted(map(to_text, reckon(goal, form).hypotheses)) == needs


@pytest.mark.parametrize(
    "goal",
    [
        "sqrt(x^2) = x",
        "sqrt(x*y) = sqrt(x)*sqrt(y)",
        "ln(x*y) = ln(x) + ln(y)",
        "x^y*x^z = x^(y + z)",
        "A*B = B*A",
        "(A + B)^2 = A^2 + 2*A*B + B^2",
        "exp(A + B) = exp(A)*exp(B)",
        "sum(k*n, k, 1, 2) = sum(k*k, k, 1, 2)",
        "u - u >= 0",
    ],
)
def test_what_is_no_identity(goal):
    with pytest.raises(Rejected):
        reckon(goal, "0")


def test_the_square_of_a_matrix_has_no_sign():
    with pytest.raises(Rejected):
        reckon("trace(A)*0 + 1 > 0", "1 + (A - A)*0 + B^2 - B^2")


def test_a_function_is_put_into_a_lemma_without_capture():
    law = use("continuity from the right", f=function_of(term("y"), term("y*x")), a=term("z"))
    assert term("x") in free_variables(*law.hypotheses)


def test_only_a_rule_makes_a_theorem():
    with pytest.raises(Rejected):
        Theorem(frozenset(), FALSE, "assume", (), None)
    with pytest.raises(Rejected):
        replace(SQUARE, conclusion=FALSE)


def step(facts, claim, point, *theorems):
    parts = (Implication((), (said(claim),)),)
    return Certified(tuple(map(said, facts)), parts, (), point, theorems)


def test_a_step_needs_its_values_a_point_and_its_claim():
    claim = cut(reckon("x/x = 1", "0"), value := reckon("x != 0", "x", "x > 0"))
    point, met = {term("x"): term("1")}, evaluate(said("1 > 0"))
    assert step(["x > 0"], "x/x = 1", point, value, met, claim).theorems
    for theorems in ((met, claim), (value, claim), (value, met)):
        with pytest.raises(Rejected):
            step(["x > 0"], "x/x = 1", point, *theorems)
    with pytest.raises(Rejected):
        step(["x >= 0"], "x/x = 1", point, value, evaluate(said("1 >= 0")), claim)


def test_the_point_of_an_integer_is_whole():
    met = [evaluate(said(text)) for text in ("1/2 > 0", "1/2 < 1")]
    with pytest.raises(Rejected):
        step(["n > 0", "n < 1"], "x^2 >= 0", {term("n"): term("1/2")}, SQUARE, *met)
