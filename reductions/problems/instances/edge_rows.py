"""Splits the lines of an edge list into cells, however the two ends of an edge are parted."""

import re
from typing import NamedTuple

from reductions.problems.gadgets.gadget import MAX_EDGES
from reductions.problems.instances.source import Source

_ARROW = re.compile(r"<->|->|--|\s[-–—]\s")
_DASH = re.compile(r"[-–—]")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_ATTRIBUTES = re.compile(r"\s\{('[^{]*)?\}$")  # as networkx writes them


class Row(NamedTuple):
    """A line's number, and its cells. There is at least one."""

    line: int
    cells: list[str]


def read_rows(source: Source) -> list[Row]:
    """Each line that is no comment, without the columns on the left that are always empty."""
    lines = list(source.plain_lines())
    source.check_count(None, len(lines), "edges", MAX_EDGES)
    if not lines:
        raise source.error(None, "the file has no edges and no 'p' line")
    separator = _separator([line for _, line in lines[-50:]])
    rows = [Row(number, _cells(source, number, line, separator)) for number, line in lines]
    margin = min(next((i for i, cell in enumerate(row.cells) if cell), 0) for row in rows)
    return [Row(line, cells[margin:]) for line, cells in rows] if margin else rows


def _separator(lines: list[str]) -> str:
    """What parts the vertices. With anything but a blank, a name may hold blanks."""
    found = {mark: sum(mark in line.rstrip(";,") for line in lines) for mark in "\t;|,"}
    mark = max(found, key=found.__getitem__)
    return mark if 2 * found[mark] >= len(lines) else " "


def _cells(source: Source, number: int, line: str, separator: str) -> list[str]:
    line = _ATTRIBUTES.sub("", line.rstrip(";,"))
    if bracketed := _BRACKETED.fullmatch(line):
        line = bracketed[1].replace("'", '"')
    if separator == " " or separator not in line:
        if len(ends := _ARROW.split(line)) == 2:
            return [end.strip(' \t"') for end in ends]
        line, separator = " ".join(line.split()), " "
        if '"' not in line:
            line = re.sub(r" ?[,;] ?", " ", line)
    cells = source.cells(number, line, separator)
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) == 1 and len(ends := _DASH.split(cells[0])) == 2 and all(ends):
        return ends
    return cells or [""]
