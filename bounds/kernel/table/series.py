"""Lemmas on series, and on how integrals bound sums. `CITED` are those that a verdict names."""

from math import factorial

from flint import fmpq

from bounds.kernel.table.orders import like

_SERIES, _CONVERGES = "sum(f(k), k, m, oo)", "summable(f(k), k, m, oo)"
_OTHER, _BOTH = "sum(g(k), k, m, oo)", f"{_CONVERGES}, summable(g(k), k, m, oo)"
_FAR = "floor(1/t)"
_EACH = "for all k with k >= m"
_ALTERNATES = f"({_EACH}: f(k) = c*(-1)^k*g(k) and 0 <= g(k + 1) <= g(k))"
_SLOPE = "differentiable({0}(y), y, x) and diff({0}(y), y, x) = {1}(x)"
_SMOOTH = (
    f"for all x with a <= x <= a + 1: {_SLOPE.format('phi', 'f')} and {_SLOPE.format('f', 'g')}"
)
_AREA = "c*(phi(a + 1) - phi(a))"

LEMMAS = {
    "a series's first term": f"{_CONVERGES} |- {_SERIES} = f(m) + sum(f(k), k, m + 1, oo)",
    "a series splits": f"{_CONVERGES}, m <= j + 1 "
    f"|- {_SERIES} = sum(f(k), k, m, j) + sum(f(k), k, j + 1, oo)",
    "a series shifts": f"{_CONVERGES} |- {_SERIES} = sum(f(k + j), k, m - j, oo)",
    "a series scales": f"{_CONVERGES} |- sum(c*f(k), k, m, oo) = c*{_SERIES}",
    "series add": f"{_BOTH} |- sum(f(k) + g(k), k, m, oo) = {_SERIES} + {_OTHER}",
    "a series telescopes": "approaches(f(1/t), t, c) "
    "|- sum(f(k + 1) - f(k), k, m, oo) = c - f(m), summable(f(k + 1) - f(k), k, m, oo)",
    **{
        f"a series keeps {op}": f"{needs}({_EACH}: f(k) {op} g(k)) |- {_SERIES} {op} {_OTHER}"
        for op, needs in {"<=": f"{_BOTH}, ", "=": "", ">=": f"{_BOTH}, "}.items()
    },
    "a series converges from any index": f"summable(f(k), k, j, oo) |- {_CONVERGES}",
    "equal terms converge": f"summable(g(k), k, m, oo), ({_EACH}: f(k) = g(k)) |- {_CONVERGES}",
    "the comparison test": f"summable(g(k), k, m, oo), ({_EACH}: abs(f(k)) <= g(k)) "
    f"|- {_CONVERGES}",
    "Bertrand's test": f"q > 1, approaches(f({_FAR})*{_FAR}*ln({_FAR})^q, t, c) |- {_CONVERGES}",
    "Bertrand's test of divergence": f"{like('f(1/t)*(1/t)*ln(1/t)')}, a != 0, "
    f"approaches(exp(-phi(t)), t, c) |- not {_CONVERGES}",
    "the term test": f"({_EACH}: abs(f(k)) >= g(k)), {like('g(1/t)')}, a > 0, "
    f"approaches(exp(-phi(t)), t, c) |- not {_CONVERGES}",
    "Leibniz's test": f"{_ALTERNATES}, approaches(g(1/t), t, 0) "
    f"|- {_CONVERGES}, min(0, f(m)) <= {_SERIES} <= max(0, f(m))",
    "a sum alternates": f"{_ALTERNATES} |- min(0, f(m)) <= sum(f(k), k, m, n) <= max(0, f(m))",
    "the area under a monotone term": f"({_SMOOTH} and c*g(x) >= 0) "
    f"|- c*f(a) <= {_AREA} <= c*f(a + 1)",
    "the area under a convex term": f"({_SMOOTH} and {_SLOPE.format('g', 'h')} and c*h(x) >= 0) "
    f"|- c*f(a + 1/2) <= {_AREA} <= c*(f(a) + f(a + 1))/2",
}


def _euler(s: int) -> str:
    zeta = f"{abs(fmpq.bernoulli(s)) * 2 ** (s - 1) / factorial(s)}*pi^{s}"
    odd = f"sum(1/(2*k - 1)^{s}, k, 1, oo) = (1 - 1/2^{s})*{zeta}"
    return f"|- sum(1/k^{s}, k, 1, oo) = {zeta}, {odd}"


CITED = {
    **{f"Euler's sum of 1/k^{s}": _euler(s) for s in range(2, 13, 2)},
    "the power series of ln(1 - x)": "-1 <= x < 1 |- sum(x^k/k, k, 1, oo) = -ln(1 - x)",
    "the power series of exp(x)": "|- sum(x^k/factorial(k), k, 0, oo) = exp(x)",
}
