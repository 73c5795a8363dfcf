"""The table of sizes as JSON, in the terminal, and as LaTeX."""

import sys
from decimal import ROUND_CEILING, Decimal
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bounds.language.printing import to_latex, to_text
from bounds.logic.terms import Variable
from bounds.sizes.catalogue.entries import CHERNOFF, TWO_RULE_FLOOR, VC_CONSISTENT, VC_FLOOR
from bounds.sizes.catalogue.sizes import Row, Sizes
from bounds.sizes.probability.digits import approximately, brief, decimal_text, rounded
from verify.reports.terminal import plain, verdict

_SECTIONS = {
    "examples": "Examples for a passive learner",
    "noise-estimate": "Finding a bound on the noise with algorithm E",
    "points": "Active learning",
    "labels": "Active learning",
}


def data(result: Sizes) -> dict[str, object]:
    """The JSON object."""
    best, ratio, least_ratio = result.recommended, result.times_floor, result.times_best_floor
    return {
        "bounds": [_row_data(row) for row in result.rows],
        "parameters": {name: str(value) for name, value in result.parameters.items()},
        "unknown": result.unknown,
        "recommended": best.bound.name if best else None,
        "times_floor": _json_number(rounded(ratio)) if ratio else None,
        "times_best_floor": _json_number(rounded(least_ratio)) if least_ratio else None,
    }


def _row_data(row: Row) -> dict[str, object]:
    bound, value = row.bound, row.value
    return {
        "name": bound.name,
        "formula": bound.formula,
        "value": _json_number(value) if isinstance(value, Decimal) else value,
        "reason": row.reason,
        "counts": bound.counts,
        "standing": bound.standing,
        "digits": None if value is None else str(value).lower(),
        "unit": bound.unit,
        "meaning": bound.meaning,
        "conditions": bound.conditions or None,
        "closed_form": to_text(row.closed_form) if row.closed_form else None,
        "latex": None if bound.sketch else to_latex(row.closed_form or bound.tree),
        "derivation": bound.derivation and f"{bound.derivation}.pac",
        "note": bound.note,
        "reconstructed": bound.reconstructed,
    }


def _json_number(value: Decimal) -> float:
    """The nearest float that is neither zero nor infinite."""
    return min(max(float(value), sys.float_info.min), sys.float_info.max)


def terminal(result: Sizes) -> RenderableType:
    """The recommendation, and then each row with its formula."""
    parts: list[RenderableType] = [plain(_setting(result), "dim"), plain(_advice(result), "bold")]
    order = list(_SECTIONS.values())
    rows = sorted(result.rows, key=lambda row: order.index(_SECTIONS[row.bound.counts]))
    for title, section in groupby(rows, lambda row: _SECTIONS[row.bound.counts]):
        table = Table.grid(padding=(0, 2))
        table.add_column(min_width=20, no_wrap=True)
        table.add_column(min_width=6, no_wrap=True)
        table.add_column(overflow="fold")
        for row in section:
            table.add_row(row.bound.name, verdict(row.bound.standing), _details(row, result))
        parts += [Text(), Text(title, "underline"), Padding(table, (0, 0, 0, 2), expand=False)]
    return Group(*parts)


def _details(row: Row, result: Sizes) -> RenderableType:
    bound = row.bound
    if not bound.constant_known:
        lines = [plain(f"O({bound.formula})")]
    elif row.value is None:
        lines = [plain(row.reason or ""), plain(bound.formula, "dim")]
    else:
        formula = to_text(row.closed_form) if row.closed_form else bound.formula
        lines = [plain(_amount(row, result), "bold"), plain(formula, "dim")]
        if result.unknown != "m" and not row.closed_form and not bound.sketch:
            lines[-1] = plain(f"by bisection on {formula}", "dim")
    if bound.note and row.value is not None:
        lines.append(plain(bound.note, "dim"))
    if bound.reconstructed:
        lines.append(plain(f"reconstructed: {bound.reconstructed}", "dim"))
    return Group(*lines)


def _amount(row: Row, result: Sizes) -> str:
    if isinstance(row.value, Decimal):
        return f"{result.unknown} = {decimal_text(rounded(row.value, 6, ROUND_CEILING))}"
    unit = row.bound.unit
    return f"{_count(row.value)} {unit.removesuffix('s') if row.value == 1 else unit}"


def _count(value: object) -> str:
    """With commas, unless it is so long that they would only get in the way of copying it."""
    grouped = f"{value:,}"
    return grouped if len(grouped) <= 35 else str(value)


def _setting(result: Sizes) -> str:
    return ", ".join(f"{name} = {brief(value)}" for name, value in result.parameters.items())


def _advice(result: Sizes) -> str:
    best, floor = result.recommended, result[TWO_RULE_FLOOR.name]
    if best is None:
        if "N" not in result.parameters and result[VC_CONSISTENT.name].value:
            return _cited_advice(result)
        if "N" not in result.parameters:
            return "Give --rules, the size of the class, for a recommendation."
        return f"No recommendation: {result[CHERNOFF.name].reason}."
    advice = f"Recommended: {_amount(best, result)} ({best.bound.name}), the smallest proved."
    if (ratio := result.times_best_floor) and (highest := result.best_floor):
        whom = "" if highest is floor else " that outputs one of the rules"
        return (
            f"{advice} That is {approximately(ratio, 3)} times the floor: no passive learner{whom} "
            f"can promise fewer than {_count(highest.value)} on every class of this size."
        )
    if isinstance(floor.value, Decimal):
        return f"{advice} The floor for any passive learner is {_amount(floor, result)}."
    return advice


def _cited_advice(result: Sizes) -> str:
    size, floor = result[VC_CONSISTENT.name], result[VC_FLOOR.name]
    advice = f"Cited, not proved here: {_amount(size, result)} for any consistent rule."
    if floor.value:
        advice += (
            f" No passive learner can promise fewer than {_count(floor.value)} on every class of "
            "this dimension."
        )
    return advice


def latex(result: Sizes) -> str:
    """One displayed formula for each row, under a comment that names it and gives its value."""
    lines = []
    for row in result.rows:
        bound = row.bound
        value = "" if row.value is None else f": {_amount(row, result)}"
        lines.append(f"% {bound.name} ({bound.standing}){value}")
        if bound.sketch:
            lines.append(rf"\[ {bound.sketch} \]")
        elif row.closed_form:
            unknown = to_latex(Variable(result.unknown))
            lines.append(rf"\[ {unknown} \ge {to_latex(row.closed_form)} \]")
        elif bound.constant_known:
            lines.append(rf"\[ {to_latex(bound.tree)} \]")
        else:
            lines.append(rf"\[ O\left({to_latex(bound.tree)}\right) \]")
    return "\n".join(lines)
