"""A user's own class: a 0/1 table with a row for each rule and a column for each point."""

from collections.abc import Callable

import numpy as np

from reductions.tables.cells import BOOLEAN_PAIRS, folded, quoted
from reductions.tables.rows import read_rows
from verify.errors import RequestError
from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import MAX_CELLS, Table, first_occurrences

_POSITIVE = frozenset(true for true, _ in BOOLEAN_PAIRS)
_LABELS = frozenset().union(*BOOLEAN_PAIRS)

_Row = tuple[int, list[str]]


def read_table(path: str, warn: Callable[[str], None]) -> Table:
    """The distinct rules of a file. A header may name the points, and one column the rules."""
    rows = _names_first(_split_digits(_filled_rows(path), path))
    header = rows.pop(0)[1] if _is_header(rows, path) else None
    if not rows:
        raise RequestError(f"{path}: no row of 0s and 1s follows the header; give one to a rule")
    named = _names_rules(header, [folded(cells[0]) for _, cells in rows])
    if len(rows[0][1]) == named:
        raise RequestError(f"{path}: there is no column of 0s and 1s; separate them, as in 0,1,1")
    labels = _labels([(line, cells[named:]) for line, cells in rows], named, path)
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


def _split_digits(rows: list[_Row], path: str) -> list[_Row]:
    """Rows such as `0110`, written without separators, get a cell for each digit."""
    if not all(len(cells) == 1 and not cells[0].strip("01") for _, cells in rows):
        return rows
    first_line, [first] = rows[0]
    for line, [digits] in rows:
        if len(digits) != len(first):
            raise RequestError(
                f"{path}, line {line}: the rule has {len(digits)} labels, but line {first_line} "
                f"has {len(first)}; give each rule one label for each point"
            )
    return [(line, list(digits)) for line, [digits] in rows]


def _names_first(rows: list[_Row]) -> list[_Row]:
    """The rows with the rules' names at the front, if one column has no label at all."""
    body = [cells for _, cells in rows[1:]]
    texts = [
        j
        for j, column in enumerate(zip(*body, strict=True))
        if all(cell and folded(cell) not in _LABELS for cell in column)
    ]
    if len(texts) != 1 or len(body) < 2:
        return rows
    (j,) = texts
    return [(line, [cells[j], *cells[:j], *cells[j + 1 :]]) for line, cells in rows]


def _is_header(rows: list[_Row], path: str) -> bool:
    """A header names the points, or numbers them. One stray cell among labels is a typing error."""
    line, first = rows[0]
    values = [folded(cell) for cell in first]
    names = values[1:] or values
    if values == ["0", "1", "2"]:
        raise RequestError(
            f"{path}, line {line}: 0, 1, 2 may be a header or a mistyped rule; "
            "name the points, or leave the line out"
        )
    if _counts_up(values) and len(values) > 2:
        return True
    text = sum(name not in _LABELS for name in names)
    if values[0] not in _LABELS:
        return len(set(names)) == len(names) and (text > 0 or not values[0]) and all(names)
    return 2 * text > len(names) and all(names)


def _names_rules(header: list[str] | None, values: list[str]) -> bool:
    """Whether the first column holds names or, under a header, row numbers, and not labels."""
    text = sum(value not in _LABELS for value in values)
    if header is not None and (not header[0] or (text and _counts_up(values))):
        return True
    return 2 * text > len(values)


def _counts_up(values: list[str]) -> bool:
    return values in ([str(start + n) for n in range(len(values))] for start in (0, 1))


def _labels(rows: list[_Row], skipped: int, path: str) -> Flags:
    meanings = {cell: folded(cell) for cell in set().union(*(cells for _, cells in rows))}
    if stray := {cell for cell, meaning in meanings.items() if meaning not in _LABELS}:
        line, cells = next(row for row in rows if not stray.isdisjoint(row[1]))
        column = next(j for j, cell in enumerate(cells) if cell in stray)
        raise RequestError(
            f"{path}, line {line}, column {skipped + column + 1}: {quoted(cells[column])} is not "
            "a label; a table with a row for each rule, and 0 or 1 in each cell, would work"
        )
    positive = {cell for cell, meaning in meanings.items() if meaning in _POSITIVE}
    return np.array([[cell in positive for cell in cells] for _, cells in rows])
