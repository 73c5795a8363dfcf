"""DIMACS CNF. A clause ends at its 0, so it may span lines or share one."""

from reductions.problems.instances.dimacs import Header, check_complete, records
from reductions.problems.instances.source import Source
from reductions.problems.solving import Clause


def read_clauses(source: Source, header: Header, width: int | None = None) -> list[Clause]:
    """The clauses, each of at most `width` literals if that is given."""
    source.check_count(header.line, header.items, "variables")
    source.check_count(header.line, header.records, "clauses")
    clauses: list[Clause] = []
    clause: list[int] = []
    last = header.line
    for last, parts in records(source, header):
        if parts == ["%"]:  # SATLIB's trailer: the 0 after it is no clause
            break
        for word in [] if parts[0].startswith("%") else parts:
            literal = source.integer(last, word, "a literal")
            if abs(literal) > header.items:
                known = f"the 'p' line counts {header.items:,} variables"
                raise source.error(last, f"the literal {literal} is out of range: {known}")
            if literal:
                clause.append(literal)
            else:
                clauses.append(tuple(clause))
                clause = []
            if width is not None and len(clause) > width:
                raise source.error(last, f"a clause has over {width} literals; use --from sat")
        source.check_count(last, len(clauses), "clauses")
    if clause:
        raise source.error(last, "the last clause does not end in 0; is the file cut off?")
    if len(clauses) == header.records + 1 and not clauses[-1]:
        source.warn(last, "a last 0 beyond the counted clauses is not taken as an empty clause")
        clauses.pop()
    check_complete(source, header, len(clauses), "clauses", last)
    return clauses
