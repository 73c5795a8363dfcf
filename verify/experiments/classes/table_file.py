"""A user's own class: a 0/1 table with a row for each rule and a column for each point."""

from collections.abc import Callable

import numpy as np

from reductions.tables.cells import folded
from reductions.tables.rows import read_rows
from verify.errors import RequestError
from verify.experiments.classes.finite import MAX_CELLS, Table, first_occurrences

_POSITIVE = frozenset(("1", "+", "true", "t", "yes", "y"))
_LABELS = _POSITIVE | {"0", "-", "-1", "false", "f", "no", "n"}

_Row = tuple[int, list[str]]


def read_table(path: str, warn: Callable[[str], None]) -> Table:
    """The distinct rules of a file. A header may name the points, and a first column the rules."""
    rows = _filled_rows(path)
    header = rows.pop(0)[1] if _is_header(rows) else None
    if not rows:
        raise RequestError(f"{path}: no row of 0s and 1s follows the header; give one to a rule")
    named = _names_rules(header, [cells[0] for _, cells in rows])
    if len(rows[0][1]) == named:
        raise RequestError(f"{path}: there is no column of 0s and 1s; separate them, as in 0,1,1")
    meanings = {cell: folded(cell) for cell in set().union(*(cells[named:] for _, cells in rows))}
    for line, cells in rows if not _LABELS.issuperset(meanings.values()) else ():
        for column, cell in enumerate(cells[named:], named + 1):
            if meanings[cell] not in _LABELS:
                raise RequestError(
                    f"{path}, line {line}, column {column}: {cell[:40]!r} is not a label; "
                    "a table of rules holds 0 or 1 in each cell, with a row for each rule"
                )
    positive = {cell for cell, meaning in meanings.items() if meaning in _POSITIVE}
    labels = np.array([[cell in positive for cell in cells[named:]] for _, cells in rows])
    kept = first_occurrences(labels)
    if len(kept) < len(rows):
        warn(f"{path}: {len(rows)} rows hold {len(kept)} distinct rules; repeats were dropped")
    names = [cells[0] if named else f"h{n}" for n, (_, cells) in enumerate(rows, 1)]
    return Table(
        labels[kept],
        point_names=tuple(header[named:]) if header else (),
        rule_names=tuple(names[rule] for rule in kept),
    )


def _filled_rows(path: str) -> list[_Row]:
    """The rows, without the columns that are empty throughout."""
    rows: list[_Row] = []
    for row in read_rows(path):
        rows.append(row)
        if (len(rows) - 1) * (len(row[1]) - 1) > MAX_CELLS:
            raise RequestError(f"{path}: too large; at most {MAX_CELLS:,} cells would work")
    used = [j for j in range(len(rows[0][1])) if any(cells[j] for _, cells in rows)]
    if len(used) == len(rows[0][1]):
        return rows
    return [(line, [cells[j] for j in used]) for line, cells in rows]


def _is_header(rows: list[_Row]) -> bool:
    """A header's names are distinct, and most are not labels: one stray cell is a typing error."""
    first = rows[0][1]
    if not first[0] and len(rows) > 1 and len(set(first)) == len(first):
        return True
    names = first[1:] or first
    text = [name for name in names if folded(name) not in _LABELS]
    counted = [folded(name) for name in first] in (
        [str(start + j) for j in range(len(first))] for start in (0, 1)
    )
    if counted and len(first) > 2:
        return True
    mostly_text = 2 * len(text) > len(names) or (bool(text) and folded(first[0]) not in _LABELS)
    return mostly_text and len(set(names)) == len(names) and all(names)


def _names_rules(header: list[str] | None, cells: list[str]) -> bool:
    """Whether the first column holds names, or row numbers, and not labels."""
    if header is not None and not header[0]:
        return True
    values = [folded(cell) for cell in cells]
    text = sum(value not in _LABELS for value in values)
    numbered = values in ([str(start + n) for n in range(len(values))] for start in (0, 1))
    return 2 * text > len(values) or (numbered and text > 0)
