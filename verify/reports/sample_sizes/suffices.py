"""The verdict on a formula, as JSON and in the terminal."""

from decimal import ROUND_FLOOR
from fractions import Fraction

from rich.console import RenderableType

from bounds.sizes.probability.digits import brief, decimal_text, rounded
from bounds.sizes.sufficiency.results import Counterexample, Sufficiency
from verify.reports.terminal import fields, verdict

_NUMBERS = ("eps", "delta", "eta", "N", "m", "failure")
_NOT_POSITIVE = ", since the formula is not positive there"


def data(result: Sufficiency) -> dict[str, object]:
    """The JSON object. The witness of an undefined formula has no `m` and no `failure`."""
    found = result.witness
    witness = {name: str(getattr(found, name)) for name in _NUMBERS} if found else None
    return {
        "verdict": result.verdict,
        "witness": dict(result.point or {}) if result.verdict == "undefined" else witness,
        "formula": result.formula,
        "range": result.range,
        "reason": result.reason,
        "problem": _problem(found) if found else None,
        "accuracy": found.accuracy if found else None,
        "bound": result.bound,
        "rests_on": list(result.rests_on),
        "open_region": result.open_region,
        "open_point": dict(result.point) if result.open_region and result.point else None,
    }


def terminal(result: Sufficiency) -> RenderableType:
    """The verdict and its grounds."""
    rows: list[tuple[str, RenderableType]] = [
        ("formula", result.formula),
        ("range", result.range),
        ("verdict", verdict(result.verdict)),
        ("because", result.reason),
    ]
    if found := result.witness:
        values = (f"{name} = {brief(Fraction(getattr(found, name)))}" for name in _NUMBERS[:4])
        rows += [
            ("setting", ", ".join(values)),
            ("problem", _problem(found)),
            ("examples", f"m = {brief(Fraction(found.m))}" + ("" if found.m else _NOT_POSITIVE)),
            ("failure", f"{_failure(found)}, which is above delta"),
        ]
    if result.rests_on:
        rows.append(("rests on", "; ".join(result.rests_on)))
    if result.open_region:
        rows.append(("open where", result.open_region))
    if result.open_region and result.point:
        rows.append(("as at", ", ".join(f"{name} = {x}" for name, x in result.point.items())))
    return fields(rows)


def _problem(found: Counterexample) -> str:
    if found.rivals > 1:
        rules = "each of N - 1 rivals differs from the target, independently, on a share eps"
    else:
        rules = "one rival differs from the target on a share eps"
    rest = ", and the other rules are never wrong" if found.rivals + 1 < found.N else ""
    return f"{rules} of the points{rest}; labels flip with probability eta; ties go to a rival"


def _failure(found: Counterexample) -> str:
    """The probability, with as many digits as it takes to see that it is above delta."""
    if found.accuracy == "exact" and found.failure.denominator < 10**6:
        return str(found.failure)
    digits = 6
    while Fraction(shown := rounded(found.failure, digits, ROUND_FLOOR)) <= found.delta:
        digits *= 2
    return f"{'at least' if found.accuracy == 'lower bound' else 'about'} {decimal_text(shown)}"
