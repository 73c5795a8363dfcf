"""Running one of the kernel's searches on several cores, with the same result every time.

The searchers work in rounds of a counted length. They learn of each other's rules and share out
work only between rounds and in a fixed order, so the scheduler cannot change what they find.
"""

import os
from collections.abc import Callable, Iterable
from threading import Thread
from typing import Any, NamedTuple

from reductions.engines.task import Steps, Task

# Work is counted in units of about a nanosecond. Most solves end in the first round, alone.
FIRST_ROUND = 1_000_000
LONGEST_ROUND = 16_000_000
_MOST_THREADS = 8


class Costs(NamedTuple):
    """How a searcher's solutions read as rules: one of cost k has F = base + unit * k."""

    rule: Callable[[list[int]], Iterable[int]] = tuple
    base: int = 0
    unit: int = 1


# Those of a searcher whose solutions are rules already.
RULES = Costs()


class _Report(NamedTuple):
    solution: list[int] | None
    target: int
    bound: int
    work: int


def run_crew(task: Task, name: str, searcher: Any, costs: Costs = RULES) -> Steps:
    """Advance a searcher, and the copies that it splits off, until all are done."""
    rule, base, unit = costs
    crew = [searcher]
    work = FIRST_ROUND
    if task.observer:
        searcher.events()
    while True:
        reports = _advance(crew, -((base - task.target) // unit), work)
        if task.observer:
            task.observer(memoryview(searcher.events()).cast("i"))
        bound = reports[0].bound
        for report in reports:
            task.work += report.work
            bound = min(bound, report.bound)
            if report.solution is not None:
                task.offer(name, rule(report.solution))
                if task.best[0] > base + unit * report.target:
                    raise RuntimeError(f"the {name} engine miscounted a rule")
        task.prove(name, min(task.target, base + unit * bound))
        yield None
        # One step on a huge sample can outlast a round. The other engines then get as much time.
        for _ in range(reports[0].work // (2 * LONGEST_ROUND)):
            yield None
        crew = [one for one, its in zip(crew, reports, strict=True) if its.bound < its.target]
        if not crew:
            if task.observer:  # It has yet to hear of the leaves that are left.
                searcher.advance(task.target, 1 << 62)
                task.observer(memoryview(searcher.events()).cast("i"))
            return
        threads = min(usable_cores(), task.jobs or _MOST_THREADS)
        for member in crew:
            if len(crew) < threads and (copy := member.split()):
                crew.append(copy)
        work = min(work + work // 2, LONGEST_ROUND)


def usable_cores() -> int:
    """How many threads a long search uses."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def _advance(crew: list[Any], target: int, work: int) -> list[_Report]:
    if len(crew) == 1:
        return [_Report(*crew[0].advance(target, work))]
    reports: dict[int, _Report] = {}

    def advance(index: int) -> None:
        reports[index] = _Report(*crew[index].advance(target, work))

    threads = [Thread(target=advance, args=(index,)) for index in range(1, len(crew))]
    for thread in threads:
        thread.start()
    advance(0)
    for thread in threads:
        thread.join()
    if len(reports) < len(crew):
        raise MemoryError
    return [reports[index] for index in range(len(crew))]
