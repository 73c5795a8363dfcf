"""Each law in the table adds up to 1, and has the moments that the table gives it."""

from operator import add, and_, le, mul, neg, sub, truediv

import mpmath
import pytest

from bounds.checking.granted.named_laws import law_named, parsed
from bounds.logic.terms import Apply, Constant, Number, Variable, children

OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv, "^": pow, "<=": le, "and": and_} | {
    **{name: getattr(mpmath, name) for name in ("exp", "sqrt", "binomial", "factorial")},
    "cases": lambda inside, holds, outside: inside if holds else outside,
}
# The parameters, and the ends of the range or else its whole values.
LAWS = {
    "N": ((0.5, 2), (-mpmath.inf, mpmath.inf)),
    "Unif": ((-1, 2), (-1, 2)),
    "Gam": ((2.5, 3), (0, mpmath.inf)),
    "Exp": ((3,), (0, mpmath.inf)),
    "chi_up[2]": ((5,), (0, mpmath.inf)),
    "Bet": ((2, 3.5), (0, 1)),
    "Bin": ((6, 0.3), range(7)),
    "Poiss": ((1.5,), range(60)),
}


def value(node, point):
    match node:
        case Number(x):
            return mpmath.mpf(x.numerator) / x.denominator
        case Variable(name):
            return point[name]
        case Constant("pi"):
            return mpmath.pi
        case Apply(Variable("Gamma"), (x,)):
            return mpmath.gamma(value(x, point))
    operation = OPERATIONS.get(getattr(node, "op", getattr(node, "function", "")), neg)
    return operation(*(value(part, point) for part in children(node)))


@pytest.mark.parametrize("name", LAWS)
def test_a_law_is_a_density_with_its_moments(name):
    parameters, places = LAWS[name]
    law = law_named(Variable(name), [Variable("a")] * len(parameters))

    def at(text, x):
        return value(parsed(text), dict(zip("xab", (x, *parameters), strict=False)))

    def mean(t):
        def term(x):
            return mpmath.exp(t * x) * at(law.density, mpmath.mpf(x))

        return sum(map(term, places)) if isinstance(places, range) else mpmath.quad(term, places)

    assert mean(0) == pytest.approx(1)
    assert not law.moments or mean(0.2) == pytest.approx(at(law.moments, 0.2))
