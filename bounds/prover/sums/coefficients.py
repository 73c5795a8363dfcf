"""Identities and bounds for one binomial coefficient. The bounds are listed in `rests_on`."""

from collections.abc import Iterator

import sympy
from sympy import S

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.logic.terms import Call, Expr
from bounds.prover.sums.context import Context
from bounds.prover.sums.summation import Estimate, Side

_MOST_FACTORS = 8


def written_out(node: Expr, context: Context) -> Symbolic | None:
    """binomial(n, k) as a polynomial, if k or n - k is a small number or is out of range."""
    n, k = to_sympy(node).args
    for chosen in (k, n - k):
        if chosen.is_Integer and 0 <= chosen <= _MOST_FACTORS:
            return _falling(n, chosen) / sympy.factorial(chosen)
    return S.Zero if context.shows(k, "<") or context.shows(n - k, "<") else None


def in_terms_of_one(
    nodes: list[Expr],
) -> tuple[tuple[Symbolic, Symbolic], dict[Expr, Symbolic]] | None:
    """The n and k of one binomial, and the ratio to it of each node that is near the first."""
    n, k = to_sympy(nodes[0]).args
    offsets = {}
    for node in nodes:
        top, bottom = to_sympy(node).args
        for chosen in (top - bottom, bottom):
            steps = (sympy.expand(chosen - k), sympy.expand(top - chosen - n + k))
            if all(step.is_Integer and abs(step) <= _MOST_FACTORS for step in steps):
                offsets[node] = steps
    if len(offsets) < 2:
        return None
    most_in, most_out = map(max, zip(*offsets.values(), strict=True))
    chosen, others = k + most_in, n - k + most_out
    return (chosen + others, chosen), {
        node: _falling(chosen, most_in - inside)
        * _falling(others, most_out - outside)
        / _falling(chosen + others, most_in - inside + most_out - outside)
        for node, (inside, outside) in offsets.items()
    }


def coefficient_bounds(node: Expr, side: Side, context: Context) -> Iterator[Estimate]:
    """The classical bounds from one side whose conditions hold."""
    assert isinstance(node, Call)
    n, k = map(to_sympy, node.args)
    for chosen in (k, n - k):
        for statement, value, conditions in (_upper if side == "<=" else _lower)(n, chosen):
            if all(context.shows(condition, ">=") for condition in conditions):
                name = f"binomial(n, k) {side} {statement}"
                yield Estimate(side, value, name, frozenset({name}))


# A bound as it is quoted, its value, and the terms that must not be negative.
_Rows = list[tuple[str, Symbolic, tuple[Symbolic, ...]]]


def _upper(n: Symbolic, k: Symbolic) -> _Rows:
    entropy = (n / k) ** k * (n / (n - k)) ** (n - k)
    return [
        ("2^n", 2**n, ()),
        ("n^k", n**k, (k,)),
        ("(e*n/k)^k", (S.Exp1 * n / k) ** k, (k - 1,)),
        ("n^k/2^(k - 1)", n**k / 2 ** (k - 1), (k,)),
        ("2^n/sqrt(pi*n/2)", 2**n / sympy.sqrt(sympy.pi * n / 2), (n - 1,)),
        ("(n/k)^k*(n/(n - k))^(n - k)", entropy, (k - 1, n - k - 1)),
    ]


def _lower(n: Symbolic, k: Symbolic) -> _Rows:
    entropy = (n / k) ** k * (n / (n - k)) ** (n - k)
    return [
        ("0", S.Zero, ()),
        ("1", S.One, (k, n - k)),
        ("n", n, (k - 1, n - k - 1)),
        ("(n/k)^k", (n / k) ** k, (k - 1, n - k)),
        ("2^n/sqrt(2*n) at n = 2*k", 2**n / sympy.sqrt(2 * n), (k - 1, n - 2 * k, 2 * k - n)),
        ("(n/k)^k*(n/(n - k))^(n - k)/(n + 1)", entropy / (n + 1), (k - 1, n - k - 1)),
    ]


def _falling(x: Symbolic, count: Symbolic) -> Symbolic:
    return sympy.Mul(*(x - i for i in range(count)))
