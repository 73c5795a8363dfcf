"""Counting constraints as clauses, and the models of a CNF, both from python-sat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TypeAlias

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

Clause: TypeAlias = Sequence[int]

_STEPS_A_CLAUSE = 5  # propagations that take as long as loading one clause


class TooHardError(Exception):
    """The solver used up its conflicts."""


@dataclass
class Meter:
    """Counts work in clauses and solver steps, which unlike seconds are the same on every run."""

    conflicts: int | None = None  # the most that one search may take
    work: int = 0


def at_most(literals: Sequence[int], bound: int, top: int) -> list[Clause]:
    """At most `bound` of the literals are true. Helper variables are numbered above `top`."""
    if bound < 0:
        return [()]
    if bound >= len(literals):
        return []
    return list(_counter(tuple(literals), bound, top))


@lru_cache(maxsize=128)
def _counter(literals: tuple[int, ...], bound: int, top: int) -> list[Clause]:
    # The sequential counter propagates best, but its size is the product below.
    is_small = bound * (len(literals) - bound) <= 1000
    encoding = EncType.seqcounter if is_small else EncType.kmtotalizer
    clauses: list[Clause] = CardEnc.atmost(list(literals), bound, top, encoding=encoding).clauses
    return clauses


def models(
    clauses: list[Clause],
    variables: int,
    meter: Meter,
    objections: Callable[[list[int]], list[Clause]] = lambda model: [],
) -> Iterator[list[int]]:
    """The true variables among 1..variables, once for each way to satisfy the clauses.

    The solver leans to false, then to true, then at random, so the first few models differ widely.
    `objections` gives further clauses that a model breaks, where there are too many to list.
    """
    meter.work += len(clauses)
    steps = rejected = 0
    with Minisat22() as solver:
        add = solver.add_clause
        for clause in clauses:
            add(clause)
        for phases in _phases(range(1, variables + 1)):
            solver.set_phases(phases)
            if meter.conflicts is not None:
                solver.conf_budget(meter.conflicts)
            satisfiable = solver.solve_limited()
            steps, before = solver.accum_stats()["propagations"], steps
            meter.work += (steps - before) // _STEPS_A_CLAUSE + variables
            if satisfiable is None or (meter.conflicts and rejected > meter.conflicts // 10):
                raise TooHardError
            if not satisfiable:
                return
            model = solver.get_model()[:variables] if variables else []
            true = [literal for literal in model if literal > 0]
            if broken := objections(true):
                rejected += 1
            else:
                yield true
            for clause in broken or [[-literal for literal in model]]:
                add(clause)


def _phases(variables: range) -> Iterator[list[int]]:
    yield [-variable for variable in variables]
    yield list(variables)
    toss = Random(0).random
    while True:
        lean = toss()
        yield [variable if toss() < lean else -variable for variable in variables]
