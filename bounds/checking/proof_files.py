"""The file that `check --certificate` writes and `certify` replays."""

import json
import math
import os
import resource
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

from bounds.checking.pool import Worker
from bounds.checking.results import CheckResult
from bounds.errors import FormulaError
from bounds.kernel.certificate import replay
from bounds.kernel.statement import Certified, Implication
from bounds.kernel.theorem import Rejected, require
from bounds.language.printing import to_text
from bounds.logic.definedness import extremal
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Expr, free_variables, subterms

FORMAT, VERSION = "noisypac proofs", 1
MOST_BYTES = 100_000_000
SECONDS_PER_PROOF = 30
_MOST_MEMORY = 2 << 30
_PRESUPPOSED = "the terms in these comparisons have values"
_BOUNDED = "each sup, inf, maximum and minimum is finite"

_Known: TypeAlias = defaultdict[Expr, list[frozenset[Expr]]]
"""For each formula that is proved so far, the sets of facts that it follows from."""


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
    """Whether every proof in a file is right, or None if a limit was hit, and those up to there."""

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
    count, found = len(steps := _steps(path)), list[Proved]()
    worker = Worker(__name__)
    try:
        worker.connection.send((steps, SECONDS_PER_PROOF))
        for done in range(count):
            if progress:
                progress(done / count)
            if not worker.connection.poll(time_limit and max(0, deadline - time.monotonic())):
                return Replay(None, f"time ran out after {done} of {count} proofs", tuple(found))
            if isinstance(answer := worker.connection.recv(), str):
                return Replay(False, f"proof {done + 1} of {count}: {answer}", tuple(found))
            found.append(answer)
    except (EOFError, OSError):
        limits = f"{SECONDS_PER_PROOF} s or {_MOST_MEMORY >> 30} GB"
        return Replay(None, f"proof {len(found) + 1} of {count} needs over {limits}", tuple(found))
    finally:
        worker.kill()
    return Replay(True, "the kernel accepts every proof", tuple(found))


def serve(descriptor: int) -> None:
    """Replay in a process of its own, since a few rows can ask for any amount of work."""
    with suppress(ValueError, OSError):  # the limit is lower already, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    sys.setrecursionlimit(5000)
    connection = Connection(descriptor)
    steps, seconds = connection.recv()
    known: _Known = defaultdict(list)
    for text in steps:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            connection.send(_checked(json.loads(text), known))
        except Rejected as error:
            connection.send(str(error))
        except (LookupError, RecursionError):
            connection.send("its statement cannot be written down")


def _checked(data: dict[str, Any], known: _Known) -> Proved:
    step = replay(data)
    for lemma in step.lemmas:
        is_shown = any(facts.issubset(step.facts) for facts in known[lemma])
        require(is_shown, "it uses a step that is not proved above it")
    for part in step.parts:
        for formula in Implication(part.premise, part.conclusion).formulas():  # type: ignore[arg-type]
            known[formula].append(frozenset(step.facts))
    return _proved(data, step)


def _steps(path: Path) -> list[str]:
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
                with suppress(RecursionError):
                    return [*map(json.dumps, steps)]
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
    terms = (term for formula in (*step.facts, *stated) for term in subterms(formula))
    wholes = {to_text(t) for t in terms if isinstance(t, Apply) and t.sort is Sort.INTEGER}
    implicit = [_PRESUPPOSED] * (step.presupposes and bool(step.facts))
    implicit += [_BOUNDED] * any(any(extremal(formula)) for formula in (*step.facts, *stated))
    claims = (
        f"{to_text(part.premise)} implies " * bool(part.premise) + to_text(part.conclusion)
        for part in step.parts
    )
    return Proved(
        data["file"],
        data["line"],
        (
            *(f"{'random ' * x.random}{x.sort} {x.name}" for x in variables),
            *(f"int {text}" for text in sorted(wholes)),
        ),
        (*map(to_text, step.facts), *implicit),
        tuple(claims) if step.parts else ("no point meets the assumptions",),
    )
