"""Smallest specifying sets, found with a SAT solver.

A set of points specifies a labelling if at most one rule agrees with the labelling on it. So it
must hit, for all rules but one, the points where that rule departs from the labelling.
"""

from collections.abc import Iterable

import numpy as np
from pysat.card import CardEnc, EncType, ITotalizer
from pysat.solvers import Solver

from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.budget import UNLIMITED, Budget

CONFLICTS_AT_A_TIME = 2000


def smallest_specifying_set(
    rules: FiniteClass, labelling: Flags, live: Flags | None = None, budget: Budget = UNLIMITED
) -> tuple[int, ...]:
    """The fewest points on which at most one of the `live` rules agrees with `labelling`.

    The solver is shown only a few rules, the nearest first, and more of them for as long as its
    answer leaves two standing.
    """
    nearness = rules.differences(labelling, 1)
    shown: list[list[int]] = []
    chosen: tuple[int, ...] = ()
    while True:
        asked = np.zeros(rules.points, np.int64)
        asked[list(chosen)] = 1
        agree = rules.differences(labelling, asked) == 0
        standing = np.flatnonzero(agree if live is None else agree & live)
        if len(standing) <= 1:
            return chosen
        nearest = standing[np.argsort(nearness[standing], kind="stable")[: max(4, len(shown))]]
        departures = (np.flatnonzero(row != labelling).tolist() for row in rules.row(nearest))
        shown += [points for points in departures if points not in shown]
        chosen = _hit_all_but_one(shown, len(chosen), budget)


def satisfiable(solver: Solver, assumptions: Iterable[int], budget: Budget) -> bool:
    """Solve in short spells, between which the budget and Ctrl-C are heeded."""
    answer: bool | None = None
    while answer is None:
        budget.check(solver.accum_stats()["conflicts"])
        solver.conf_budget(CONFLICTS_AT_A_TIME)
        # Without `expect_interrupt`, python-sat takes over SIGINT and raises an error of its own.
        answer = solver.solve_limited(list(assumptions), expect_interrupt=True)
    return answer


def _hit_all_but_one(sets: list[list[int]], at_least: int, budget: Budget) -> tuple[int, ...]:
    """A smallest choice of points that misses at most one of the sets."""
    forced = {members[0] for members in sets if len(members) == 1} if [] in sets else set()
    sets = [members for members in sets if forced.isdisjoint(members)]
    points = sorted({point for members in sets for point in members})
    if len(sets) <= 1:
        return tuple(sorted(forced))
    literal = {point: number for number, point in enumerate(points, 1)}
    spared = list(range(len(points) + 1, len(points) + len(sets) + 1))
    one_spared = CardEnc.atmost(spared, 1, encoding=EncType.seqcounter)
    most = min(len(points), len(sets) - 1)
    with (
        ITotalizer(list(literal.values()), most, max(one_spared.nv, spared[-1])) as counter,
        Solver("glucose4", bootstrap_with=one_spared.clauses + counter.cnf.clauses) as solver,
    ):
        for spare, members in zip(spared, sets, strict=True):
            solver.add_clause([spare, *(literal[point] for point in members)])
        size = max(at_least - len(forced), 0)
        # counter.rhs[k] is true when more than k points are chosen.
        while not satisfiable(solver, [-more for more in counter.rhs[size : size + 1]], budget):
            size += 1
        model = solver.get_model()
    return tuple(sorted(forced | {point for point in points if model[literal[point] - 1] > 0}))
