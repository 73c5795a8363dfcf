"""Checking a certificate. No engine and no SAT solver takes part."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, zip_longest
from pathlib import Path
from time import monotonic

import dratify

from reductions.certificates import contents, tree
from reductions.certificates.clauses import better_formula
from reductions.certificates.columns import StoredColumns
from reductions.certificates.contents import Claim, Flaw, Manifest, StoredSample, require
from reductions.encoding.formula import Formula, Tick
from reductions.errors import DataError
from reductions.tables.table import Table, read_table
from reductions.tables.text import FilePath

Progress = Callable[[float], object]


@dataclass(frozen=True)
class Certification:
    """`valid` is None if time ran out. The fields after `reason` are set only when it is True.

    Then `rule` has `disagreements`, and no rule of at most `max_size` conditions has fewer than
    `lower_bound`. `table_checked` says whether the sample was compared with its table.
    """

    valid: bool | None
    reason: str
    rule: tuple[str, ...] = ()
    disagreements: int | None = None
    lower_bound: int | None = None
    max_size: int | None = None
    rows: int | None = None
    table_checked: bool = False


def certify(
    folder: FilePath,
    table: FilePath | None = None,
    *,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Certification:
    """Recount the rule, and check the proof that no rule is better.

    With `table`, also check that the sample is what that file gives under the stored options.
    `progress` is called now and then with the share of the proof that has been checked.
    """
    started = monotonic()

    def tick() -> None:
        if time_limit is not None and monotonic() - started > time_limit:
            raise TimeoutError

    folder = Path(folder)
    if not (folder / contents.MANIFEST).is_file():
        raise DataError(f"{folder} is not a certificate: it has no {contents.MANIFEST}")
    if table is not None and os.fspath(table) != "-" and not Path(table).exists():
        raise DataError(f"{os.fspath(table)}: No such file or directory")
    try:
        checked = _check(folder, table, tick, progress or (lambda share: None))
        return replace(checked, table_checked=table is not None)
    except Flaw as flaw:
        return Certification(False, str(flaw))
    except TimeoutError:
        return Certification(None, f"the check was not finished in {time_limit:g} s")


def _check(folder: Path, table: FilePath | None, tick: Tick, progress: Progress) -> Certification:
    manifest = _manifest(folder)
    claim = manifest.claim
    stored = _text(folder, contents.SAMPLE)
    require(
        contents.digest(stored) == manifest.sample_sha256,
        f"{contents.SAMPLE} does not have the SHA-256 that the manifest states",
    )
    if manifest.format == contents.DRAT_FORMAT:
        by_rows = StoredSample.parse(stored)
        sample = StoredColumns.of_rows(by_rows)
    else:
        by_rows, sample = None, StoredColumns.parse(stored)
    rule = contents.parse_rule(_text(folder, contents.RULE), sample.names)
    if table is not None:
        _check_table(table, manifest, sample)
    _check_rule(rule, sample, claim)
    if by_rows is None:
        _check_tree(sample, claim, _followed(folder, contents.TREE, tick, progress))
    else:
        formula = _rebuilt_formula(folder, by_rows, claim, tick)
        _check_proof(formula, _followed(folder, contents.PROOF, tick, progress))
    return Certification(
        valid=True,
        reason=_statement(claim, manifest.unit),
        rule=tuple(sample.names[variable] for variable in rule),
        disagreements=claim.disagreements,
        lower_bound=max(claim.lower_bound, 0),
        max_size=claim.max_size,
        rows=len(sample.labels),
    )


def _manifest(folder: Path) -> Manifest:
    text = _text(folder, contents.MANIFEST)
    version = contents.format_of(text)
    if version not in (contents.DRAT_FORMAT, contents.TREE_FORMAT):
        raise DataError(
            f"{folder / contents.MANIFEST}: format {version!r:.40} is unknown. This version of "
            f"noisypac reads formats {contents.DRAT_FORMAT} and {contents.TREE_FORMAT}"
        )
    for name in contents.TREE_FILES if version == contents.TREE_FORMAT else ():
        if (folder / name).is_file() and (folder / name).stat().st_size > contents.MAX_BYTES:
            limit = contents.MAX_BYTES >> 20
            raise DataError(f"{folder / name} is larger than the limit of {limit} MB")
    return Manifest.parse(text)


def _check_table(path: FilePath, manifest: Manifest, sample: StoredColumns) -> None:
    try:
        table = read_table(path, manifest.options)
    except DataError as error:
        raise Flaw(f"the table cannot be read with the certificate's options: {error}") from None
    file = table.reading.file
    require(_gives(table, sample), f"the sample is not that of {file}")
    require(contents.unit_of(table) == manifest.unit, f"the unit of cost is not that of {file}")
    require(
        table.reading.sha256 == manifest.table_sha256,
        f"{file} gives the same sample, but does not have the SHA-256 that the manifest states",
    )


def _gives(table: Table, sample: StoredColumns) -> bool:
    size = (len(sample.labels), len(sample.chains), sum(length for length, _ in sample.chains))
    same_size = (table.sample.rows, table.width, table.sample.variables) == size
    return same_size and StoredColumns.of(table, list(sample.names)) == sample


def _check_rule(rule: list[int], sample: StoredColumns, claim: Claim) -> None:
    require(
        claim.max_size is None or len(rule) <= claim.max_size,
        f"the rule has more than {claim.max_size} conditions",
    )
    starts = list(accumulate((length for length, _ in sample.chains), initial=1))
    accepted: Sequence[int] = range(len(sample.labels))
    for variable in set(rule):
        chain = bisect_right(starts, variable) - 1
        ranks = sample.chains[chain][1]
        accepted = [row for row in accepted if ranks[row] > variable - starts[chain]]
    called = set(accepted)
    rows = enumerate(zip(sample.labels, sample.weights, strict=True))
    count = sum(weight for row, (label, weight) in rows if (row in called) != label)
    require(
        count == claim.disagreements,
        f"the rule's disagreements are {count}, not the {claim.disagreements} claimed",
    )


def _check_tree(sample: StoredColumns, claim: Claim, lines: Iterator[str]) -> None:
    checker = tree.Checker(
        sample.labels, sample.weights, sample.chains, claim.lower_bound, claim.max_size
    )
    try:
        checker.check(lines)
    except tree.WrongTree as flaw:
        raise Flaw(f"{contents.TREE}: {flaw}") from None


def _rebuilt_formula(folder: Path, sample: StoredSample, claim: Claim, tick: Tick) -> Formula:
    formula = better_formula(sample, claim.lower_bound, claim.max_size, tick)
    pairs = zip_longest(_lines(folder, contents.FORMULA), formula.lines())
    for number, (found, built) in enumerate(pairs, start=1):
        if found != built:
            raise Flaw(f"{contents.FORMULA}, line {number}: not what the sample and claim give")
    return formula


def _check_proof(formula: Formula, lines: Iterator[str]) -> None:
    clauses = dratify.CNF(formula.variables)
    for clause in formula.hard:
        clauses.add_dimacs(clause)
    # Each step must follow by unit propagation. dratify keeps what a deleted clause implied, which
    # is sound then, but lets a RAT step contradict it.
    checker = dratify.DRATChecker(clauses, check_rat=False)
    result = checker.check(_steps(lines, formula.variables))
    step = f", step {result.failed_step}" if result.failed_step > 0 else ""
    require(result.ok and result.reached_empty, f"{contents.PROOF}{step}: {result.reason}")


def _steps(lines: Iterator[str], variables: int) -> Iterator[tuple[str, list[int]]]:
    """The proof's steps, one a line, read as they are checked."""
    for number, line in enumerate(lines, start=1):
        try:
            steps = dratify.parse_proof(line)
        except ValueError:
            raise Flaw(f"{contents.PROOF}, line {number}: not a step of a DRAT proof") from None
        for kind, literals in steps:
            # The checker makes room for every variable up to the largest that it meets.
            if max(literals, default=0) >> 1 >= variables + number:
                raise Flaw(f"{contents.PROOF}, line {number}: a variable is out of range")
            yield kind, literals


