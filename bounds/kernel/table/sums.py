"""Lemmas on sums and induction. A sum whose upper limit is below its lower one is 0."""

_SUM = "sum(f(k), k, m, n)"
_EACH = "for all k with m <= k <= n"

LEMMAS = {
    "induction": "m <= n, P(m), (for all k with m <= k < n and P(k): P(k + 1)) |- P(n)",
    "an empty sum": f"n < m |- {_SUM} = 0",
    "a sum of one term": f"m = n |- {_SUM} = f(m)",
    "a sum's first term": f"m <= n |- {_SUM} = f(m) + sum(f(k), k, m + 1, n)",
    "a sum's last term": f"m <= n |- {_SUM} = sum(f(k), k, m, n - 1) + f(n)",
    "a sum splits": f"m <= j + 1, j <= n |- {_SUM} = sum(f(k), k, m, j) + sum(f(k), k, j + 1, n)",
    "a sum shifts": f"|- {_SUM} = sum(f(k + j), k, m - j, n - j)",
    "a sum reverses": f"|- {_SUM} = sum(f(j - k), k, j - n, j - m)",
    "sums add": f"|- sum(f(k) + g(k), k, m, n) = {_SUM} + sum(g(k), k, m, n)",
    "a sum scales": f"|- sum(c*f(k), k, m, n) = c*{_SUM}",
    "a constant sum": "m <= n + 1 |- sum(c, k, m, n) = (n - m + 1)*c",
    "a sum telescopes": "m <= n + 1 |- sum(f(k + 1) - f(k), k, m, n) = f(n + 1) - f(m)",
    "sums swap": "|- sum(sum(f(k, l), l, i, j), k, m, n) = sum(sum(f(k, l), k, m, n), l, i, j)",
    "sums over a triangle swap": "|- sum(sum(f(k, i), i, m, k), k, m, n) "
    "= sum(sum(f(k, i), k, i, n), i, m, n)",
    **{
        f"a sum keeps {op}": f"{filled}({_EACH}: f(k) {op} g(k)) |- {_SUM} {op} sum(g(k), k, m, n)"
        for op, filled in {"<": "m <= n, ", "<=": "", "=": "", ">=": "", ">": "m <= n, "}.items()
    },
}
