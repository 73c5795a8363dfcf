"""Writing a certificate for an answer: all of its files, or none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from reductions.certificates import contents, refute
from reductions.certificates.clauses import better_formula
from reductions.certificates.columns import StoredColumns
from reductions.certificates.contents import Claim, Manifest, StoredSample
from reductions.certificates.growing import NoTree, grow_tree
from reductions.errors import DataError
from reductions.results import Decision, Optimum
from reductions.tables.roles import MAX_WEIGHT
from reductions.tables.table import Table

TIME_LIMIT = 60.0


class NoCertificate(Exception):
    """Why an answer, which still stands, has no certificate."""


def check_folder(folder: Path) -> None:
    """Refuse, before any work is done, a folder in which a certificate cannot be written."""
    for name in (*contents.FILES, contents.TREE):
        if os.path.lexists(folder / name):
            raise DataError(
                f"{folder / name} exists, and a certificate never replaces a file. "
                "Choose another folder"
            )
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise DataError(f"{nearest} is not a folder in which a certificate can be written")


def write_certificate(
    folder: Path,
    table: Table,
    best: Optimum,
    max_size: int | None,
    seconds: float = TIME_LIMIT,
    proof: str | None = "drat",
) -> int:
    """Certify an optimum, or either answer to `below`, and return the certificate's format.

    `proof` is `drat`, `tree`, or None for the first of those that can be had, each within
    `seconds`. Raises `NoCertificate` past a limit.
    """
    claim = _claim(best, max_size)
    reasons = []
    for name, draft in ("drat", _draft_drat), ("tree", _draft_tree):
        if proof not in (None, name):
            continue
        with TemporaryDirectory() as scratch:
            try:
                version = draft(Path(scratch), table, best, claim, _clock(seconds))
            except NoCertificate as reason:
                reasons.append(str(reason) if proof else f"as {name}, {reason}")
                continue
            _publish(Path(scratch), folder)
            return version
    raise NoCertificate("; ".join(reasons))


def _clock(seconds: float) -> Callable[[], float]:
    """A function that gives the time left, and raises once there is none."""
    deadline = monotonic() + seconds

    def time_left() -> float:
        if (left := deadline - monotonic()) <= 0:
            raise NoCertificate(f"no proof was found within the limit of {seconds:g} s")
        return left

    return time_left


def _draft_drat(
    drafts: Path, table: Table, best: Optimum, claim: Claim, time_left: Callable[[], float]
) -> int:
    if not contents.fits(table.sample.rows, table.width):
        raise NoCertificate(
            f"the table has {table.sample.rows:,} rows of {table.width:,} variables, and the limit "
            f"is {contents.MAX_ROWS:,} rows and {contents.MAX_CELLS:,} rows times variables"
        )
    if max(table.sample.weights or [0]) > MAX_WEIGHT:
        raise NoCertificate(f"a weight is above the limit of {MAX_WEIGHT:,}")
    sample = StoredSample.of(table)
    formula = better_formula(sample, claim.lower_bound, claim.max_size, time_left)
    _save(drafts / contents.FORMULA, "\n".join(formula.lines()) + "\n")
    del formula
    _refute(drafts, time_left)
    return _draft_claim(drafts, contents.DRAT_FORMAT, table, best, claim, sample)


def _draft_tree(
    drafts: Path, table: Table, best: Optimum, claim: Claim, time_left: Callable[[], float]
) -> int:
    too_large = NoCertificate(
        f"the sample would be larger than the limit of {contents.MAX_BYTES >> 20} MB"
    )
    if table.sample.rows * table.width > contents.MAX_BYTES:
        raise too_large
    sample = StoredColumns.of(table, [variable + 1 for variable in best.variables])
    _draft_claim(drafts, contents.TREE_FORMAT, table, best, claim, sample)
    if (drafts / contents.SAMPLE).stat().st_size > contents.MAX_BYTES:
        raise too_large
    try:
        tree = grow_tree(table.sample, claim.lower_bound, claim.max_size, best.engine, time_left)
    except NoTree as reason:
        raise NoCertificate(str(reason)) from None
    _save(drafts / contents.TREE, tree)
    return contents.TREE_FORMAT


def _draft_claim(
    drafts: Path,
    version: int,
    table: Table,
    best: Optimum,
    claim: Claim,
    sample: StoredSample | StoredColumns,
) -> int:
    """Write the three files that both formats have."""
    stored, reading = sample.text(), table.reading
    name, table_hash = Path(reading.file).name, str(reading.sha256)
    hashed, unit = contents.digest(stored), contents.unit_of(table)
    manifest = Manifest(version, claim, hashed, name, table_hash, reading.options, unit)
    rule = [variable + 1 for variable in best.variables]
    _save(drafts / contents.SAMPLE, stored)
    _save(drafts / contents.RULE, contents.rule_text(rule, sample.names))
    _save(drafts / contents.MANIFEST, manifest.text())
    return version


def _save(path: Path, text: str) -> None:
    path.write_text(text, encoding="ascii", newline="\n")


def _claim(best: Optimum, max_size: int | None) -> Claim:
    if isinstance(best, Decision) and best.answer is not None:
        return Claim(best.disagreements, best.below, max_size)
    if best.optimal:
        return Claim(best.disagreements, None, max_size)
    raise NoCertificate("the search was stopped before it had an answer to certify")


def _refute(drafts: Path, time_left: Callable[[], float]) -> None:
    arguments = [drafts / contents.FORMULA, drafts / contents.PROOF, str(time_left() + 1)]
    try:
        ended = subprocess.run(
            [sys.executable, "-P", refute.__file__, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=time_left(),
        )
    except subprocess.TimeoutExpired:
        time_left()
        raise NoCertificate("no proof was found in time") from None
    if ended.returncode == refute.SATISFIABLE:
        raise NoCertificate("CaDiCaL found a better rule, so the answer is wrong. This is a bug")
    if ended.returncode:
        last = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NoCertificate(f"CaDiCaL stopped with status {ended.returncode}. {last}".strip())


def _publish(drafts: Path, folder: Path) -> None:
    """Create each file anew, the manifest last, and take them all back if one fails."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        for name in contents.TREE_FILES if (drafts / contents.TREE).exists() else contents.FILES:
            with (drafts / name).open("rb") as draft, (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                shutil.copyfileobj(draft, file)
        undo.pop_all()