def _statement(claim: Claim, unit: Fraction | None) -> str:
    rival = "no rule" if claim.max_size is None else f"no rule of size at most {claim.max_size}"
    plural = "s" * (claim.disagreements != 1)
    what = f"disagreement{plural}" if unit is None else f"unit{plural} of cost, each worth {unit}"
    has = f"the rule has {claim.disagreements} {what}"
    if claim.below is None:
        return f"{has}, and {rival} has fewer"
    if claim.disagreements < claim.below:
        return f"{has}, which is fewer than {claim.below}; it is not claimed to be the best"
    return f"{has}, and {rival} has fewer than {claim.below}"


def _text(folder: Path, name: str) -> str:
    return "".join(f"{line}\n" for line in _lines(folder, name))


def _followed(folder: Path, name: str, tick: Tick, progress: Progress) -> Iterator[str]:
    """A proof's lines, each after a look at the clock."""
    require((folder / name).is_file(), f"{name} is missing")
    size = (folder / name).stat().st_size
    read = reported = 0
    for line in _lines(folder, name):
        tick()
        yield line
        if (read := read + len(line) + 1) > reported + size // 200:
            progress(min((reported := read) / size, 1))


def _lines(folder: Path, name: str) -> Iterator[str]:
    require((folder / name).is_file(), f"{name} is missing")
    try:
        with (folder / name).open(encoding="utf-8-sig") as lines:
            yield from (line.rstrip("\n") for line in lines)
    except UnicodeDecodeError:
        raise Flaw(f"{name} is not text") from None
