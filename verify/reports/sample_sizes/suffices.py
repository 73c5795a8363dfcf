"""The verdict on a formula, as JSON and in the terminal."""

from decimal import ROUND_FLOOR
from fractions import Fraction

from rich.console import RenderableType

from bounds.sizes.probability.digits import brief, decimal_text, rounded
from bounds.sizes.sufficiency.results import Counterexample, Sufficiency
from verify.reports.terminal import fields, verdict

_TO_A_RIVAL = "labels flip with probability eta; ties go to a rival"
_NOT_POSITIVE = ", since the formula is not positive there"


def data(result: Sufficiency) -> dict[str, object]:
    """The JSON object. The witness of an undefined formula has no `m` and no `failure`."""
    found = result.witness
    numbers = {**_setting(found), "m": found.m, "failure": found.failure} if found else {}
    witness = {name: str(x) for name, x in numbers.items()} or None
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
        values = (f"{name} = {brief(Fraction(x))}" for name, x in _setting(found).items())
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


def _setting(found: Counterexample) -> dict[str, Fraction | int]:
    given = {name: getattr(found, name) for name in ("eps", "delta", "eta", "N", "d")}
    own = {f"{name}'" if name in ("m", "failure") else name: x for name, x in found.names.items()}
    return {name: x for name, x in given.items() if x is not None} | own


def _problem(found: Counterexample) -> str:
    if found.rivals is None or found.N is None:
        return (
            "there are floor(d/eps) points of mass eps/d, and each set of d of them is a rival "
            "that differs from the target just there; ties go to a rival"
        )
    is_all = found.rivals + 1 == found.N
    rest = "" if is_all else ", and the other rules are never wrong"
    if found.kind == "bits":
        return (
            f"{'the N' if is_all else '2^d'} rules are independent bits, each 1 with probability "
            f"p, where 2p(1 - p) = eps{rest}; labels flip with probability eta; ties are tossed"
        )
    if found.kind == "crowd":
        count = "N - 1" if is_all else "2^d - 1"
        rules = f"each of {count} rivals differs from the target, independently, on a share eps"
    else:
        rules = "one rival differs from the target on a share eps"
    return f"{rules} of the points{rest}; {_TO_A_RIVAL}"


def _failure(found: Counterexample) -> str:
    """The probability, with as many digits as it takes to see that it is above delta."""
    if found.accuracy == "exact" and found.failure.denominator < 10**6:
        return str(found.failure)
    digits = 6
    while Fraction(shown := rounded(found.failure, digits, ROUND_FLOOR)) <= found.delta:
        digits *= 2
    return f"{'at least' if found.accuracy == 'lower bound' else 'about'} {decimal_text(shown)}"
