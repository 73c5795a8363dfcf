"""Rough values tell which facts a step is a sum of, and likenesses what it miscopies."""

import pytest

from bounds.language.plain import read_derivation
from bounds.refute.copies import recopied
from bounds.refute.sieve import Sieve

LETTERS = "real a, b, c; int n, m; sequence s; function f; vector u, v; matrix A, B\n"


def formula(text):
    return read_derivation(f"{LETTERS}show {text}").entries[-1].claim[0]


FACTS = ("f(a) <= b + c", "f(b) >= a*c", "c = a + 1", "s[n] <= f(c) + b")


@pytest.mark.parametrize(
    ("claim", "support"),
    [
        ("norm(u - v, 2)^2 = norm(u, 2)^2 - 2*inner(u, v) + norm(v, 2)^2", ()),
        ("2*f(a) - c <= 2*b + c", ("f(a) <= b + c", "c = a + 1")),
        ("s[n] - b <= f(a + 1)", ("s[n] <= f(c) + b", "c = a + 1")),
    ],
)
def test_the_support_has_no_fact_to_spare(claim, support):
    sieve = Sieve([*map(formula, FACTS)], formula(claim))
    assert not sieve.misses
    assert sieve.support(formula(claim)) == set(map(formula, support))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("transpose(A*B) = transpose(A)*B", "transpose(A*B) = transpose(B)*transpose(A)"),
        ("sum(s[i], i, 1, n) = sum(s[j], j, 1, m)", "sum(s[i], i, 1, n) = sum(s[j], j, 1, n)"),
        ("2*f(a) <= b + 2*c", "2*f(a) <= 2*b + 2*c"),
    ],
)
def test_a_slip_misses_and_its_repair_mends(wrong, right):
    sieve = Sieve([*map(formula, FACTS)], formula(wrong))
    assert sieve.misses
    assert sieve.mends(formula(right))
    assert not sieve.mends(formula(wrong))


@pytest.mark.parametrize(
    ("wrong", "nearby", "right"),
    [
        ("b*f(a + c) <= 2*f(a - c)", (), "b*f(a - c) <= 2*f(a - c)"),
        ("a <= b*s[n + 2] + c", ("a = b*s[n + 1]",), "a <= b*s[n + 1] + c"),
        ("a <= c*norm(u - v, 2) + b", ("a <= c*norm(u - v, 2)^2",), "a <= c*norm(u - v, 2)^2 + b"),
    ],
)
def test_a_miscopied_term_is_put_right(wrong, nearby, right):
    assert formula(right) in recopied(formula(wrong), [*map(formula, nearby)])


def test_a_term_that_differs_in_two_places_is_no_copy():
    assert not recopied(formula("a <= c*s[m + 2] + 1"), [formula("a = b*s[n + 1]")])
