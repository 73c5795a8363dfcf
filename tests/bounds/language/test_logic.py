"""The plain language beyond numbers: sorts, binders and connectives."""

import pytest

from bounds import FormulaError, check
from bounds.language.plain import read_derivation
from bounds.language.printing import to_latex, to_mathml, to_text
from bounds.logic.binders import BINDERS
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Call, Variable, bind, free_variables, number, substitute

DECLARED = """real x, y, a; int n, k; vector u, v; matrix A, B; event F, G; element S
function f, g; sequence s; vector function h; random X, Y; random vector sequence Z
"""


def claim(text):
    return read_derivation(f"{DECLARED}show {text}").entries[0].claim


def verdicts(text):
    return [str(step.cause or step.verdict) for step in check(DECLARED + text, time_limit=60).steps]


@pytest.mark.parametrize(
    "text",
    [
        "s[n + 1] <= f(s[n], x)",
        "sum(s[j]^2, j, 1, n) >= prod(s[j], j, 1, oo)",
        "sum(s[j], j, member(j, S)) = 1",
        "norm(u - A*v, 2) <= inner(h(u), Z[k])",
        "Pr(given(X >= a, F)) <= E(X)/a + Var(X)",
        "Pr(F or not(G)) = E(indicator(X < Y and Y < 1))",
        "sup(f(t), t, t > 0) >= integral(f(t), t, 0, oo)",
        "lim(s[n], n, oo) = diff(f(t), t, x)",
        "x < 0 or x = 0 or x > 0",
        "for all int j with 1 <= j <= n: s[j] > 0 implies f(j) > 0",
        "for some t: f(t) = grad(g)(u)[1]",
        'factorial(n) >= sin(x) + "error rate"(n)',
        "E(X^2) < oo",
    ],
)
def test_what_is_printed_reads_back(text):
    assert to_text(claim(text)) == text
    assert to_latex(claim(text)) and to_mathml(claim(text)).startswith("<math")


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("Pr(F | G) = 1", "Pr(given(F, G)) = 1"),
        ("n! > 0", "factorial(n) > 0"),
        ("x in S", "member(x, S)"),
        ("not x > 0 or y > 0 and a > 0", "(not(x > 0)) or (y > 0 and a > 0)"),
    ],
)
def test_other_spellings(short, long):
    assert claim(short) == claim(long)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("F + 1 > 0", "not a number"),
        ("2*f > 0", "needs arguments"),
        ("x or y", "expected a comparison"),
        ("x[1] > 0", "expected"),
        ("lim(s[n], n) = 0", r"lim\(term, n, at\)"),
    ],
)
def test_a_term_of_the_wrong_sort_is_refused(text, cause):
    with pytest.raises(FormulaError, match=cause):
        claim(text)


def test_every_row_of_the_tables_can_be_printed():
    x = Variable("x")
    calls = [Call(row.name, (x,) * max(1, row.arity[0])) for row in SYMBOLS.values()]
    for term in (*calls, *(bind(kind, x, x, number(0), number(1)) for kind in BINDERS)):
        assert all("x" in printer(term) for printer in (to_text, to_latex, to_mathml))


def test_substitution_captures_nothing():
    (formula,) = claim("sup(f(t + x), t, t > x) > 0")
    moved = substitute(formula, {Variable("x"): Variable("t")})
    assert to_text(moved) == "sup(f(t' + t), t', t' > t) > 0"
    assert {v.name for v in free_variables(moved)} == {"f", "t"}


def test_old_names_keep_their_meaning():
    names = "P, E, norm, prod, Pr, sup, sin, or, not, for, in, vector, random, function"
    text = f"""real {names}
    let inner(t) = 2*t
    assume or > 0, not > 0,
      vector > 0
    show inner(P + E + norm + prod + Pr + sup + sin + for + in + random + function) + or + not +
      vector > 2*(P + E + norm + prod + Pr + sup + sin + for + in + random + function)"""
    assert check(text, time_limit=60).established


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("show sin(x) >= 0; show sin(x) <= 1; show n! >= 1", ["refuted", "proved", "undefined"]),
        ("show f(x + y) = f(y + x); show f(x) = f(y)", ["proved", "refuted"]),
        ("assume x = y; show f(x) = f(y)", ["proved"]),
        ("assume x <= y, y <= x; show f(x) <= f(y)", ["open"]),
        ("assume for all t with t > 0: f(t) <= t; show f(2) < 3; show f(0) < 3",
         ["proved", "open"]),
        ("assume x < 0 or x > 2; show x^2 > x; show x^2 > 1", ["proved", "refuted"]),
        ("assume x > 1 or x > 2; assume x < 0; show 1 = 2", ["open"]),
        ("show x < 0 or x >= 0; show for all t with t > 1: t^2 > t", ["proved", "proved"]),
        ("show A*B = B*A; show 2*A*B = A*B + A*2*B/2", ["refuted", "proved"]),
        ("show u <= v or v <= u; show u*x - x*u = 0", ["open", "proved"]),
        ("show Pr(F) <= 1; show Pr(F) <= 1/2; show E(X)^2 <= E(X^2)",
         ["proved", "refuted", "proved"]),
        ("show sum(s[j], j, 1, n) = n*s[1]; show bigO(n) = bigO(1)", ["refuted", "open"]),
        ("show sum(s[j], j, 1, n) = sum(s[i], i, 1, n)", ["proved"]),
        ("assume for all t: E(f(t)*X) = 0; show E(f(a)*X) = 0; show E(f(Y)*X) = 0",
         ["proved", "refuted"]),
        ("assume x = 0; show diff(f(t) + x*t, t, x) = f(0)", ["refuted"]),
    ],
    ids=lambda value: str(value)[:40],
)  # fmt: skip
def test_verdicts(text, expected):
    assert verdicts(text) == expected
