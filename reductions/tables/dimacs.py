"""A table as DIMACS text, with the names of its variables in comments."""

from collections.abc import Iterator
from dataclasses import dataclass

from reductions.encoding import cnf, wcnf
from reductions.errors import DataError
from reductions.tables.table import Reading, Table

# A formula has a literal for each condition that a row fails, and is built in memory.
MAX_ENCODED_CELLS = 20_000_000


@dataclass(frozen=True)
class Encoding:
    """What was written. The formula's first variables are the table's, and the rest auxiliary."""

    file: str
    below: int | None
    max_size: int | None
    meaning: str
    variables: int
    clauses: int
    reading: Reading


def encode_table(
    table: Table, below: int | None, max_size: int | None, file: str, dialect: str = "classic"
) -> tuple[Encoding, Iterator[str]]:
    """CNF for "some rule has F < `below`" or, without `below`, WCNF whose least cost is min F."""
    sample, width = table.sample, table.width
    if sample.rows * width > MAX_ENCODED_CELLS:
        raise DataError(
            f"{table.reading.file}: {sample.rows:,} rows times {width:,} variables is more than "
            f"the limit of {MAX_ENCODED_CELLS:,} for a formula. Leave columns out with --ignore"
        )
    rule = "a rule" if max_size is None else f"a rule of at most {max_size} conditions"
    if below is None:
        formula = wcnf(sample, max_size)
        meaning = f"the least cost is the fewest disagreements of {rule}"
    else:
        formula = cnf(sample, below, max_size)
        meaning = f"satisfiable iff {rule} has fewer than {below} disagreements"
    comments = [meaning, "a model's rule is the conjunction of the named variables that are true"]
    comments += [f"var {j} {_one_line(name)}" for j, name in enumerate(table.names(), start=1)]
    clauses = len(formula.hard) + len(formula.soft)
    encoding = Encoding(file, below, max_size, meaning, formula.variables, clauses, table.reading)
    return encoding, formula.lines(comments, dialect)


def _one_line(name: str) -> str:
    """The name, quoted with escapes if anything in it could end a comment or drive a terminal."""
    return name if name.isprintable() else repr(name)
