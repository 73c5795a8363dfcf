"""Lemmas on limits, and on integrals, which may be improper at either end."""

from itertools import product

# For each kind of end: how it is written, the way to it as t falls to 0, and where x lies.
_LOWER = {"a": ("a + t", "a < x"), "-oo": ("-1/t", "")}
_UPPER = {"b": ("b - t", "x < b"), "oo": ("1/t", "")}


def _between(a: str, b: str) -> dict[str, str]:
    (start, above), (end, below) = _LOWER[a], _UPPER[b]
    each = f"for all x with {' and '.join(filter(None, (above, below))) or '0 < 1'}"
    ordered, apart = ("a <= b, ", "(a < b or p = q), ") if above and below else ("", "")
    inside = f"{above}, {below}, ".replace("x", "c").replace("<", "<=").strip(", ") or "0 < 1"

    def has(f: str, low: str = a, high: str = b) -> str:
        return f"integrable({f}(x), x, {low}, {high})"

    def area(f: str, low: str = a, high: str = b) -> str:
        return f"integral({f}(x), x, {low}, {high})"

    return {
        "the fundamental theorem": f"{ordered}{apart}approaches(g({start}), t, p), "
        f"approaches(g({end}), t, q), ({each}: continuous(f(y), y, x) and "
        f"differentiable(g(y), y, x) and diff(g(y), y, x) = f(x)) "
        f"|- {has('f')}, {area('f')} = q - p",
        "an integral splits": f"{inside}, {has('f', a, 'c')}, {has('f', 'c', b)} "
        f"|- {has('f')}, {area('f')} = {area('f', a, 'c')} + {area('f', 'c', b)}",
        "a larger term bounds an integral": f"{ordered}{has('g')}, "
        f"({each}: continuous(f(y), y, x) and 0 <= f(x) <= g(x)) "
        f"|- {has('f')}, 0 <= {area('f')} <= {area('g')}",
    }


def _totals(name: str, total: str, each: str, share: str = "0") -> dict[str, str]:
    """An integral or a series is linear, and keeps the order of its terms."""
    x, kinds = ("k", ("sum", "summable")) if "k" in total else ("x", ("integral", "integrable"))
    value, has = (f"{kind}({{}}, {total})".format for kind in kinds)
    f, g = f"f({x})", f"g({x})"
    needs, bound = ("a <= b, ", "c*(b - a)") if share == "c" else ("", "0")
    return {
        f"totals combine {name}": f"{has(f)}, {has(g)} |- {has(f'{f} + c*{g}')}, "
        f"{value(f'{f} + c*{g}')} = {value(f)} + c*{value(g)}",
        **{
            f"a total keeps {op} {name}": f"{needs}{has(f)}, (for all {x}{each}: {f} {op} {share}) "
            f"|- {value(f)} {op} {bound}"
            for op in ("<=", "=", ">=")
        },
    }


LEMMAS = {
    **_totals("between two points", "x, a, b", " with a < x < b", "c"),
    **_totals("up to infinity", "x, a, oo", " with a < x"),
    **_totals("from minus infinity", "x, -oo, b", " with x < b"),
    **_totals("on the line", "x, -oo, oo", ""),
    **_totals("on a set", "x, -oo, oo, P(x)", " with P(x)"),
    **_totals("in a series", "k, m, oo", " with k >= m"),
    **{
        f"{name} from {a} to {b}": text
        for a, b in product(_LOWER, _UPPER)
        for name, text in _between(a, b).items()
    },
    "integrals of equal terms": "(for all x with min(a, b) < x < max(a, b): f(x) - g(x) = 0) "
    "|- integral(f(x), x, a, b) = integral(g(x), x, a, b)",
    "a limit at infinity": "approaches(f(1/t), t, c) |- lim(f(x), x, oo) = c, lim(f(k), k, oo) = c",
    "a limit at minus infinity": "approaches(f(-1/t), t, c) |- lim(f(x), x, -oo) = c",
    "the limit of a sequence": "approaches(f(floor(1/t)), t, c) |- lim(f(k), k, oo) = c",
    "a limit from the right": "approaches(f(a + t), t, c) |- lim(f(x), x, a, x > a) = c",
    "a limit from the left": "approaches(f(a - t), t, c) |- lim(f(x), x, a, x < a) = c",
    "a limit at a point": "approaches(f(a + t), t, c), approaches(f(a - t), t, d), c = d "
    "|- lim(f(x), x, a) = c",
}

CITED = {
    "the Gaussian integral": "a > 0, (for all x: f(x) = c*exp(b*x - a*x^2)) "
    "|- integrable(f(x), x, -oo, oo), integral(f(x), x, -oo, oo) = c*sqrt(pi/a)*exp(b^2/(4*a))",
}
