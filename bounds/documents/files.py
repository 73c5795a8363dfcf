"""Reads files and folders, each in the notation that its suffix names."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from bounds.documents.parts import Display, Unreached
from bounds.documents.reader import has_step, no_step, read_scanned
from bounds.documents.scanning import Scanned, documents_in, is_document, scan_file
from bounds.documents.scanning.files import text_of
from bounds.errors import FormulaError
from bounds.language.derivation import Derivation
from bounds.language.plain import NoStepError, read_derivation


def read_files(
    paths: Iterable[str | Path],
    assume: Sequence[str] = (),
    log_base: str | None = None,
    macros: Sequence[str | Path] = (),
) -> list[Derivation]:
    """Read plain derivations, documents, and the documents in folders, each of them once.

    Each of `assume` is a declaration or an assumption for every file. `log_base` is the base of a
    bare `\\log`, and the files in `macros` define commands. A file with no step is a warning,
    unless none has one.
    """
    derivations: list[Derivation] = []
    errors: list[FormulaError] = []
    checked: set[Path] = set()
    for path, scanned in _scanned(paths, macros).items():
        try:
            if scanned is None:
                derivation = read_derivation(text_of(path), str(path), assume)
            else:
                derivation = read_scanned(_without(scanned, checked), str(path), assume, log_base)
                checked |= scanned.files
            if not has_step(derivation):
                errors.append(no_step(derivation))
                derivation = replace(derivation, warnings=(*derivation.warnings, str(errors[-1])))
        except NoStepError as error:
            errors.append(error)
            derivation = Derivation(str(path), (), (), warnings=(str(error),))
        derivations.append(derivation)
    if len(errors) == len(derivations):
        raise (
            errors[0]
            if errors
            else FormulaError("there is no step to check: no document was found")
        )
    return derivations


def _without(scanned: Scanned, checked: set[Path]) -> Scanned:
    """Less the displays of the files that an earlier document has input too."""
    if not (again := checked & scanned.files):
        return scanned
    names = {
        name
        for name in {part.source.file for part in scanned.parts}
        if Path(name).resolve() in again
    }
    parts = (
        p
        for p in scanned.parts
        if not (isinstance(p, Display | Unreached) and p.source.file in names)
    )
    return replace(scanned, parts=list(parts))


def _scanned(
    paths: Iterable[str | Path], macros: Sequence[str | Path]
) -> dict[Path, Scanned | None]:
    """Each file that no other one inputs, with its parts if it is a document."""
    found: dict[Path, Scanned | None] = {}
    seen: set[Path] = set()
    for given in map(Path, paths):
        for path in documents_in(given) if given.is_dir() else [given]:
            if path.resolve() in seen:
                continue
            scanned = scan_file(path, macros) if is_document(path) else None
            inputs = scanned.files if scanned else {path.resolve()}
            found = {p: s for p, s in found.items() if p.resolve() not in inputs}
            found[path] = scanned
            seen |= inputs
    return found
