"""A sample's variables as plain columns, with a chain's thresholds merged into bands.

A band accepts the positives that its loosest threshold does, and only the negatives that its
tightest does. So it is at least as good as each of them, and the best rule over bands is a lower
bound for the best over thresholds. With one threshold to a band, the two are equal.
"""

from collections.abc import Iterator
from itertools import compress, count, pairwise

from reductions.bitsets import to_flags
from reductions.columns import Chain
from reductions.rules.terms import plain_variables
from reductions.sample import Sample

_PARTS = 3


class Bands:
    """The variables that a best rule may need, of which the longest chain has `most`.

    A parting into bands is the set of the variables that start one.
    """

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        positives = to_flags(sample.labels, sample.rows)
        negatives = to_flags(sample.labels ^ sample.accepted(()), sample.rows)
        self._runs = [[variable] for variable in plain_variables(sample)]
        for start, chain in sample.chains.items():
            self._runs.append([start + k for k in _useful_levels(chain, positives, negatives)])
        self.most = max(map(len, self._runs), default=0)

    def even(self, bands: int) -> set[int]:
        """A parting of each chain into at most this many bands."""
        return {start for run in self._runs for start in _parted(run, bands)}

    def finer(self, starts: set[int], variables: set[int]) -> set[int]:
        """The parting with the bands of these variables parted further."""
        used = (band for band in self._bands(starts) if band[0] in variables)
        return starts.union(*(_parted(band, _PARTS) for band in used))

    def columns(self, starts: set[int]) -> dict[int, int]:
        """The rows that each band accepts, under its loosest variable."""
        column, positives = self._sample.column, self._sample.labels
        return {
            band[0]: column(band[0]) & positives | column(band[-1]) for band in self._bands(starts)
        }

    def _bands(self, starts: set[int]) -> Iterator[list[int]]:
        for run in self._runs:
            firsts = compress(count(), map(starts.__contains__, run))
            yield from (run[first:end] for first, end in pairwise([*firsts, len(run)]))


def _parted(run: list[int], parts: int) -> list[int]:
    parts = min(len(run), parts)
    return [run[len(run) * part // parts] for part in range(parts)]


def _useful_levels(chain: Chain, positives: bytes, negatives: bytes) -> list[int]:
    """Those that have just excluded a negative, and would lose a positive to exclude another."""
    has_positive = set(compress(chain.ranks, positives))
    has_negative = set(compress(chain.ranks, negatives))
    levels: list[int] = []
    last = None
    for rank in sorted(has_positive | has_negative):
        if rank in has_positive and last is not None:
            levels.append(last)
            last = None
        if rank in has_negative:
            last = rank
    return levels
