"""Lemmas on sums of vectors, on sums over a finite set, on products and on maxima."""

_SUM = "sum({}, k, m, n)".format
_OVER = "sum({}, k, -oo, oo, P(k))".format
_PRODUCT = "prod({}, k, m, n)".format
FINITE, FILLED = "summable(1, k, -oo, oo, P(k))", "exists(P(k), k)"
_EACH = "for all k with m <= k <= n"

LEMMAS = {
    "sums add for vectors": f"|- {_SUM('F(k) + G(k)')} = {_SUM('F(k)')} + {_SUM('G(k)')}",
    "a sum scales for vectors": f"|- {_SUM('c*F(k)')} = c*{_SUM('F(k)')}",
    "a constant sum for vectors": f"m <= n + 1 |- {_SUM('U')} = (n - m + 1)*U",
    "inner products enter a sum": f"|- inner({_SUM('F(k)')}, U) = {_SUM('inner(F(k), U)')}",
    "coordinates enter a sum": f"|- coordinate({_SUM('F(k)')}, t) = {_SUM('coordinate(F(k), t)')}",
    "products enter a sum": f"|- U*{_SUM('F(k)')} = {_SUM('U*F(k)')}",
    "sums swap over a set": f"{FINITE}, summable(1, k, -oo, oo, R(k)) "
    f"|- {_OVER('sum(f(k, i), i, -oo, oo, R(i))')} = sum({_OVER('f(k, i)')}, i, -oo, oo, R(i))",
    "a sum with a condition": f"|- sum(f(k), k, m, n, P(k)) = {_SUM('indicator(P(k))*f(k)')}",
    "sums add over a set": f"{FINITE} |- {_OVER('f(k) + g(k)')} "
    f"= {_OVER('f(k)')} + {_OVER('g(k)')}",
    "a sum scales over a set": f"|- {_OVER('c*f(k)')} = c*{_OVER('f(k)')}",
    **{
        f"a sum keeps {op} over a set": f"{FINITE}, (for all k with P(k): f(k) {op} g(k)) "
        f"|- {_OVER('f(k)')} {op} {_OVER('g(k)')}"
        for op in ("<=", "=", ">=")
    },
    **{
        f"the Cauchy-Schwarz inequality for sums{name}": f"{needs}({each}: f(k) >= 0 and g(k) >= 0 "
        f"and h(k)^2 <= f(k)*g(k)) |- {total('h(k)')}^2 <= {total('f(k)')}*{total('g(k)')}"
        for name, needs, each, total in (
            ("", "", _EACH, _SUM),
            (" over a set", f"{FINITE}, ", "for all k with P(k)", _OVER),
        )
    },
    "a sum is at least one term": f"m <= j <= n, ({_EACH}: f(k) >= 0) |- f(j) <= {_SUM('f(k)')}",
    "a sum is at least one term over a set": f"{FINITE}, P(j), (for all k with P(k): f(k) >= 0) "
    f"|- f(j) <= {_OVER('f(k)')}",
    **{
        f"a finite {kind} is attained{name}": f"{needs}, ({each}: R(f(k))) "
        f"|- R({kind}(f(k), k, {span}))"
        for kind in ("maximum", "minimum", "sup", "inf")
        for name, needs, each, span in (
            ("", "m <= n", _EACH, "m, n"),
            (" over a set", f"{FINITE}, {FILLED}", "for all k with P(k)", "-oo, oo, P(k)"),
        )
    },
    "factors regroup": f"|- {_PRODUCT('f(k)*g(k)')} = {_PRODUCT('f(k)')}*{_PRODUCT('g(k)')}",
    "factors that are equal": f"m <= n + 1 |- {_PRODUCT('c')} = c^(n - m + 1)",
    "a product's last factor": f"m <= n |- {_PRODUCT('f(k)')} = prod(f(k), k, m, n - 1)*f(n)",
    "a product with no factor": f"n < m |- {_PRODUCT('f(k)')} = 1",
    "a product by logarithms": f"({_EACH}: f(k) > 0) "
    f"|- {_PRODUCT('f(k)')} = exp({_SUM('ln(f(k))')})",
    "a product grows with its factors": f"({_EACH}: 0 <= f(k) and f(k) <= g(k)) "
    f"|- 0 <= {_PRODUCT('f(k)')} <= {_PRODUCT('g(k)')}",
}
