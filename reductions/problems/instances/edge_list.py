"""Plain edge lists: two vertices on a line, numbered or named, and perhaps a weight after them."""

import re
from collections import Counter

from reductions.problems.graphs import Graph, graph_of
from reductions.problems.instances.edge_rows import Row, read_rows
from reductions.problems.instances.source import Source, is_integer, is_whole, numbered, quoted

_MOST_TITLES = 8

_WEIGHT = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
_NOUN = r"[ _]?(node|vertex|id|name)"
_HEADINGS = [
    re.compile(rf"({words})({_NOUN})*|{_NOUN}[ _]?[{marks}]", re.IGNORECASE)
    for words, marks in [
        ("source|src|from|start|tail|origin", "1au"),
        ("target|dst|dest|destination|to|end|head", "2bv"),
    ]
]


def read_edge_list(source: Source) -> Graph:
    """The graph whose vertices are those that its edges name."""
    rows = read_rows(source)
    _refuse_other_formats(source, rows)
    edges = _under_a_heading(source, rows) or _without_a_heading(source, rows)
    for line, ends in edges:
        if len(ends) < 2 or not all(ends):
            raise source.error(line, "an edge needs two vertices; is the file cut off?")
    names = numbered(list(dict.fromkeys(end for _, ends in edges for end in ends)))
    source.check_count(None, len(names), "vertices")
    source.remark_on_twins(names)
    return graph_of(names.values(), ((names[u], names[v]) for _, (u, v) in edges))


def _refuse_other_formats(source: Source, rows: list[Row]) -> None:
    if len(rows) > 2 and all(len(c) == len(rows) and set(c) <= {"0", "1"} for _, c in rows):
        raise source.error(rows[0].line, "this is an adjacency matrix; expected an edge a line")
    for line, cells in rows:
        if len(cells) == 3 and cells[0] in ("e", "E") and _is_numeric(cells[1:]):
            raise source.error(line, "DIMACS edges, but no 'p' line such as 'p edge 11 20'")
    if all(len(cells) > 1 and cells[-1] == "0" for _, cells in rows if cells[0] != "c") and any(
        len(cells) > 3 or cells[0].startswith("-") for _, cells in rows if cells[0] != "c"
    ):
        raise source.error(None, "these look like clauses, but there is no 'p cnf' line")


def _under_a_heading(source: Source, rows: list[Row]) -> list[Row] | None:
    """The two columns that a heading such as `source,target` names."""
    for position, (line, cells) in enumerate(rows[:_MOST_TITLES]):
        columns = [i for end in _HEADINGS for i, cell in enumerate(cells) if end.fullmatch(cell)]
        if len(columns) != 2 or not all(any(map(end.fullmatch, cells)) for end in _HEADINGS):
            continue
        others = (row.cells for row in rows if row.line != line)
        if any(cells[column] in other for other in others for column in columns):
            return None  # they are vertices
        _remark_on_titles(source, rows[:position])
        below = rows[position + 1 :]
        if not below:
            raise source.error(line, "there are no edges under this heading")
        for row in below:
            if len(row.cells) > len(cells):
                counts = f"{len(row.cells)} fields under a heading of {len(cells)}"
                raise source.error(row.line, f"{counts}; quote a name that holds the separator")
        if len(cells) > 2:
            source.warn(line, f"only {' and '.join(quoted(cells[i]) for i in columns)} are read")
        return [Row(n, [found[i] for i in columns if i < len(found)]) for n, found in below]
    return None


def _without_a_heading(source: Source, rows: list[Row]) -> list[Row]:
    """The first two columns, below any titles."""
    rows = [row for row in rows if row.cells[0] != "c" or _is_edge(row.cells)] or rows
    start = _titles(rows)
    _remark_on_titles(source, rows[:start])
    first, *_ = rows = rows[start:]
    for line, cells in rows:
        if len(cells) > 2 and not _is_edge(cells):
            found = f"{quoted(cells[2])} after two vertices is no weight"
            advice = "quote a name that has a blank, or head two columns 'source' and 'target'"
            raise source.error(line, f"{found}; {advice}")
        if len(cells) != len(first.cells) and min(len(cells), len(first.cells)) > 1:
            counts = f"{len(cells)} fields, but line {first.line} has {len(first.cells)}"
            raise source.error(line, f"{counts}; expected one edge on each line")
    if len(first.cells) > 2:
        source.warn(first.line, "what follows an edge's two vertices is ignored")
    edges = [Row(line, cells[:2]) for line, cells in rows]
    _remark_on_first(source, edges)
    return edges


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the edges. Above numbered edges, one may be a heading."""
    top = [row.cells for row in rows[:_MOST_TITLES]]
    start = next((i for i, cells in enumerate(top) if _is_numeric(cells)), 0)
    pairs = [cells for cells in top[:start] if _is_edge(cells)]
    is_heading = len(pairs) == 1 and not any(map(is_whole, pairs[0][:2]))
    if is_heading and all(_is_numeric(row.cells) for row in rows[start:]):
        return start
    return next((i for i, cells in enumerate(top) if _is_edge(cells) or _is_numeric(cells)), 0)


def _remark_on_titles(source: Source, rows: list[Row]) -> None:
    for line, cells in rows:
        source.warn(line, f"{quoted(' '.join(cells))} is taken as a title, not an edge")


def _remark_on_first(source: Source, edges: list[Row]) -> None:
    """The first line may be something else that cannot be told from an edge."""
    (line, first), *rest = edges
    uses = Counter(end for _, ends in rest for end in ends)
    read = f"{quoted(' '.join(first))} is read as an edge"
    if len(first) == 2 and rest and all(map(is_integer, [*first, *uses])):
        if int(first[1]) == len(rest) and int(first[0]) >= max(map(int, uses)):
            source.warn(line, f"{read}; if these are counts, put 'p edge' before them")
    elif len(uses) < 2 * len(rest) and not any(uses[end] for end in first if not is_whole(end)):
        source.warn(line, f"{read}; if it is a title or a heading, put # before it")


def _is_numeric(cells: list[str]) -> bool:
    return all(map(is_whole, cells[:2]))


def _is_edge(cells: list[str]) -> bool:
    return len(cells) == 2 or (len(cells) > 2 and _WEIGHT.fullmatch(cells[2]) is not None)
