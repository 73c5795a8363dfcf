"""The sample sizes of a passive learner, drawn against eps or eta."""

from fractions import Fraction

from matplotlib.figure import Figure

from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.parameters import setting
from bounds.sizes.catalogue.sizes import Sizes, forwards
from bounds.sizes.probability.digits import brief, rounded
from verify.errors import RequestError
from verify.reports.plots import new_axes

_POINTS = 40
_SLOW_STRIDE = 8  # the many-rule floor takes up to a second a point
_LARGEST = 10**60


def figure(result: Sizes, against: str) -> Figure:
    """A line for each size for any best rule and for each floor, with the chosen setting marked."""
    bounds = (*entries.SUFFICIENT, entries.VC_CONSISTENT, *entries.FLOORS, entries.VC_FLOOR)
    here = result.parameters[against]
    floor = result[entries.TWO_RULE_FLOOR.name]
    if any((result[bound.name].value or 0) > _LARGEST for bound in bounds):
        raise RequestError("--plot draws sizes up to 10^60, and these are larger")
    if result.recommended is None and not floor.value:
        raise RequestError("--plot has nothing to draw here; give --rules")
    picture, axes = new_axes(7, 4.2)
    for bound in bounds:
        stride = _SLOW_STRIDE if bound is entries.MANY_RULE_FLOOR else 1
        sweep = sorted({here, *_sweep(against, here)[::stride]})
        rows = [forwards(bound, setting({**result.parameters, against: x})) for x in sweep]
        line = [(x, float(row.value)) for x, row in zip(sweep, rows, strict=True) if row.value]
        if line:
            marked = [index for index, (x, _) in enumerate(line) if x == here or len(line) == 1]
            style = "o--" if bound.standing == "floor" else "o-"
            axes.plot(*zip(*line, strict=True), style, markevery=marked, label=bound.name)
    fixed = [
        n for n in ("eps", "delta", "eta", "N", "d") if n != against and n in result.parameters
    ]
    title = ", ".join(f"{name} = {brief(result.parameters[name])}" for name in fixed)
    axes.set(xlabel=against, ylabel="examples", yscale="log", title=title)
    axes.set_xscale("log" if against == "eps" else "linear")
    axes.legend(frameon=False)
    return picture


def _sweep(against: str, here: Fraction) -> list[Fraction]:
    shares = [Fraction(k, _POINTS) for k in range(_POINTS + 1)]
    if against == "eta":
        return [max(here, Fraction(49, 100)) * share for share in shares]
    low, high = float(here) / 10, 0.5
    return [Fraction(rounded(Fraction(low * (high / low) ** float(s)), 3)) for s in shares]
