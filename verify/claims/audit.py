"""Judges the claims of the ledger, several at a time."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TypeAlias

from verify.claims.claim import Claim, Finding
from verify.claims.ledger import all_claims, select
from verify.errors import RequestError

_Findings: TypeAlias = Generator[tuple[str, Finding], None, None]

_MOST_WORKERS = 4  # each loads SymPy, z3 and SciPy, and more would only wait for the slowest claim
_UNJUDGED = Finding("undecided", "The audit was interrupted before this claim was judged.")


@dataclass(frozen=True)
class Entry:
    """A claim, and what this run found."""

    claim: Claim
    finding: Finding

    @property
    def as_expected(self) -> bool:
        """Whether the verdict is the expected one. A known misprint is expected to be refuted."""
        return self.finding.verdict == self.claim.expected

    @property
    def failed(self) -> bool:
        """Whether something is wrong, and not merely unfinished."""
        unfinished = self.finding.verdict == "undecided" and not self.finding.faulty
        return not self.as_expected and not unfinished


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
) -> AuditResult:
    """Judge the claims under these ids, or all of them. `theorem-2` takes in `theorem-2/...`.

    `jobs` is the number of processes, by default one for each core up to four. `progress` is
    told how many claims are judged, and of how many.
    """
    if jobs is not None and jobs < 1:
        raise RequestError(f"jobs is {jobs}; expected at least 1")
    claims = select([ids] if isinstance(ids, str) else ids)
    workers = min(len(claims), jobs or min(os.cpu_count() or 1, _MOST_WORKERS))
    findings: dict[str, Finding] = {}
    judged = _in_parallel(claims, workers) if workers > 1 else _in_turn(claims)
    with suppress(KeyboardInterrupt), closing(judged):
        for name, finding in judged:
            findings[name] = finding
            if progress:
                progress(len(findings), len(claims))
    entries = tuple(Entry(claim, findings.get(claim.id, _UNJUDGED)) for claim in claims)
    return AuditResult(entries, interrupted=len(findings) < len(claims))


def _in_turn(claims: Sequence[Claim]) -> _Findings:
    return ((claim.id, claim.judge()) for claim in claims)


def _in_parallel(claims: Sequence[Claim], workers: int) -> _Findings:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        futures = {pool.submit(_judge, claim.id): claim.id for claim in claims}
        for future in as_completed(futures):
            yield futures[future], future.result()
    except BaseException:
        # An executor can only wait for the claims that it has started.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _judge(name: str) -> Finding:
    return all_claims()[name].judge()
