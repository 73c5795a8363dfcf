"""Every closed form and bound on offer is held to the sum, added up term by term."""

from fractions import Fraction
from itertools import islice, product

import pytest

from bounds.elaborate.steps import stated
from bounds.logic.terms import free_variables
from bounds.numeric.evaluate import holds
from bounds.prover.sums.binomial_sums import binomial_tails
from bounds.prover.sums.neighbours import relating
from bounds.prover.sums.places import outermost
from bounds.prover.sums.summation import Summation
from bounds.prover.sums.values import bounds_on, evident_value, exact_value

WHOLE = [Fraction(n) for n in (-2, 0, 1, 2, 3, 4, 8, 11)]
REAL = [Fraction(-3, 2), Fraction(0), Fraction(1, 5), Fraction(9, 10), Fraction(1), Fraction(5, 2)]


def allowed_points(context, *nodes):
    variables = list(free_variables(*nodes, *context.facts))
    grid = product(*(WHOLE if variable.integer else REAL for variable in variables))
    points = (dict(zip(variables, values, strict=True)) for values in grid)
    found = [point for point in points if all(holds(fact, point) for fact in context.facts)]
    assert found
    return found


def assert_true_of(node, estimate, context):
    relation = stated(estimate.theorem)
    assert relation.left == node and estimate.theorem.hypotheses <= set(context.facts)
    for point in allowed_points(context, node):
        assert holds(relation, point, algebra=False) is not False, (relation, point)


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        ("n >= 1", "sum(k^3 - a*k, k, 1, n)"),
        ("n >= 0, q < 1", "sum(k*q^k, k, 0, n)"),
        ("n >= 2", "sum(ln(1 + 2/k), k, 2, n)"),
        ("n >= 1", "sum(1/(sqrt(k) + sqrt(k + 1)), k, 1, n)"),
        ("n >= 2, 0 <= q <= 1", "sum(k^2*binomial(n, k)*q^k*(1 - q)^(n - k), k, 1, n - 1)"),
        ("n >= 0", "sum(binomial(n, n - k)*exp(a*k)/2^k, k, 0, n)"),
        ("n >= 1", "sum(sum(j + n, j, 1, k), k, 1, n)"),
        ("n >= 0", "binomial(n, n - 3)"),
    ],
)
def test_closed_forms_are_the_sums(read, facts, text):
    node, context = read.expression(text), read.context(facts)
    assert_true_of(node, evident_value(node, context) or exact_value(node, context), context)


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        ("n >= 4", "sum(1/k, k, 1, n)"),
        ("n >= 2, a <= 0", "sum(a*sqrt(k), k, 2, n)"),
        ("n >= 1", "sum(1/(k*2^k), k, 1, n)"),
        ("n >= 1", "sum(ceil(k/3), k, 1, n)"),
        ("n >= 0", "binomial(n, d)"),
        ("1 <= d < n", "binomial(n, d)"),
        ("n >= 1", "binomial(2*n, n)"),
        ("n >= 1", "factorial(n)"),
    ],
)
@pytest.mark.slow
def test_every_bound_holds(read, facts, text):
    node, context = read.expression(text), read.context(facts)
    for side in ("<=", ">="):
        offered = [e for e in islice(bounds_on(node, side, context), 12) if e.theorem]
        assert offered
        for estimate in offered:
            assert estimate.side == side
            assert_true_of(node, estimate, context)


@pytest.mark.parametrize(
    ("facts", "text", "count"),
    [
        ("1 <= d <= n/2", "sum(binomial(n, k), k, 0, d)", 6),
        ("1 <= d < n, 0 < q < d/n", "sum(binomial(n, k)*q^k*(1 - q)^(n - k), k, d, n)", 3),
    ],
)
def test_every_bound_on_a_binomial_tail_holds(read, facts, text, count):
    node, context = read.expression(text), read.context(facts)
    guesses = binomial_tails(Summation.of(node, context), "<=")
    offered = list(islice((guess for guess in guesses if guess.theorem), count))
    assert len(offered) == count
    for estimate in offered:
        assert_true_of(node, estimate, context)


def test_neighbouring_binomials_are_multiples_even_out_of_range(read):
    texts = ("binomial(n, d)", "binomial(n + 2, d - 1)", "binomial(n + 1, n - d)")
    nodes, context = [read.expression(text) for text in texts], read.context("n >= 0")
    equations = [stated(equation) for equation in relating(nodes, context)]
    assert [equation.left for equation in equations] == nodes
    assert len(outermost(*(equation.right for equation in equations))) == 1
    for equation in equations:
        assert all(holds(equation, point) for point in allowed_points(context, equation))
