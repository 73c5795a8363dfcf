"""Parting a table's rows for cross-validation."""

from collections.abc import Iterator, Sequence
from random import Random

from reductions.bitsets import to_flags
from reductions.tables.dataset import Dataset


def splits(
    data: Dataset, folds: int, seed: int, copies: Sequence[int] | None = None
) -> Iterator[tuple[Dataset, Dataset]]:
    """For each fold, the other rows and its own. The rows of each class are dealt out at random.

    A row stays whole, unless `copies` says for how many rows of equal weight each one stands.
    """
    truth = data.truth
    order = list(range(truth.rows))
    Random(seed).shuffle(order)
    order.sort(key=to_flags(truth.labels, truth.rows).__getitem__)
    counts = copies or [1] * truth.rows
    starts = [0] * truth.rows
    dealt = 0
    for row in order:
        starts[row], dealt = dealt, dealt + counts[row]
    for fold in range(min(folds, dealt)):
        own = [
            (start + count - 1 - fold) // folds - (start - 1 - fold) // folds
            for start, count in zip(starts, counts, strict=True)
        ]
        others = [count - its for count, its in zip(counts, own, strict=True)]
        yield _part(data, others, copies), _part(data, own, copies)


def at_most(
    data: Dataset, rows: int, seed: int, copies: Sequence[int] | None
) -> tuple[Dataset, Sequence[int] | None]:
    """A random part of a table that has more rows than this, with their copies."""
    if data.truth.rows <= rows:
        return data, copies
    chosen = sorted(Random(seed).sample(range(data.truth.rows), rows))
    flags = bytearray(data.truth.rows)
    for row in chosen:
        flags[row] = 1
    return data.part(bytes(flags)), copies and [copies[row] for row in chosen]


def _part(data: Dataset, counts: list[int], copies: Sequence[int] | None) -> Dataset:
    weights = None
    if copies and data.truth.weights:
        weights = [
            w * n // all_ for w, n, all_ in zip(data.truth.weights, counts, copies, strict=True)
        ]
    return data.part(bytes(map(bool, counts)), weights)
