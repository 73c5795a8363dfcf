"""The VC dimension: the size of a largest set of points on which every labelling is a rule's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verify.experiments.arrays import Ints
from verify.experiments.classes.finite import FiniteClass, first_occurrences
from verify.experiments.dimensions.budget import UNLIMITED, Budget, OverBudget


@dataclass(frozen=True)
class Shattered:
    """A shattered set, which is a `largest` one unless the search was stopped."""

    points: tuple[int, ...]
    largest: bool


def largest_shattered_set(rules: FiniteClass, budget: Budget = UNLIMITED) -> Shattered:
    """Branch and bound. A shattered set of k points parts the rules into 2^k cells.

    To grow by j more points, each cell needs 2^j rules. The most even splits are tried first.
    """
    columns = rules.row(np.arange(len(rules))).T
    # A set is shattered whichever way a point's labels are read, so one of each pair will do.
    columns = columns ^ columns[:, :1]
    positive = _packed(columns)
    best: tuple[int, ...] = ()

    def extend(chosen: tuple[int, ...], cells: NDArray[np.uint64], candidates: Ints) -> None:
        nonlocal best
        budget.check()
        best = max(best, chosen, key=len)
        sizes = np.bitwise_count(cells).sum(axis=-1, dtype=np.int64)
        inside = np.bitwise_count(positive[candidates, None] & cells).sum(axis=-1, dtype=np.int64)
        least = np.minimum(inside, sizes - inside).min(axis=-1)
        order = np.argsort(-least, kind="stable")
        order = order[least[order] >= 2 ** (len(best) - len(chosen))]
        for place, at in enumerate(order):
            further = len(best) - len(chosen)
            if least[at] < 2**further or len(order) - place <= further:
                return
            point = int(candidates[at])
            halves = np.concatenate([cells & positive[point], cells & ~positive[point]])
            extend((*chosen, point), halves, candidates[order[place + 1 :]])

    try:
        extend((), _packed(np.ones((1, len(rules)), bool)), first_occurrences(columns))
    except OverBudget:
        return Shattered(tuple(sorted(best)), largest=False)
    return Shattered(tuple(sorted(best)), largest=True)


def _packed(rows: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, axis=1)).view(np.uint64)
