"""Lemmas on how fast a term grows or shrinks as t falls to 0."""


def like(term: str, scale: str = "phi(t)", factor: str = "a") -> str:
    """That the term behaves like `factor*exp(scale)`. If the factor is 0, it is smaller."""
    return f"approaches(({term})/exp({scale}), t, {factor})"


_F, _G = like("f(t)"), like("g(t)", "psi(t)", "b")
_GROWS = "approaches(exp(-f(t)), t, 0)"
_SOON = "approaches(h(t), t, d), d > 0, (for all t with t > 0 and h(t) > 0: {})"

LEMMAS = {
    "the order of t": f"|- {like('t', '-ln(1/t)', '1')}, approaches(exp(-(1/t)), t, 0)",
    "the order of a growing term": f"{_GROWS} |- {like('f(t)', 'ln(f(t))', '1')}",
    "a logarithm grows": f"{_GROWS} |- approaches(exp(-ln(f(t))), t, 0)",
    "a logarithm grows slowly": f"{_GROWS} |- approaches(exp(ln(f(t)) - f(t)), t, 0)",
    "the order of a limit": f"approaches(f(t), t, a) |- {like('f(t)', '0')}",
    "a limit by its order": f"{_F}, approaches(exp(phi(t)), t, b) |- approaches(f(t), t, a*b)",
    "another scale": f"{_F}, approaches(exp(phi(t) - psi(t)), t, b) "
    f"|- {like('f(t)', 'psi(t)', 'a*b')}",
    **{
        f"the order of f {op} g": f"{_F}, {other} |- {like(f'f(t) {op} g(t)', scale, f'a {op} b')}"
        for op, other, scale in (
            ("+", like("g(t)", factor="b"), "phi(t)"),
            ("-", like("g(t)", factor="b"), "phi(t)"),
            ("*", _G, "phi(t) + psi(t)"),
            ("/", f"{_G}, b != 0", "phi(t) - psi(t)"),
        )
    },
    "the order of a size": f"{_F} |- {like('abs(f(t))', factor='abs(a)')}",
    "the order of a power": f"{_F}, (a > 0 or (floor(p) = p and (a != 0 or p >= 0))) "
    f"|- {like('f(t)^p', 'p*phi(t)', 'a^p')}",
    "the order of exp": f"|- {like('exp(f(t))', 'f(t)', '1')}",
    "the order of ln": f"{_F}, a > 0, {like('phi(t)', 'psi(t)', 'b')}, "
    f"approaches(exp(-psi(t)), t, 0) |- {like('ln(f(t))', 'psi(t)', 'b')}",
    "exp vanishes": f"{_F}, a < 0, approaches(exp(-phi(t)), t, 0) |- approaches(exp(f(t)), t, 0)",
    "a squeeze": f"{like('g(t)')}, {like('psi(t)', factor='b')}, a = b, "
    f"{_SOON.format('g(t) <= f(t) <= psi(t)')} |- {_F}",
    "the order of equal terms": f"{like('g(t)')}, {_SOON.format('f(t) = g(t)')} |- {_F}",
    "a term between two limits": "approaches(g(t), t, a), approaches(psi(t), t, b), "
    f"{_SOON.format('g(t) <= f(t) <= psi(t)')} |- for some c: approaches(max(abs(f(t)), c), t, c)",
    "a limit along the integers": "approaches(f(1/t), t, c) |- approaches(f(floor(1/t)), t, c)",
    "l'Hopital's rule": f"approaches(f(t), t, 0), p > 0, {like('g(t)', '(1 - p)*ln(1/t)')}, "
    f"{_SOON.format('differentiable(f(y), y, t) and diff(f(y), y, t) = g(t)')} "
    f"|- {like('f(t)', '-(p*ln(1/t))', 'a/p')}",
    "the size of a power": "abs(a) <= b, b > 0, x >= 0 |- -b^x <= a^x <= b^x",
}
