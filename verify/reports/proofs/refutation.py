"""Plots both sides of a refuted comparison along one variable, through its witness."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from bounds.checking.results import Step
from bounds.language.derivation import Link, Show
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Expr, Relation, Statement, Variable, free_variables, number
from bounds.numeric.evaluate import NoValue, enclosure, holds
from verify.reports.plots import PALETTE, inline_svg, new_axes

_SAMPLES = 48
_SECONDS = 2.0
_LARGEST = 1e150

_Point = Mapping[Variable, Expr]


@dataclass
class _Slice:
    """Values along one variable. The first sample is the witness. A side with no value is NaN."""

    variable: Variable
    xs: list[float] = field(default_factory=list)
    lefts: list[float] = field(default_factory=list)
    rights: list[float] = field(default_factory=list)
    allowed: list[bool] = field(default_factory=list)
    fails: list[bool] = field(default_factory=list)

    @property
    def interest(self) -> tuple[bool, bool, int]:
        """A slice tells most where the comparison changes, or else where its sides do."""
        outcomes = {fail for fail, allowed in zip(self.fails, self.allowed, strict=True) if allowed}
        varies = len(set(self.lefts)) + len(set(self.rights)) > 2
        return len(outcomes) > 1, varies, sum(self.allowed)


def plot_refutation(step: Step, facts: Statement) -> Markup | None:
    """The plot, or None if the comparison has no variable or its values are out of range."""
    witness, entry = step.witness, step.entry
    if witness is None or witness.relation is None or not isinstance(entry, Show | Link):
        return None
    relation = witness.relation
    premises = entry.setting.premises if entry.setting else ()
    facts += scalar_part((*entry.where, *(f for premise in premises for f in premise.statement)))
    if isinstance(entry, Link):
        facts += scalar_part(entry.first if relation in entry.second else entry.second)
    known = free_variables(relation, *facts)
    point = {v: witness.point[v.name] for v in known if v.name in witness.point}
    facts = tuple(fact for fact in facts if free_variables(fact) <= point.keys())
    variables = sorted(free_variables(relation), key=lambda v: (v.integer, v.name))[:6]
    slices = [_along(v, relation, facts, point, _SECONDS / len(variables)) for v in variables]
    drawable = [s for s in slices if len(s.xs) > 2 and math.isfinite(s.lefts[0] + s.rights[0])]
    if not drawable:
        return None
    return _drawn(max(drawable, key=lambda s: s.interest), step)


def _float(expr: Expr, point: _Point) -> float:
    value = enclosure(expr, point)
    return math.nan if value is None or not abs(value) < _LARGEST else float(value)


def _truth(relation: Relation, point: _Point) -> bool | None:
    try:
        return holds(relation, point, algebra=False)
    except NoValue:
        return None


def _neighbours(variable: Variable, centre: float) -> list[Fraction]:
    """Values on both sides of the witness, the nearest first."""
    step = Fraction(abs(centre) or 1) / (_SAMPLES // 2)
    if variable.integer:
        step = Fraction(math.ceil(step))
    count = 10 if variable.integer and abs(centre) < 10 else _SAMPLES
    offsets = sorted(range(-count // 2 + 1, count + 1), key=abs)[1:]
    return [Fraction(centre) + offset * step for offset in offsets]


def _along(
    variable: Variable, relation: Relation, facts: Statement, point: _Point, seconds: float
) -> _Slice:
    found = _Slice(variable)
    centre = _float(point[variable], {})
    if math.isnan(centre):
        return found
    facts = tuple(fact for fact in facts if variable in free_variables(fact))
    deadline = time.monotonic() + seconds
    for x in (point[variable], *map(number, _neighbours(variable, centre))):
        moved = {**point, variable: x}
        found.xs.append(_float(x, {}))
        found.lefts.append(_float(relation.left, moved))
        found.rights.append(_float(relation.right, moved))
        found.allowed.append(all(_truth(fact, moved) is not False for fact in facts))
        found.fails.append(_truth(relation, moved) is False)
        if len(found.xs) > 8 and time.monotonic() > deadline:
            break
    return found


def _drawn(cut: _Slice, step: Step) -> Markup:
    """Only allowed values are drawn, unless the assumptions leave too few for a curve."""
    is_narrow = sum(cut.allowed) < 4
    shown = sorted(
        (i for i, ok in enumerate(cut.allowed) if ok or is_narrow), key=cut.xs.__getitem__
    )
    xs = [cut.xs[i] for i in shown]
    figure, axes = new_axes(5.6, 2.9)
    for values, label, dashes in ((cut.lefts, "left side", "-"), (cut.rights, "right side", "--")):
        marker = "." if cut.variable.integer else ""
        axes.plot(xs, [values[i] for i in shown], linestyle=dashes, marker=marker, label=label)
    ends = [cut.lefts[0], cut.rights[0]]
    axes.plot([cut.xs[0]] * 2, ends, "o:", color="#000000", label="witness")
    sizes = [side[i] for side in (cut.lefts, cut.rights) for i in shown if math.isfinite(side[i])]
    if min(sizes) > 0 and max(sizes) > 200 * min(sizes):
        axes.set_yscale("log")
    fails = [cut.fails[i] and cut.allowed[i] for i in shown]
    if sum(fails) > 1:
        band = axes.fill_between(xs, 0, 1, where=fails, transform=axes.get_xaxis_transform())
        band.set(color=PALETTE[3], alpha=0.12, linewidth=0, label="fails")
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5], integer=cut.variable.integer))
    note = " (the assumptions allow little but the witness)" if is_narrow else ""
    axes.set_xlabel(cut.variable.name + note, parse_math=False)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    description = f"Both sides of line {step.line} as {cut.variable.name} varies, with the witness"
    return inline_svg(figure, description)
