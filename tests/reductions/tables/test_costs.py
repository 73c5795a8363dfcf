"""Prices and fractional weights, against brute force in exact fractions."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from reductions import DataError, solve_table


@pytest.mark.parametrize("seed", range(24))
def test_the_least_cost(seed):
    rng = random.Random(seed)
    weights = rng.choice([["1"], ["0", "2", "5"], ["0.6", "3.0", "1e-3"], ["1e18", "0.5"], None])
    rows = [
        {name: rng.randint(0, 1) for name in "abcdy"}
        | {"w": rng.choice(weights) if weights else repr(rng.random())}
        for _ in range(30)
    ]
    options = rng.choice(
        [{"cost": "5:1"}, {"cost": (0.1, "1/3")}, {"cost": "0:1"}, {"balanced": True}]
    )
    totals = [sum(Fraction(row["w"]) for row in rows if row["y"] == y) for y in (1, 0)]
    given = options.get("cost", [sum(totals) / (2 * total) for total in totals])
    missed, alarm = (
        Fraction(str(p)) for p in (given.split(":") if isinstance(given, str) else given)
    )

    def cost(rule):
        wrong = (row for row in rows if all(row[name] for name in rule) != row["y"])
        return sum(Fraction(row["w"]) * (missed if row["y"] else alarm) for row in wrong)

    least = min(cost(rule) for size in range(5) for rule in combinations("abcd", size))
    best = solve_table(rows, weight="w", **options)
    assert (best.cost, best.lower_bound, best.optimal) == (cost(best.rule), least, True)
    whole = all(Fraction(row["w"]).denominator == 1 for row in rows)
    assert sum(best.confusion) == (sum(totals) if whole else 30)
    assert best.disagreements == best.confusion.false_positives + best.confusion.false_negatives


def test_below_is_a_cost():
    rows = [{"a": 1, "y": y} for y in (1, 0, 0, 0)]
    assert [solve_table(rows, cost="9:0.5", below=c).answer for c in (1, 2)] == [False, True]


@pytest.mark.parametrize("cost", ["5", "1:2:3", "-1:2", "0:0", "a:b", "1/0:1", "1e9999999:1", 5])
def test_bad_costs(cost):
    with pytest.raises(DataError, match="is not FN:FP"):
        solve_table([{"a": 1, "y": 1}], cost=cost)
