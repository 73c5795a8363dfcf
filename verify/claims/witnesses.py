"""Findings that rest on a stored point, which is checked afresh on every run."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from bounds.language.plain import read_expression, read_statement
from bounds.language.printing import to_text
from bounds.logic.terms import Expr, Variable
from bounds.numeric.evaluate import NoValue, accurate_value, holds
from bounds.sizes.probability.digits import approximately
from verify.claims.claim import Curve, Finding

Values = Mapping[str, Fraction | int]

_SHORT = 10**6


def false_at(
    claim: str, values: Values, *, assuming: str, sweep: tuple[str, list[Fraction]], remark: str
) -> Finding:
    """`refuted` if the point meets the assumptions and not the claim, which is one relation.

    The curve follows both sides as the parameter in `sweep` takes its values.
    """
    point = _point(values)
    (relation,) = read_statement(claim, point)
    allowed = all(holds(fact, point) for fact in read_statement(assuming, point))
    if not allowed or holds(relation, point) is not False:
        return no_witness(values)
    left, right = (_shown(side, point) for side in (relation.left, relation.right))
    parameter, points = sweep
    sides = {
        to_text(side): tuple(_float(side, _point({**values, parameter: x})) for x in points)
        for side in (relation.left, relation.right)
    }
    return Finding(
        "refuted",
        f"At {_listed(values)} it reads {left} {relation.op} {right}. {remark}",
        witness={**_texts(values), "left": left, "right": right},
        curve=Curve(parameter, tuple(map(float, points)), sides, float(values[parameter])),
    )


def undefined_at(formula: str, values: Values, remark: str) -> Finding:
    """`undefined` if the formula has no value at the point."""
    point = _point(values)
    try:
        accurate_value(read_expression(formula, point), point)
    except NoValue as fault:
        subterm = to_text(fault.subterm)
        evidence = f"At {_listed(values)}, {subterm} has no value: {fault.cause}. {remark}"
        return Finding("undefined", evidence, witness={**_texts(values), "subterm": subterm})
    return no_witness(values)


def fails_too_often(
    failure: Callable[[Values], Fraction],
    values: Values,
    *,
    sweep: tuple[str, list[Fraction]],
    evidence: str,
) -> Finding:
    """`refuted` if the exact failure probability at the point is above its `delta`."""
    probability, delta = failure(values), values["delta"]
    if probability <= delta:
        return no_witness(values)
    parameter, points = sweep
    sides = {
        "failure probability": tuple(float(failure({**values, parameter: x})) for x in points),
        "delta": (float(delta),) * len(points),
    }
    return Finding(
        "refuted",
        evidence,
        witness={**_texts(values), "failure": shown(probability)},
        curve=Curve(parameter, tuple(map(float, points)), sides, float(values[parameter])),
    )


def no_witness(values: Values) -> Finding:
    """What is left when a stored point does not show what it was stored for."""
    return Finding("undecided", f"The stored point {_listed(values)} is no witness.", faulty=True)


def shown(number: Fraction, digits: int = 6) -> str:
    """A short rational as it is, and a long one rounded."""
    return str(number) if number.denominator < _SHORT else approximately(number, digits)


def steps(first: int, last: int, denominator: int = 1) -> list[Fraction]:
    """Evenly spaced values for a sweep."""
    return [Fraction(k, denominator) for k in range(first, last + 1)]


def _point(values: Values) -> dict[Variable, Fraction]:
    return {Variable(name): Fraction(value) for name, value in values.items()}


def _texts(values: Values) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def _listed(values: Values) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def _shown(side: Expr, point: Mapping[Variable, Fraction]) -> str:
    value = accurate_value(side, point)
    assert value is not None
    return shown(value) if isinstance(value, Fraction) else approximately(value)


def _float(side: Expr, point: Mapping[Variable, Fraction]) -> float:
    value = accurate_value(side, point)
    assert value is not None
    return float(value)
