"""Whole derivations through `bounds.check`."""

import pytest

from bounds import check
from bounds.checking.check import check_derivations
from bounds.language.derivation import Derivation, Show, Unreadable
from tests.bounds.judging import statement

HEAD = "real x, y, P, eps, delta\nint m, N\n"


def steps(text):
    return check(HEAD + text, time_limit=120).steps


def test_each_step_is_judged_under_the_lines_above_it():
    result = check(HEAD + "show x^2 > 0\nassume x > 0\nshow x^2 > 0\nassume x < 0\nshow x = x")
    assert [(step.line, step.verdict) for step in result.steps] == [
        (3, "refuted"),
        (5, "proved"),
        (7, "contradictory"),
    ]
    assert not result.established


def test_a_step_that_is_not_proved_is_never_used():
    assert [step.verdict for step in steps("show x > 1\nshow x > 0")] == ["refuted", "refuted"]


def test_a_given_is_listed_where_it_could_matter():
    found = steps("show P^2 >= 0\ngiven union: P <= x\nshow P <= x + 1\nshow y^2 >= 0")
    assert [step.rests_on for step in found] == [(), ("union",), ()]


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("2*x > 2 iff x > 1", "proved"),
        ("x > 1 implies x^2 > 1", "proved"),
        ("x^2 > 1 if x > 1", "proved"),
        ("x > 1 iff x^2 > 1", "refuted"),
        ("x > 1 if x^2 > 1", "refuted"),
        ("x^2 > 1 implies x > 1", "refuted"),
        ("x > 1 implies 1/x < 1", "undefined"),
    ],
)
def test_links(link, verdict):
    (step,) = steps(f"show {link}")
    assert step.verdict == verdict
    assert "only because" not in step.reason


def test_a_link_establishes_neither_side():
    assert [s.verdict for s in steps("show x > 1 iff 2*x > 2\nshow x > 1")] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("relation", "result"),
    [
        ("m: N*exp(-m*eps) < delta", "m > ln(N/delta)/eps"),
        ("m: 2*N*exp(-m*eps^2/2) <= delta", "m >= 2*ln(2*N/delta)/eps^2"),
        ("m: (1 - eps)^m <= delta", "m >= ln(delta)/ln(1 - eps)"),
        ("m: (1/2)^m <= eps", "m >= log2(1/eps)"),
        ("x: 1 - eps*x >= 0", "x <= 1/eps"),
        ("x: 3*x + 1 = eps", "x = (eps - 1)/3"),
        ("x: x^2 < 2", "-sqrt(2) < x < sqrt(2)"),
        ("x: x^2 >= 4", "x <= -2 or x >= 2"),
        ("x: x^2 = 4", "x = -2 or x = 2"),
        ("x: x^2 + 1 > 0", "every x"),
        ("x: x^2 + 1 < 0", "no x"),
    ],
)
def test_solve(relation, result):
    (step,) = steps(f"assume 0 < eps < 1, 0 < delta < 1, N >= 1\nsolve {relation}")
    assert (step.verdict, step.result) == ("proved", result)


@pytest.mark.parametrize(
    ("relation", "verdict", "reason"),
    [
        ("x*y <= 1", "undecided", "Assume the sign"),
        ("x*exp(x) <= 3", "undecided", "no closed form"),
        ("ln(x) <= 3", "undefined", "ln(x) has no value"),
    ],
)
def test_solve_gives_no_result_that_is_not_confirmed(relation, verdict, reason):
    (step,) = steps(f"solve x: {relation}")
    assert (step.verdict, step.result) == (verdict, None)
    assert reason in step.reason


def test_what_a_document_adds_to_a_step():
    claim = statement("x^2 > 0")
    entries = (
        Show(1, "", claim, where=statement("x > 0")),
        Show(2, "", claim),
        Show(3, "", claim, caveat="a remark was not read"),
        Unreadable(4, "", "1/2m is ambiguous"),
    )
    found = check_derivations([Derivation("paper.tex", (), entries)], time_limit=120).steps
    assert [step.verdict for step in found] == ["proved", "refuted", "undecided", "undecided"]
    assert found[2].witness is None
    assert found[2].reason.startswith("a remark was not read")
    assert found[3].reason == "1/2m is ambiguous"


@pytest.mark.parametrize(
    ("text", "limit", "message"),
    [
        ("real x\nassume x > 0", 10, "no step"),
        (b"show 1 < 2", 10, "bytes"),
        ("show 1 < 2", 0, "time_limit is 0"),
        ("show 1 < 2", float("nan"), "time_limit is nan"),
        ("show 1 < 2", None, "time_limit is None"),
    ],
)
def test_bad_input(text, limit, message):
    with pytest.raises(ValueError, match=message):
        check(text, time_limit=limit)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("real x, e; assume x > 0; solve x: ln(x) >= 1", "x >= exp(1)"),
        ("real x; assume x > 0; solve x: ln(x) >= 1", "x >= e"),
        ("int n; solve n: n^2 = 2", "no n"),
        ("int n; solve n: 2*n != 7", "every n"),
        ("int n; solve n: 2*n = 8", "n = 4"),
    ],
)
def test_a_result_reads_as_the_user_would_read_it(text, result):
    assert check(text, time_limit=60).steps[0].result == result
