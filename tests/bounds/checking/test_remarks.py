"""What is added to a verdict, and only when it is proved."""

import math

import pytest

from bounds.checking.remarks import settled_sides, where_it_fails
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication
from tests.bounds.judging import judged, statement


@pytest.mark.parametrize(
    ("assume", "claim", "remark"),
    [
        ("x >= 0", "x^2 <= 2", "It holds for x <= 1.414, and fails for x >= 1.415"),
        ("x > 0", "x^2 >= x", "It holds for x >= 1, and fails for x < 1"),
        ("", "(n - 5)^2 > 0", "It holds for n <= 4 and for n >= 6, and fails for n = 5"),
        ("y > 0, x >= 0", "x*y <= 3*y", "It holds for x <= 3, and fails for x > 3"),
        ("x > 0", "x < 0", None),
        ("x > 0, y > 0", "x < y", None),
    ],
)
def test_where_it_fails(assume, claim, remark):
    found = where_it_fails(judged(assume, claim).witness, statement(assume), Effort(math.inf))
    assert (found and found.argument) == remark


@pytest.mark.parametrize(
    ("first", "kind", "second", "remark"),
    [
        ("x < 2", "iff", "x^2 < 3", "settle both sides: both are always true"),
        ("x > 2", "iff", "x < -1", "settle both sides: both are always false"),
        ("x > 2", "implies", "x < 1/2", "rule out its premise"),
        ("x < 2", "if", "x < 1/2", "alone give the link's conclusion"),
        ("x < 1/2", "iff", "2*x < 1", None),
    ],
)
def test_settled_sides(first, kind, second, remark):
    sides = (second, first) if kind == "if" else (first, second)
    found = settled_sides(
        kind, Implication(*map(statement, sides)), statement("0 < x < 1"), Effort(math.inf)
    )
    assert found is None if remark is None else remark in found.argument
