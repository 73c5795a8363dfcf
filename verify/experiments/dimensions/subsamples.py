"""Smallest specifying sets for thousands of small subsamples at once, as TDA needs them.

A set of positions within a subsample is an integer with a bit for each. One call of a SAT solver
takes longer than this search does for a hundred subsamples.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import row_keys

Positions: TypeAlias = NDArray[Any]

CELLS_AT_A_TIME = 2**17
MAX_SEARCH_CELLS = 2**24

_OUT = np.iinfo(np.int16).max


@dataclass(frozen=True)
class Specified:
    """By subsample, where each rule `departs` from the majority vote, and a `smallest` set."""

    departs: Positions
    smallest: Positions
    bits: Positions

    def flags(self, sets: Positions) -> Flags:
        """Each set as a row of flags."""
        members: Flags = sets[:, None] & self.bits != 0
        return members

    def sets(self, flags: Flags) -> Positions:
        """Each row of flags as a set."""
        packed: Positions = np.bitwise_or.reduce(flags * self.bits, axis=1)
        return packed


class Majority:
    """The majority vote of some rules, which are given as rows."""

    def __init__(self, rows: Flags) -> None:
        self.vote: Flags = 2 * rows.sum(axis=0) > len(rows)
        self._departs = np.ascontiguousarray((rows != self.vote).T)
        self.disputed: Flags = np.asarray(self._departs.any(axis=1))
        self.runs_at_a_time = max(CELLS_AT_A_TIME // len(rows), 1)
        # Points that the rules cannot tell apart are of one kind, and a set needs only one.
        self._kind = np.unique(row_keys(self._departs), return_inverse=True)[1]

    def specify(self, subsamples: Ints) -> Specified:
        """Specify the vote on each row of points."""
        runs, n = subsamples.shape
        bits = np.array([1 << position for position in range(n)], np.min_scalar_type(2**n - 1))
        departs = np.zeros((runs, self._departs.shape[1]), bits.dtype)
        repeats = np.zeros(runs, bits.dtype)
        kinds = self._kind[subsamples]
        for position in range(n):
            bit = bits[position : position + 1]
            departs |= self._departs[subsamples[:, position]] * bit
            repeats |= (kinds[:, :position] == kinds[:, position, None]).any(axis=1) * bit
        return Specified(departs, _breadth_first(departs & ~repeats[:, None], bits), bits)


def _breadth_first(departs: Positions, bits: Positions) -> Positions:
    """Grow the sets by a position at a time, which must rule out one of two rules that stand.

    Each branch bans the positions that its elder siblings took, so no set comes up twice.
    """
    sizes = np.bitwise_count(departs).astype(np.int16)
    run = np.arange(len(departs))
    smallest, chosen, banned = np.zeros((3, len(run)), bits.dtype)
    while len(run):
        if len(run) * departs.shape[1] > MAX_SEARCH_CELLS:
            return _in_halves(departs, bits)
        rules, states = departs[run], np.arange(len(run))
        standing = np.where(rules & chosen[:, None] == 0, sizes[run], _OUT)
        first = rules[states, standing.argmin(axis=1)]
        standing[rules == first[:, None]] = _OUT
        runner_up = standing.argmin(axis=1)
        settled = np.flatnonzero(standing[states, runner_up] == _OUT)
        finished, earliest = np.unique(run[settled], return_index=True)
        smallest[finished] = chosen[settled[earliest]]
        options = (first | rules[states, runner_up]) & ~banned
        options[np.isin(run, finished)] = 0
        parent, position = np.nonzero(options[:, None] & bits)
        banned = banned[parent] | options[parent] & (bits[position] - 1)
        run, chosen = run[parent], chosen[parent] | bits[position]
    return np.asarray(smallest)


def _in_halves(departs: Positions, bits: Positions) -> Positions:
    """Search fewer subsamples at a time, unless they are few already."""
    if len(departs) == 1 or departs.size <= CELLS_AT_A_TIME // 8:
        raise RequestError(
            f"smallest specifying sets among {len(bits)} points are too hard to find for this "
            "class; a larger eps, which makes TDA's subsamples smaller, would work"
        )
    return np.concatenate([_breadth_first(half, bits) for half in np.array_split(departs, 2)])
