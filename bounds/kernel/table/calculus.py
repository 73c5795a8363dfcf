"""Lemmas on limits and derivatives. `approaches(f(t), t, c)` says f(t) -> c as t falls to 0."""

# Where x comes from as t falls to 0, the range that it runs through up to b, and its direction.
_PATHS = {
    "the right": ("a + t", "a < b, ", "a < x < b", ""),
    "the left": ("a - t", "b < a, ", "b < x < a", "-"),
    "minus infinity": ("-1/t", "", "x < b", ""),
    "infinity": ("1/t", "", "b < x", "-"),
}

_RISING = (
    "{order}approaches(f({near}), t, c), continuous(f(y), y, b), "
    "(for all x with {between}: differentiable(f(y), y, x) and {sign}diff(f(y), y, x) {op} 0) "
    "|- f(b) {op} c"
)

LEMMAS = {
    **{
        f"the mean value theorem from {name} for {op}": _RISING.format(
            near=near, order=order, between=between, sign=sign, op=op
        )
        for name, (near, order, between, sign) in _PATHS.items()
        for op in (">", ">=")
    },
    "continuity from the right": "continuous(f(x), x, a) |- approaches(f(a + t), t, f(a))",
    "continuity from the left": "continuous(f(x), x, a) |- approaches(f(a - t), t, f(a))",
    **{
        f"the limit of a {name}": "approaches(f(t), t, a), approaches(g(t), t, b) "
        f"|- approaches({form.format('f(t)', 'g(t)')}, t, {form.format('a', 'b')})"
        for name, form in (("sum", "{} + {}"), ("product", "{}*{}"), ("min", "min({}, {})"))
    },
    "a constant's limit": "|- approaches(c, t, c)",
    "a limit inside a continuous term": (
        "approaches(g(t), t, a), continuous(f(x), x, a) |- approaches(f(g(t)), t, f(a))"
    ),
    "a limit of equal terms": (
        "approaches(f(t), t, c), approaches(h(t), t, a), a > 0, "
        "(for all t with t > 0 and h(t) > 0: f(t) = g(t)) |- approaches(g(t), t, c)"
    ),
    "a logarithm is unbounded": "q < 0 |- approaches(ln(t)^q, t, 0)",
    "a power beats logarithms": "p > 0 |- approaches(exp(p*ln(t))*ln(t)^q, t, 0)",
    "an exponential beats powers": "c < 0, r < 0 |- approaches(exp(c*t^r + p*ln(t))*ln(t)^q, t, 0)",
    "concavity": (
        "a < c < b, approaches(f(a + t), t, p), approaches(f(b - t), t, q), "
        "(for all x with a < x < b: differentiable(f(y), y, x) and diff(f(y), y, x) = g(x) "
        "and differentiable(g(y), y, x) and diff(g(y), y, x) <= 0) |- f(c) >= min(p, q)"
    ),
}
