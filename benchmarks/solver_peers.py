"""The solvers that the two solver benchmarks compare, and how each is timed.

Every solver goes from NumPy arrays to a proved optimum, so the time to build its model counts.
Equal rows are merged for the peers, and negatives that outweigh all positives are hard clauses.
RC2 runs with `adapt`, `exhaust` and `minz`, stratified if weights differ. CP-SAT runs its portfolio
of eight workers. Each solve has a fresh process, which is killed at the time limit. A solve that
is quick is repeated, five times at most and for a second at most, and the median counts.
"""

import multiprocessing
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2, RC2Stratified
from pysat.formula import WCNF

from reductions import Sample, minimize


class Timing(NamedTuple):
    seconds: float
    optimum: int | None  # None after a time-out, and `seconds` is then the limit


def distinct_rows(X, y, weights):
    """Each distinct row as (its zeros, its label, its weight or None if it is hard)."""
    weights = np.ones(len(y), dtype=int) if weights is None else weights
    totals = {}
    for row, label, weight in zip(X == 0, y.tolist(), weights.tolist(), strict=True):
        key = (tuple(np.flatnonzero(row).tolist()), label)
        totals[key] = totals.get(key, 0) + weight
    positives = weights[y].sum()
    return [
        (zeros, label, None if zeros and weight > positives else weight)
        for (zeros, label), weight in totals.items()
    ]


def auto(X, y, weights):
    best = minimize(Sample.from_arrays(X, y, weights))
    assert best.optimal
    return best.disagreements


def rc2(X, y, weights):
    formula, constant = WCNF(), 0
    formula.nv = X.shape[1]
    for zeros, label, weight in distinct_rows(X, y, weights):
        if not zeros:
            constant += 0 if label else weight
        elif not label:
            formula.append([j + 1 for j in zeros], weight=weight)
        elif len(zeros) == 1:
            formula.append([-zeros[0] - 1], weight=weight)
        else:
            kept = formula.nv + 1
            formula.hard += [[-kept, -j - 1] for j in zeros]
            formula.append([kept], weight=weight)
    kind = RC2Stratified if len(set(formula.wght)) > 1 else RC2
    with kind(formula, solver="g4", adapt=True, exhaust=True, minz=True) as solver:
        solver.compute()
        return constant + solver.cost


def cp_sat(X, y, weights):
    model = cp_model.CpModel()
    taken = [model.new_bool_var("") for _ in range(X.shape[1])]
    costs = []
    for zeros, label, weight in distinct_rows(X, y, weights):
        if weight is None:
            model.add_bool_or([taken[j] for j in zeros])
        elif label and len(zeros) == 1:
            costs.append(weight * taken[zeros[0]])
        else:
            wrong = model.new_bool_var("")
            costs.append(weight * wrong)
            if label:
                model.add_bool_and([~taken[j] for j in zeros]).only_enforce_if(~wrong)
            else:
                model.add_bool_or([wrong, *(taken[j] for j in zeros)])
    model.minimize(sum(costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


SOLVERS = {"auto": auto, "RC2": rc2, "CP-SAT": cp_sat}


def _repeat(solver, arrays, pipe):
    pipe.send("ready")
    total = 0
    for _ in range(5):
        start = perf_counter()
        optimum = solver(*arrays)
        seconds = perf_counter() - start
        pipe.send(Timing(seconds, optimum))
        if (total := total + seconds) > 1:
            break
    pipe.send(None)


def timed(name, limit, X, y, weights=None):
    """Time one solver on one instance."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=_repeat, args=(SOLVERS[name], (X, y, weights), theirs))
    process.start()
    theirs.close()
    ours.recv()
    runs = []
    while ours.poll(limit) and (run := ours.recv()):
        runs.append(run)
    process.kill()
    process.join()
    if not runs:
        return Timing(limit, None)
    return Timing(median(run.seconds for run in runs), runs[0].optimum)


def cell(timing):
    """A timing for a table, in milliseconds."""
    if timing.optimum is None:
        return "time-out"
    milliseconds = 1000 * timing.seconds
    return f"{milliseconds:.2f}" if milliseconds < 10 else f"{milliseconds:,.0f}"
