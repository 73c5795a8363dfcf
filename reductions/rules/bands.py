"""A sample's variables as plain columns, with a chain's thresholds merged into bands.

A band accepts the positives that its loosest threshold does, and only the negatives that its
tightest does. So it is at least as good as each of them, and the best rule over bands is a lower
bound for the best over thresholds. With one threshold to a band, the two are equal.
"""

from itertools import compress, pairwise

from reductions.bitsets import to_flags
from reductions.columns import Chain
from reductions.rules.terms import plain_variables
from reductions.sample import Sample


class Bands:
    """`variables` counts those that a best rule may need, and `most` those of the longest chain."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        positives = to_flags(sample.labels, sample.rows)
        negatives = to_flags(sample.labels ^ sample.accepted(()), sample.rows)
        self._runs = [[variable] for variable in plain_variables(sample)]
        for start, chain in sample.chains.items():
            self._runs.append([start + k for k in _useful_levels(chain, positives, negatives)])
        self.most = max(map(len, self._runs), default=0)

    def count(self, bands: int) -> int:
        """How many columns there are with at most this many bands to a chain."""
        return sum(min(len(run), bands) for run in self._runs)

    def columns(self, bands: int) -> dict[int, int]:
        """The rows that each band accepts, under its loosest variable."""
        sample = self._sample
        found = {}
        for run in filter(None, self._runs):
            parts = min(len(run), bands)
            for first, end in pairwise(len(run) * part // parts for part in range(parts + 1)):
                rows = sample.column(run[first])
                if end > first + 1:
                    rows = rows & sample.labels | sample.column(run[end - 1])
                found[run[first]] = rows
        return found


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
