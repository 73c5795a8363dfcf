"""The frame that DIMACS and PACE files share: comments, one `p` line, and then the data."""

from collections.abc import Iterator
from dataclasses import dataclass

from reductions.problems.instances.source import Source, is_integer, quoted, words

GRAPH_FORMATS = ("edge", "edges", "col", "clq", "graph", "td", "tw", "vc", "ds", "cep", "tww")
CNF_FORMATS = ("cnf",)
SET_FORMATS = ("hs", "sc")
_OTHER_FORMATS = ("wcnf", "sat", "sp", "max", "min")


@dataclass(frozen=True)
class Header:
    """The line `p FORMAT ITEMS RECORDS`: vertices and edges, or variables and clauses."""

    line: int
    format: str
    items: int
    records: int


def find_header(source: Source) -> Header | None:
    """The first `p` line, if there is one. In an edge list, `p q` is only an edge."""
    known = (*GRAPH_FORMATS, *CNF_FORMATS, *SET_FORMATS, *_OTHER_FORMATS)
    for number, line in source.lines():
        if line.lstrip('"')[0] not in "pP":
            continue
        parts = words(line.lower())
        counted = len(parts) >= 4 and is_integer(parts[2]) and is_integer(parts[3])
        if parts[0] != "p" or len(parts) < 2 or not (counted or parts[1] in known):
            continue
        if not counted or min(int(parts[2]), int(parts[3])) < 0:
            raise source.error(number, f"expected two counts after 'p {parts[1]}', as in '5 7'")
        return Header(number, parts[1], int(parts[2]), int(parts[3]))
    return None


def records(source: Source, header: Header) -> Iterator[tuple[int, list[str]]]:
    """The words of each line of data. A title above the `p` line is passed over."""
    for number, line in source.lines():
        parts = words(line)
        if number == header.line or parts[0][0] in "cC#":
            continue
        if number < header.line:
            if parts[0].lower() == "e" or all(map(is_integer, parts)):
                raise source.error(number, f"data comes before the 'p' line, line {header.line}")
        elif parts[0].lower() == "p":
            raise source.error(number, f"a second 'p' line, {quoted(line)}; a file holds one")
        else:
            yield number, parts


def check_complete(source: Source, header: Header, found: int, things: str, last: int) -> None:
    """Refuse a file with fewer records than its header counts, and remark on one with more."""
    counts = f"the 'p' line counts {header.records:,} {things}, and the file has {found:,}"
    if found < header.records:
        raise source.error(last, f"{counts}: it is cut off, or the count is wrong")
    if found > header.records:
        source.warn(header.line, counts)
