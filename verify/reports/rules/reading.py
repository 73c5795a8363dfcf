"""How a table was read, as `solve` and `encode` report it."""

from typing import Any

from reductions.tables.cells import listed, quoted
from reductions.tables.options import SEPARATORS
from reductions.tables.table import Reading
from verify.reports.rules.optimum import counted

_SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}


def reading_data(reading: Reading) -> dict[str, Any]:
    """The JSON keys."""
    separator = reading.separator
    return {
        "rows": reading.rows,
        "variables": reading.variables,
        "reading": {
            "separator": separator and _SEPARATOR_NAMES.get(separator, separator),
            "header": reading.header,
            "skipped_lines": reading.title_lines,
            "index": reading.has_index,
            "label": reading.label,
            "positive": reading.positive,
            "weight": reading.weight,
            "ignored": list(reading.ignored),
            "columns": reading.kinds,
            "negations": reading.options.negations,
            "bins": reading.options.bins,
            "conditions": reading.options.conditions,
            "missing": reading.missing,
            "warnings": list(reading.warnings),
        },
    }


def reading_fields(reading: Reading) -> list[tuple[str, str]]:
    """The lines for the terminal."""
    layout = [counted(reading.rows, "row"), "a header" if reading.header else "no header"]
    if reading.separator is not None:
        name = _SEPARATOR_NAMES.get(reading.separator, quoted(reading.separator))
        layout.append(f"separated by {name}{'s' * (name in ('comma', 'semicolon', 'tab'))}")
    if reading.title_lines:
        layout.append(f"{counted(reading.title_lines, 'line')} skipped above")
    label = f"{reading.label}: {quoted(reading.positive)} is positive"
    if reading.negatives:
        label += f", against {listed(reading.negatives, most=5)}"
    rows = [("table", ", ".join(layout)), ("label", label)]
    if reading.weight is not None:
        rows.append(("weight", reading.weight))
    rows.append(("columns", _columns(reading)))
    if any(reading.missing.values()):
        rows.append(("missing", _missing(reading)))
    return [*rows, ("variables", _variables(reading))]


def _missing(reading: Reading) -> str:
    counts = sorted(reading.missing.items(), key=lambda pair: -pair[1])
    parts = [f"{counted(count, 'cell')} in {name}" for name, count in counts[:4] if count]
    if others := sum(count for _, count in counts[4:]):
        parts.append(f"{others:,} in other columns")
    if words := [word for word in reading.missing_words if not reading.options.missing]:
        return f"{', '.join(parts)}. If {quoted(words[0])} is a category, add --missing ''"
    return ", ".join(parts)


def _columns(reading: Reading) -> str:
    kinds = ", ".join(
        f"{count:,} {kind.replace('boolean', 'Boolean')}"
        for kind, count in reading.kinds.items()
        if count or kind != "empty"
    )
    ignored = ["the unnamed index"] * reading.has_index + list(reading.ignored)
    return f"{kinds}; ignored: {', '.join(ignored)}" if ignored else kinds


def _variables(reading: Reading) -> str:
    options = reading.options
    offered = "with negations" if options.negations else "without negations"
    text = f"{reading.variables:,}, {'all conditions' if options.conditions == 'all' else offered}"
    if options.bins is not None:
        text += f", at most {counted(options.bins, 'cut point')} a column"
    return text
