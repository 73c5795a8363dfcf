"""The sample of format 2. It is stored by columns, which are quick to write and to read."""

import json
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Self

from reductions.bitsets import to_flags
from reductions.certificates.contents import (
    SAMPLE,
    StoredSample,
    all_of,
    chains_of,
    parse_object,
    require,
)
from reductions.tables.table import Table

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FLAGS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True)
class StoredColumns:
    """Each chain is its length and each row's rank: how many of its conditions the row satisfies.

    Variables are numbered from 1 through the chains. `names` has those of the rule, and the first
    of each chain. Naming every threshold would take longer than most searches.
    """

    labels: bytes
    weights: list[int]
    chains: list[tuple[int, Sequence[int]]]
    names: dict[int, str]

    @classmethod
    def of(cls, table: Table, variables: Sequence[int]) -> Self:
        """The sample of a table, with names for these variables too."""
        sample = table.sample
        chains = [_packed(length, ranks) for length, ranks in chains_of(sample)]
        starts = list(accumulate((length for length, _ in chains), initial=1))[:-1]
        named = sorted({*starts, *variables})
        names = dict(zip(named, table.names(variable - 1 for variable in named), strict=True))
        weights = list(sample.weights or [1] * sample.rows)
        return cls(to_flags(sample.labels, sample.rows), weights, chains, names)

    @classmethod
    def of_rows(cls, sample: StoredSample) -> Self:
        """A sample of format 1."""
        chains = [
            _packed(len(names), [row.ranks[index] for row in sample.rows])
            for index, names in enumerate(sample.chains)
        ]
        labels = bytes(row.label for row in sample.rows)
        return cls(labels, [row.weight for row in sample.rows], chains, sample.names)

    @classmethod
    def parse(cls, text: str) -> Self:
        """From the text of its file."""
        stored = parse_object(
            text, SAMPLE, names=list, labels=str, weights=list | None, chains=list
        )
        rows, weights = len(stored["labels"]), stored["weights"]
        labels = _flags(stored["labels"], rows)
        require(
            weights is None or _are_numbers(weights, rows, 1 << 256),
            f"{SAMPLE}: the weights are not a whole number for each row",
        )
        chains = [_chain(chain, rows) for chain in stored["chains"]]
        variables = sum(length for length, _ in chains)
        require(
            all(_is_pair(pair, str) and pair[0] <= variables for pair in stored["names"]),
            f"{SAMPLE}: the names are not pairs of a variable and its name",
        )
        return cls(labels, weights or [1] * rows, chains, dict(stored["names"]))

    def text(self) -> str:
        """JSON with one name or chain a line."""
        names = ",\n".join(map(_compact, self.names.items()))
        chains = ",\n".join(
            _compact(_digits(ranks) if length == 1 else [length, list(ranks)])
            for length, ranks in self.chains
        )
        weights = None if set(self.weights) == {1} else self.weights
        return (
            f'{{"names": [\n{names}\n],\n"labels": "{_digits(self.labels)}",\n'
            f'"weights": {_compact(weights)},\n"chains": [\n{chains}\n]}}\n'
        )


def _packed(length: int, ranks: Sequence[int]) -> tuple[int, Sequence[int]]:
    if length > 1:
        return length, array("I", ranks)
    return length, ranks if isinstance(ranks, bytes) else bytes(iter(ranks))


def _chain(stored: Any, rows: int) -> tuple[int, Sequence[int]]:
    if isinstance(stored, str):
        return 1, _flags(stored, rows)
    require(
        _is_pair(stored, list) and stored[0] < 1 << 31 and _are_numbers(stored[1], rows, stored[0]),
        f"{SAMPLE}: a chain is not a length, with a rank up to that for each row",
    )
    return _packed(*stored)


def _is_pair(stored: Any, kind: type) -> bool:
    """Whether it is a number above 0, and a value of this kind."""
    return isinstance(stored, list) and list(map(type, stored)) == [int, kind] and stored[0] > 0


def _are_numbers(values: list[Any], rows: int, largest: int) -> bool:
    whole = len(values) == rows and all_of(values, int)
    return whole and min(values, default=0) >= 0 and max(values, default=0) <= largest


def _flags(digits: str, rows: int) -> bytes:
    raw = digits.encode("ascii", errors="replace")
    require(
        len(raw) == rows and not raw.translate(None, b"01"),
        f"{SAMPLE}: a column is not a 0 or a 1 for each row",
    )
    return raw.translate(_FLAGS)


def _digits(flags: Sequence[int]) -> str:
    return bytes(flags).translate(_DIGITS).decode()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
