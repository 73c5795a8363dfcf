"""Writing a certificate for an answer: all five files, or none."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from reductions.certificates import contents, refute
from reductions.certificates.clauses import better_formula
from reductions.certificates.contents import Claim, Manifest, StoredSample
from reductions.errors import DataError
from reductions.results import Decision, Optimum
from reductions.tables.table import Table

TIME_LIMIT = 60.0


class NoCertificate(Exception):
    """Why an answer, which still stands, has no certificate."""


def check_folder(folder: Path) -> None:
    """Refuse, before any work is done, a folder in which a certificate cannot be written."""
    for name in contents.FILES:
        if os.path.lexists(folder / name):
            raise DataError(
                f"{folder / name} exists, and a certificate never replaces a file. "
                "Choose another folder"
            )
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise DataError(f"{nearest} is not a folder in which a certificate can be written")


def write_certificate(
    folder: Path, table: Table, best: Optimum, max_size: int | None, seconds: float = TIME_LIMIT
) -> None:
    """Certify an optimum, or either answer to `below`. Raises `NoCertificate` past a limit."""
    deadline = monotonic() + seconds
    too_slow = NoCertificate(f"no proof was found within the limit of {seconds:g} s")

    def time_left() -> float:
        if (left := deadline - monotonic()) <= 0:
            raise too_slow
        return left

    claim = _claim(best, max_size)
    if not contents.fits(table.sample.rows, table.width):
        raise NoCertificate(
            f"the table has {table.sample.rows:,} rows of {table.width:,} variables, and the limit "
            f"is {contents.MAX_ROWS:,} rows and {contents.MAX_CELLS:,} rows times variables"
        )
    sample, reading = StoredSample.of(table), table.reading
    stored = sample.text()
    name, table_hash = Path(reading.file).name, str(reading.sha256)
    manifest = Manifest(claim, contents.digest(stored), name, table_hash, reading.options)
    formula = better_formula(sample, claim.lower_bound, max_size, time_left)
    texts = {
        contents.SAMPLE: stored,
        contents.RULE: contents.rule_text([variable + 1 for variable in best.variables], sample),
        contents.FORMULA: "\n".join(formula.lines()) + "\n",
        contents.MANIFEST: manifest.text(),
    }
    del formula
    with TemporaryDirectory() as scratch:
        drafts = Path(scratch)
        for file, text in texts.items():
            (drafts / file).write_text(text, encoding="ascii", newline="\n")
        try:
            _refute(drafts, time_left())
        except subprocess.TimeoutExpired:
            raise too_slow from None
        _publish(drafts, folder)


def _claim(best: Optimum, max_size: int | None) -> Claim:
    if isinstance(best, Decision) and best.answer is not None:
        return Claim(best.disagreements, best.below, max_size)
    if best.optimal:
        return Claim(best.disagreements, None, max_size)
    raise NoCertificate("the search was stopped before it had an answer to certify")


def _refute(drafts: Path, seconds: float) -> None:
    arguments = [drafts / contents.FORMULA, drafts / contents.PROOF, str(seconds + 1)]
    ended = subprocess.run(
        [sys.executable, "-P", refute.__file__, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=seconds,
    )
    if ended.returncode == refute.SATISFIABLE:
        raise NoCertificate("CaDiCaL found a better rule, so the answer is wrong. This is a bug")
    if ended.returncode:
        last = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NoCertificate(f"CaDiCaL stopped with status {ended.returncode}. {last}".strip())


def _publish(drafts: Path, folder: Path) -> None:
    """Create each file anew, the manifest last, and take them all back if one fails."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        for name in contents.FILES:
            with (drafts / name).open("rb") as draft, (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                shutil.copyfileobj(draft, file)
        undo.pop_all()
