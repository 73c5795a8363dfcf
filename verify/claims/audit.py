"""Judges the claims of the ledger, several at a time."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import as_completed
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from verify.claims.claim import Claim, Finding
from verify.claims.ledger import all_claims, select
from verify.errors import RequestError
from verify.experiments.processes import LocalPool
from verify.formal.checking import Compiled, compile_all, compiler
from verify.formal.theorems import FORMAL, Formal

_Findings: TypeAlias = Generator[tuple[str, tuple[Finding, Finding | None]], None, None]

_MOST_WORKERS = 4  # each loads SymPy, z3 and SciPy, and more would only wait for the slowest claim
_UNJUDGED = Finding("undecided", "The audit was interrupted before this claim was judged.")


@dataclass(frozen=True)
class Entry:
    """A claim, and what this run found, of the claim and of the learner that it is about."""

    claim: Claim
    finding: Finding
    learner_test: Finding | None = None
    compiled: Compiled | None = None

    @property
    def formal(self) -> Formal | None:
        """The claim's theorem in Coq, if it has one. `compiled` is set if Coq was run on it."""
        return FORMAL.get(self.claim.id)

    @property
    def faults(self) -> tuple[str, ...]:
        """What failed beside the verdict."""
        checks = {
            "its learner fails its test": self.learner_test
            and self.learner_test.verdict != "tested",
            "its formal proof fails": self.compiled and self.compiled.fault,
        }
        return tuple(fault for fault, found in checks.items() if found)

    @property
    def as_expected(self) -> bool:
        """Whether the verdict is the expected one, with no fault. A misprint should be refuted."""
        return self.finding.verdict == self.claim.expected and not self.faults

    @property
    def failed(self) -> bool:
        """Whether something is wrong, and not merely unfinished."""
        unfinished = self.finding.verdict == "undecided" and not self.finding.faulty
        return bool(self.faults) or not (self.as_expected or unfinished)


@dataclass(frozen=True)
class AuditResult:
    """The chosen claims in the ledger's order. After Ctrl-C the unjudged ones are undecided."""

    entries: tuple[Entry, ...]
    interrupted: bool = False


def audit(
    ids: str | Iterable[str] = (),
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    coq: bool = False,
) -> AuditResult:
    """Judge the claims under these ids, or all of them. `theorem-2` takes in `theorem-2/...`.

    `jobs` is the number of processes, by default one for each core up to four. `progress` is
    told how many claims are judged, and of how many. `coq` also compiles their formal proofs.
    """
    if jobs is not None and jobs < 1:
        raise RequestError(f"jobs is {jobs}; expected at least 1")
    claims = select([ids] if isinstance(ids, str) else ids)
    if coq:
        compiler()
    jobs = jobs or min(os.cpu_count() or 1, _MOST_WORKERS)
    workers = min(len(claims), jobs)
    findings: dict[str, tuple[Finding, Finding | None]] = {}
    judged = _in_parallel(claims, workers) if workers > 1 else _in_turn(claims)
    with suppress(KeyboardInterrupt), closing(judged):
        for name, finding in judged:
            findings[name] = finding
            if progress:
                progress(len(findings), len(claims))
    entries = tuple(Entry(claim, *findings.get(claim.id, (_UNJUDGED, None))) for claim in claims)
    result = AuditResult(entries, interrupted=len(findings) < len(claims))
    return _with_coq(result, jobs) if coq and not result.interrupted else result


def _with_coq(result: AuditResult, jobs: int) -> AuditResult:
    try:
        compiled = compile_all([entry.formal for entry in result.entries if entry.formal], jobs)
    except KeyboardInterrupt:
        return replace(result, interrupted=True)
    return AuditResult(
        tuple(replace(e, compiled=compiled[e.formal]) if e.formal else e for e in result.entries)
    )


def _in_turn(claims: Sequence[Claim]) -> _Findings:
    return ((claim.id, _judge(claim.id)) for claim in claims)


def _in_parallel(claims: Sequence[Claim], workers: int) -> _Findings:
    pool = LocalPool(workers)
    try:
        for future in as_completed([pool.submit(_judge_all, job) for job in _jobs(claims)]):
            yield from future.result()
    except BaseException:
        pool.terminate()
        raise
    finally:
        pool.shutdown()


def _jobs(claims: Sequence[Claim]) -> list[list[str]]:
    """The proved claims of one family share derivations, which a process checks only once."""
    jobs: dict[tuple[str, ...], list[str]] = {}
    for claim in claims:
        family, _, _ = claim.id.partition("/")
        key = (family, "proved") if claim.expected == "proved" else (claim.id,)
        jobs.setdefault(key, []).append(claim.id)
    return list(jobs.values())


def _judge_all(names: Sequence[str]) -> list[tuple[str, tuple[Finding, Finding | None]]]:
    return [(name, _judge(name)) for name in names]


def _judge(name: str) -> tuple[Finding, Finding | None]:
    claim = all_claims()[name]
    return _guarded(claim.judge), _guarded(claim.learner_test) if claim.learner_test else None


def _guarded(judge: Callable[[], Finding]) -> Finding:
    """A learner that raises fails its own claim, and the others are still judged."""
    try:
        return judge()
    except Exception as error:
        evidence = f"The run raised {type(error).__name__}: {error}."
        return Finding("undecided", evidence, faulty=True)
