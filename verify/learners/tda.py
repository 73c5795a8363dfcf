"""Hanneke's TDA: ReduceAndLabel on an eps/2-cover, under persistent noise.

V is the version space, U a block of the pool, and e a bound on the best rule's error. A run picks
n points of U, so few that noise seldom touches them, and asks for the labels of a smallest set
that specifies V's majority vote there. The constants of Reduce and Label are a reconstruction.
"""

import math
from fractions import Fraction

import numpy as np

from bounds.sizes.catalogue.entries import TDA_LABEL_SIZE, TDA_POOL
from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.cover import cover
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.subsamples import Majority, Positions, Specified
from verify.experiments.oracles import Oracle, Pool
from verify.experiments.task import Failure, Learner, Noise, OutOfRange, Task, catalogue_size

MAX_SUBSAMPLE = 256


def learn(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
    """The rules of the cover that ReduceAndLabel may return."""
    members, rows = cover(task.rules, task.eps / 2)
    best = reduce_and_label(oracle, rows, task.eps / 2, task.delta, task.eta + task.eps / 2)
    output = np.zeros(len(task.rules), bool)
    output[members[best]] = True
    return output


def reduce_and_label(
    oracle: Oracle, rows: Flags, eps: Fraction, delta: Fraction, eta: Fraction
) -> Ints:
    """Reduce V while that removes a quarter of it, then choose by a sample that Label labels."""
    N, e = len(rows), eta + eps / 2
    V = np.arange(N)
    if N == 1:
        return V
    parameters: dict[str, Fraction | int] = {"eps": eps, "delta": delta, "eta": eta, "N": N}
    u = math.floor(catalogue_size(TDA_POOL, **parameters) / (5 * math.log(N)))
    while True:
        before, V = V, V[reduce(oracle, rows[V], u, float(delta) / (48 * math.log(N)), e)]
        if len(V) <= 1:
            return V if len(V) else np.arange(N)
        if len(V) > 3 / 4 * len(before):
            break
    U = oracle.pool(catalogue_size(TDA_LABEL_SIZE, **parameters))
    labels = label(oracle, rows[before], U, float(delta) / 12, e)
    net_negatives = np.bincount(U.points, 1 - 2 * labels, rows.shape[1])
    errors = rows[V] @ net_negatives
    return V[np.flatnonzero(errors == errors.min())]


def reduce(oracle: Oracle, rows: Flags, u: int, delta: float, e: Fraction) -> Flags:
    """Keep the rules that at most 27 in 320 of r runs contradict, on a block of u points."""
    n, r = _n(e), math.ceil(397 * math.log(2 / delta))
    looked_at, picks = np.unique(oracle.coins.integers(u, size=(r, n)), return_inverse=True)
    U, V = oracle.pool(u, len(looked_at)), Majority(rows)
    contradicted = np.zeros(len(rows), np.int64)
    for start in range(0, r, V.runs_at_a_time):
        runs, dissent = _query(V, U, picks[start : start + V.runs_at_a_time])
        contradicted += (runs.departs & runs.smallest[:, None] != dissent[:, None]).sum(axis=0)
    return 320 * contradicted <= 27 * r


def label(oracle: Oracle, rows: Flags, U: Pool, delta: float, e: Fraction) -> Flags:
    """Label all of U: by the oracle where a run asked, and elsewhere by the runs' majority.

    A run changes nothing unless it holds a disputed point that has not been asked about, so of
    the millions of runs only those are drawn.
    """
    n, V, size = _n(e), Majority(rows), len(U.points)
    remaining = math.ceil(167 * size / n * math.log(3 * size / delta))
    against_vote = np.zeros(size, np.int64)
    while remaining and (unsettled := V.disputed[U.points] & ~U.asked).any():
        worth = max(int(unsettled.sum()), 1024)
        count = min(remaining, math.ceil(worth * size / (n * unsettled.sum())))
        picks = runs_that_touch(unsettled, count, n, oracle.coins)
        remaining -= count
        for start in range(0, len(picks), V.runs_at_a_time):
            some = picks[start : start + V.runs_at_a_time]
            runs, dissent = _query(V, U, some)
            standing = runs.departs & runs.smallest[:, None] == 0
            sound = (dissent == 0) & standing.any(axis=1)
            survivor = runs.departs[np.arange(len(some)), standing.argmax(axis=1)]
            np.add.at(against_vote, some[sound], 2 * runs.flags(survivor[sound]) - 1)
    labels: Flags = V.vote[U.points] ^ (against_vote > 0)
    labels[U.asked] = U.labels(np.flatnonzero(U.asked))
    return labels


def _n(e: Fraction) -> int:
    return math.floor(1 / (16 * e))


def _query(V: Majority, U: Pool, picks: Ints) -> tuple[Specified, Positions]:
    """Ask about each run's specifying set. Also gives where the oracle dissents from the vote."""
    points = U.points[picks]
    runs = V.specify(points)
    asked = runs.flags(runs.smallest)
    dissent = np.zeros_like(asked)
    dissent[asked] = U.labels(picks[asked]) != V.vote[points[asked]]
    return runs, runs.sets(dissent)


def runs_that_touch(wanted: Flags, count: int, n: int, coins: np.random.Generator) -> Ints:
    """Of `count` uniform runs of n positions, those that hold a wanted one."""
    hits = coins.choice(count * n, coins.binomial(count * n, wanted.mean()), replace=False)
    runs, run_of_hit = np.unique(hits // n, return_inverse=True)
    is_hit = np.zeros((len(runs), n), bool)
    is_hit[run_of_hit, hits % n] = True
    picks = np.empty(is_hit.shape, np.int64)
    picks[is_hit] = coins.choice(np.flatnonzero(wanted), len(hits))
    picks[~is_hit] = coins.choice(np.flatnonzero(~wanted), picks.size - len(hits))
    return picks


def _seconds(task: Task[FiniteClass]) -> float:
    e = task.eta + 3 * task.eps / 4
    if e >= Fraction(1, 32):
        raise OutOfRange(
            f"tda needs eta + 3 eps/4 < 1/32 for a subsample to be free of noise, and here it is "
            f"{float(e):g}; eps = 0.02 with eta <= 0.01 would work, as would a2"
        )
    if _n(e) > MAX_SUBSAMPLE:
        raise RequestError(
            f"tda takes subsamples of at most {MAX_SUBSAMPLE} points; "
            f"eta + 3 eps/4 >= 1/{16 * MAX_SUBSAMPLE} would work"
        )
    N = len(cover(task.rules, task.eps / 2)[0])
    eta = task.eta + task.eps / 2
    size = TDA_LABEL_SIZE.size(eps=task.eps / 2, delta=task.delta, eta=eta, N=N)
    python_integers = 5 if _n(e) > 64 else 1
    runs = 397 * math.log(400 / task.delta)
    return 0.01 + 1e-6 * size + 3e-9 * runs * (N + 100) * (_n(e) + 6) * python_integers


LEARNER = Learner(
    "tda",
    learn,
    Failure.EXCESS,
    _seconds,
    noises=(Noise.PERSISTENT, Noise.FLIP, Noise.ADVERSARIAL),
)
