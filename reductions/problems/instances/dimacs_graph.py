"""Graphs with a `p` line: DIMACS, whose edges are `e u v`, and PACE, whose edges are `u v`."""

from collections.abc import Sequence

from reductions.problems.gadgets.gadget import MAX_EDGES
from reductions.problems.graphs import Graph, graph_of
from reductions.problems.instances.dimacs import Header, check_complete, records
from reductions.problems.instances.source import Source, is_integer, quoted
from reductions.problems.problem import Name

_Edge = tuple[int, str, str]  # the line, and the two ends


def read_dimacs_graph(source: Source, header: Header) -> Graph:
    """The graph, with an edge that is listed twice kept once."""
    source.check_count(header.line, header.items, "vertices")
    source.check_count(header.line, header.records, "edges", 2 * MAX_EDGES)
    edges = _edges(source, header)
    if edges and not any(is_integer(u) or is_integer(v) for _, u, v in edges):
        graph = _named(source, header, edges)
    else:
        graph = _numbered(source, header, edges)
    distinct = graph.number_of_edges()
    source.check_count(None, distinct, "edges", MAX_EDGES)
    if header.records in (len(edges), distinct):
        return graph
    # Published files miscount their edges, so only other signs mark a file as cut off.
    if not edges or not source.text.rstrip(" \t").endswith(("\n", "\r")):
        check_complete(source, header, len(edges), "edges", edges[-1][0] if edges else header.line)
    else:
        counts = f"counts {header.records:,} edges, and the file has {distinct:,}"
        doubt = "; is it cut off?" if len(edges) < header.records else ""
        source.warn(header.line, f"the 'p' line {counts}{doubt}")
    return graph


def _edges(source: Source, header: Header) -> list[_Edge]:
    edges = []
    ignored: dict[str, int] = {}
    for number, parts in records(source, header):
        kind = parts[0].lower()
        if kind in ("n", "v", "d", "x") or kind.startswith("%"):
            if kind in ("n", "v"):
                ignored.setdefault(f"the vertex weights on '{kind}' lines are ignored", number)
            continue
        if kind != "e" and not is_integer(kind):
            raise source.error(number, f"expected an edge, as 'e 1 2'; found {quoted(parts[0])}")
        ends = parts[kind == "e" :]
        if len(ends) < 2:
            raise source.error(number, "an edge needs two vertices; is the file cut off?")
        if len(ends) > 3:
            raise source.error(number, f"an edge has two vertices; this line has {len(ends)}")
        if len(ends) == 3:
            ignored.setdefault("what follows an edge's two vertices is ignored", number)
        edges.append((number, ends[0], ends[1]))
    for cause, number in ignored.items():
        source.warn(number, cause)
    return edges


def _numbered(source: Source, header: Header, edges: Sequence[_Edge]) -> Graph:
    n = header.items
    pairs = [
        [source.integer(line, end, "a vertex number") for end in ends] for line, *ends in edges
    ]
    from_zero = any(0 in pair for pair in pairs) and not any(n in pair for pair in pairs)
    vertices = range(n) if from_zero else range(1, n + 1)
    for (line, _, _), pair in zip(edges, pairs, strict=True):
        for end in pair:
            if end not in vertices:
                known = (
                    f"the vertices are {vertices[0]} to {vertices[-1]}" if n else "there is none"
                )
                raise source.error(line, f"vertex {end} is out of range: {known}")
    if from_zero:
        source.warn(header.line, f"vertex 0 is used, so the vertices are taken to be 0 to {n - 1}")
    return graph_of(vertices, ((u, v) for u, v in pairs))


def _named(source: Source, header: Header, edges: Sequence[_Edge]) -> Graph:
    names: dict[Name, None] = {}
    for line, u, v in edges:
        names.update({u: None, v: None})
        if len(names) > header.items:
            raise source.error(line, f"more vertices are named than the 'p' line's {header.items}")
    if len(names) < header.items:
        source.warn(header.line, f"only {len(names)} of the {header.items} vertices have names")
    return graph_of(names, ((u, v) for _, u, v in edges))
