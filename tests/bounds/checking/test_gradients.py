"""The gradients that are granted agree with difference quotients."""

import numpy as np
import pytest

from bounds.checking.granted.gradients import gradients
from bounds.language.plain import read_derivation
from bounds.logic.terms import Binary, Call, Negation, Number, Variable, free_variables

FUNCTIONS = {"exp": np.exp, "ln": np.log, "sqrt": np.sqrt, "inner": np.dot}
FUNCTIONS |= {"transpose": np.transpose, "norm": np.linalg.norm}
OPERATIONS = {"+": np.add, "-": np.subtract, "*": np.dot, "/": np.divide, "^": np.power}


def value(node, point):
    match node:
        case Number(x):
            return float(x)
        case Variable(name):
            return point[name]
        case Negation(inner):
            return -value(inner, point)
        case Binary(op, left, right):
            return OPERATIONS[op](value(left, point), value(right, point))
        case Call(function, args):
            return FUNCTIONS[function](*(value(x, point) for x in args))


def granted(body):
    text = f"vector x, b\nmatrix A, B\nreal c\nshow {body} = 0"
    (claim,) = read_derivation(text).entries[-1].claim
    x = next(v for v in free_variables(claim) if v.name == "x")
    step = Call("grad", (claim.left, x))
    return claim.left, [law.right for _, law in gradients([step], [])]


@pytest.mark.parametrize(
    "body",
    [
        "1/2*transpose(x)*A*x - transpose(b)*x + c",
        "transpose(A*x - b)*B*(c*x + b)",
        "-transpose(x)*transpose(A)*B*x",
        "norm(A*(B*x) - b, 2)^2/c",
        "ln(1 + exp(-c*inner(b, x)))",
        "sqrt(1 + norm(x, 2)^2)*inner(-x, b)^2",
        "inner(b, x)/(1 + inner(x, x))",
    ],
)
def test_a_gradient_agrees_with_difference_quotients(body):
    term, (gradient,) = granted(body)
    random = np.random.default_rng(0)
    point = {"c": 0.7, "x": random.normal(size=3), "b": random.normal(size=3)}
    point |= {name: random.normal(size=(3, 3)) for name in "AB"}

    def moved(step):
        return value(term, point | {"x": point["x"] + step})

    quotients = [(moved(1e-6 * unit) - moved(-1e-6 * unit)) / 2e-6 for unit in np.eye(3)]
    assert value(gradient, point) == pytest.approx(quotients, rel=1e-5)


@pytest.mark.parametrize("body", ["norm(x, 1)", "inner(x, inner(b, x)*x)", "abs(inner(b, x))"])
def test_nothing_is_granted_where_no_rule_applies(body):
    assert granted(body)[1] == []
