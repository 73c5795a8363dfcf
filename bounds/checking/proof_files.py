"""The file that `check --certificate` writes and `certify` replays."""

import json
import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bounds.checking.results import CheckResult
from bounds.errors import FormulaError
from bounds.kernel.certificate import replay
from bounds.kernel.statement import Certified, Implication
from bounds.kernel.theorem import Rejected, require
from bounds.language.printing import to_text
from bounds.logic.terms import Expr, free_variables

FORMAT, VERSION = "noisypac proofs", 1
MOST_BYTES = 100_000_000


@dataclass(frozen=True, slots=True)
class Proved:
    """A statement that the kernel has accepted, printed from the proof itself.

    `file` and `line` are the certificate's own word for where it was read.
    """

    file: str
    line: int
    variables: tuple[str, ...]
    assumptions: tuple[str, ...]
    claims: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Replay:
    """Whether every proof in a file is right, or None if time ran out, and those up to there."""

    valid: bool | None
    reason: str
    statements: tuple[Proved, ...]


def proofs_text(result: CheckResult) -> str:
    """The file for the certified steps of a run that kept its proofs."""
    steps = [
        {"file": step.file, "line": step.line, **step.stored}
        for step in result.steps
        if step.certified and step.stored
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "steps": steps}, separators=(",", ":"))


def replay_file(
    path: Path, *, time_limit: float | None = None, progress: Callable[[float], None] | None = None
) -> Replay:
    """Replay each proof. Raises FormulaError if it is not such a file at all."""
    deadline = time.monotonic() + (time_limit or math.inf)
    steps, found = _steps(path), list[Proved]()
    known: defaultdict[Expr, list[frozenset[Expr]]] = defaultdict(list)
    for count, data in enumerate(steps):
        if time.monotonic() > deadline:
            return Replay(None, f"time ran out after {count} of {len(steps)} proofs", tuple(found))
        if progress:
            progress(count / len(steps))
        try:
            step = replay(data)
            require(not step.holes, "it takes a tactic at its word")
            for lemma in step.lemmas:
                is_shown = any(facts.issubset(step.facts) for facts in known[lemma])
                require(is_shown, "it uses a step that is not proved above it")
        except Rejected as error:
            return Replay(False, f"proof {count + 1} of {len(steps)}: {error}", tuple(found))
        for part in step.parts:
            for formula in Implication(part.premise, part.conclusion).formulas():  # type: ignore[arg-type]
                known[formula].append(frozenset(step.facts))
        found.append(_proved(data, step))
    return Replay(True, "the kernel accepts every proof", tuple(found))


def _steps(path: Path) -> list[dict[str, Any]]:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise FormulaError(f"{path}: too long: the limit is {MOST_BYTES:,} bytes")
        whole = json.loads(raw)
    except OSError as error:
        raise FormulaError(f"{path}: {error.strerror}") from None
    except FormulaError:
        raise
    except (ValueError, RecursionError):
        whole = None
    match whole:
        case {"format": str(kind), "version": version} if kind == FORMAT and version != VERSION:
            raise FormulaError(f"{path}: it has format version {version!r:.20}; this is {VERSION}")
        case {"format": str(kind), "steps": list(steps)} if kind == FORMAT and whole.get("version"):
            if not steps:
                raise FormulaError(f"{path}: it holds no proof")
            if all(_is_labelled(step) for step in steps):
                return steps
    raise FormulaError(
        f"{path}: it is damaged, or is not a file of proofs as `check --certificate` writes them"
    )


def _is_labelled(step: object) -> bool:
    match step:
        case {"file": str(), "line": int()}:
            return True
    return False


def _proved(data: dict[str, Any], step: Certified) -> Proved:
    stated = [formula for part in step.parts for formula in (*part.premise, *part.conclusion)]
    variables = sorted(free_variables(*step.facts, *stated), key=lambda x: x.name)
    claims = (
        f"{to_text(part.premise)} implies " * bool(part.premise) + to_text(part.conclusion)
        for part in step.parts
    )
    return Proved(
        data["file"],
        data["line"],
        tuple(f"{'random ' * x.random}{x.sort} {x.name}" for x in variables),
        tuple(map(to_text, step.facts)),
        tuple(claims) if step.parts else ("no point meets the assumptions",),
    )
