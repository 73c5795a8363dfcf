"""Plain edge lists: two vertices on a line, numbered or named, and perhaps a weight after them."""

import csv
import re
from typing import NamedTuple

from reductions.gadgets.gadget import MAX_EDGES
from reductions.instances.source import Source, is_integer, numbered, quoted
from reductions.problems.graphs import Graph, graph_of

_ARROW = re.compile(r"\s*(?:<->|->|--)\s*|\s+[-–—]\s+")
_DASH = re.compile(r"[-–—]")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]\s*[,;]?")
_ATTRIBUTES = re.compile(r"\s\{('[^{]*)?\}$")  # as networkx writes them
_WEIGHT = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
_STARTS = r"source|src|from|start|tail|origin|(node|vertex|id)[ _]?[1au]"
_ENDS = r"target|dst|dest|destination|to|end|head|(node|vertex|id)[ _]?[2bv]"
_HEADING = re.compile(rf"({_STARTS})([ _]?(node|vertex|id))*\n({_ENDS})([ _]?(node|vertex|id))*")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def is_numeric(self) -> bool:
        return all(map(is_integer, self.cells[:2]))


def read_edge_list(source: Source) -> Graph:
    """The graph whose vertices are those that its edges name."""
    lines = [(n, line) for n, line in source.lines() if not re.match(r'"?(#|%|sep=.$)', line)]
    source.check_count(None, len(lines), "edges", MAX_EDGES)
    if not lines:
        raise source.error(None, "the file has no edges and no 'p' line")
    separator = _separator([line for _, line in lines[-50:]])
    rows = _without_prose(source, [_Row(n, _cells(source, n, x, separator)) for n, x in lines])
    _check_rows(source, rows)
    names = numbered(list(dict.fromkeys(cell for row in rows for cell in row.cells[:2])))
    source.check_count(None, len(names), "vertices")
    return graph_of(names.values(), ((names[u], names[v]) for _, (u, v, *_) in rows))


def _separator(lines: list[str]) -> str:
    """What parts the vertices, where a name may hold a blank."""
    found = {mark: sum(mark in line.rstrip(";,") for line in lines) for mark in "\t;|,"}
    mark = max(found, key=found.__getitem__)
    return mark if 2 * found[mark] >= len(lines) else " "


def _cells(source: Source, number: int, line: str, separator: str) -> list[str]:
    line = _ATTRIBUTES.sub("", line.rstrip(";,"))
    if bracketed := _BRACKETED.fullmatch(line):
        line = bracketed[1].replace("'", '"')
    if separator not in line or separator == " ":
        if len(ends := _ARROW.split(line)) == 2:
            return [end.strip('"') for end in ends if end]
        line, separator = " ".join(line.split()), " "
        if '"' not in line:
            line = re.sub(r" ?[,;] ?", " ", line)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise source.error(number, str(error)) from None
    if len(cells) == 1 and len(ends := _DASH.split(cells[0])) == 2 and all(ends):
        return ends
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells or [""]


def _without_prose(source: Source, rows: list[_Row]) -> list[_Row]:
    """Drop what stands above the edges, and DIMACS comments among numbered ones."""
    for row in rows:
        if (
            row.cells[0] in ("e", "E")
            and len(row.cells) == 3
            and _Row(0, row.cells[1:]).is_numeric()
        ):
            raise source.error(row.line, "DIMACS edges, but no 'p' line such as 'p edge 11 20'")
    uncommented = [row for row in rows if row.cells[0] != "c" or _is_edge_to_a_number(row)]
    start = next((i for i, row in enumerate(uncommented) if row.is_numeric()), 0)
    above, below = uncommented[:start], uncommented[start:]
    numeric = below and all(row.is_numeric() for row in below)
    if numeric and not any(map(_is_edge_to_a_number, above)) and _is_preamble(above):
        rows = below
    else:
        start = next((i + 1 for i, row in enumerate(rows[:20]) if _is_heading(row)), 0)
        while start < len(rows) - 1 and not _is_edge(rows[start]) and not rows[start].is_numeric():
            start += 1
        above, rows = rows[:start], rows[start:]
    for row in above:
        if not _is_heading(row):
            source.warn(row.line, f"{quoted(' '.join(row.cells))} is taken as a title, not an edge")
    if not rows:
        raise source.error(None, "the file has no edges")
    return rows


def _is_heading(row: _Row) -> bool:
    return _HEADING.fullmatch("\n".join(row.cells[:2]).lower()) is not None


def _is_edge(row: _Row) -> bool:
    return len(row.cells) == 2 or (len(row.cells) > 2 and bool(_WEIGHT.fullmatch(row.cells[2])))


def _is_edge_to_a_number(row: _Row) -> bool:
    return len(row.cells) == 2 and any(map(is_integer, row.cells))


def _is_preamble(rows: list[_Row]) -> bool:
    """Whether these lines are titles and a heading, rather than the named part of the graph."""
    return sum(len(row.cells) == 2 and not _is_heading(row) for row in rows) <= 1


def _check_rows(source: Source, rows: list[_Row]) -> None:
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) < 2 or not all(row.cells[:2]):
            raise source.error(row.line, "an edge needs two vertices; is the file cut off?")
        if len(row.cells) > 3 and all(map(is_integer, row.cells)) and row.cells[-1] == "0":
            raise source.error(row.line, "a clause or a matrix row, but no 'p' line above it")
        if len(row.cells) != width:
            counts = f"{len(row.cells)} fields, but line {rows[0].line} has {width}"
            raise source.error(row.line, f"{counts}; expected one edge on each line")
        if not _is_edge(row):
            found = f"{quoted(row.cells[2])} after two vertices"
            raise source.error(row.line, f"{found} is no weight; quote a name that has a blank")
    first = rows[0]
    if width > 2:
        if width == len(rows) and all(set(row.cells) <= {"0", "1"} for row in rows):
            raise source.error(first.line, "this is an adjacency matrix; expected an edge a line")
        source.warn(first.line, "what follows an edge's two vertices is ignored")
    elif all(row.is_numeric() for row in rows) and int(first.cells[1]) == len(rows) - 1 > 0:
        highest = max(int(cell) for row in rows[1:] for cell in row.cells)
        if int(first.cells[0]) >= highest:
            counts = " ".join(first.cells)
            source.warn(first.line, f"read as an edge; for counts, write 'p edge {counts}'")
