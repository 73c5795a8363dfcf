"""What the files of a certificate hold, and the checks that reading them makes.

Both formats have a manifest and a rule. The sample here is format 1's.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import accumulate
from typing import Any, NamedTuple, Self

from reductions.bitsets import to_flags
from reductions.sample import Sample
from reductions.tables.options import Options
from reductions.tables.roles import MAX_WEIGHT
from reductions.tables.table import Table

DRAT_FORMAT = 1
TREE_FORMAT = 2

SAMPLE = "sample.json"
RULE = "rule.json"
FORMULA = "better.cnf"
PROOF = "proof.drat"
TREE = "proof.tree"
MANIFEST = "manifest.json"
FILES = (SAMPLE, RULE, FORMULA, PROOF, MANIFEST)
TREE_FILES = (SAMPLE, RULE, TREE, MANIFEST)

# Format 1 has limits on its sample, and format 2 on each file.
MAX_ROWS = 20_000
MAX_CELLS = 3_000_000
MAX_BYTES = 200 << 20


class Flaw(Exception):
    """A reason not to accept a certificate."""


def require(holds: object, flaw: str) -> None:
    """Raise the flaw unless the condition holds."""
    if not holds:
        raise Flaw(flaw)


class Row(NamedTuple):
    """The row satisfies the first `ranks[c]` conditions of chain c, and not the others."""

    label: int
    weight: int
    ranks: Sequence[int]


@dataclass(frozen=True)
class StoredSample:
    """Chains of named conditions, each stricter than the one before. Most chains have just one.

    Variables are numbered from 1 through the chains in order, as they are in the formula.
    """

    chains: list[list[str]]
    rows: list[Row]

    @classmethod
    def of(cls, table: Table) -> Self:
        """The sample of a table."""
        sample, names = table.sample, table.names()
        chains, columns = [], []
        start = 0
        for length, ranks in chains_of(sample):
            chains.append(names[start : start + length])
            columns.append(ranks)
            start += length
        weights = sample.weights or [1] * sample.rows
        rows = zip(to_flags(sample.labels, sample.rows), weights, *columns, strict=True)
        return cls(chains, [Row(label, weight, ranks) for label, weight, *ranks in rows])

    @classmethod
    def parse(cls, text: str) -> Self:
        """From the text of its file."""
        stored = parse_object(text, SAMPLE, chains=list, rows=list)
        chains, rows = stored["chains"], stored["rows"]
        require(
            all(chain and all_of(chain, str) for chain in chains),
            f"{SAMPLE}: a chain is not a list of names",
        )
        require(fits(len(rows), len(chains)), f"{SAMPLE} is larger than any certificate's")
        tops = [1, MAX_WEIGHT, *map(len, chains)]
        for position, row in enumerate(rows, start=1):
            require(
                all_of(row, int)
                and len(row) == len(tops)
                and all(0 <= cell <= top for cell, top in zip(row, tops, strict=True)),
                f"{SAMPLE}: row {position} is not a label, a weight and a rank for each chain",
            )
        return cls(chains, [Row(label, weight, ranks) for label, weight, *ranks in rows])

    def text(self) -> str:
        """JSON with one chain or row a line."""
        rows = ([row.label, row.weight, *row.ranks] for row in self.rows)
        return f'{{"chains": {_one_a_line(self.chains)},\n"rows": {_one_a_line(rows)}}}\n'

    @property
    def starts(self) -> list[int]:
        """The first variable of each chain, and then the first number that is not a variable."""
        return list(accumulate(map(len, self.chains), initial=1))

    @property
    def names(self) -> dict[int, str]:
        """The name of each variable."""
        return dict(enumerate((name for chain in self.chains for name in chain), start=1))


def chains_of(sample: Sample) -> Iterator[tuple[int, Sequence[int]]]:
    """The length and the ranks of each chain. A plain variable is a chain of one."""
    start = 0
    while start < sample.variables:
        chain = sample.chains.get(start)
        yield (
            (chain.length, chain.ranks)
            if chain
            else (1, to_flags(sample.column(start), sample.rows))
        )
        start += chain.length if chain else 1


def fits(rows: int, chains: int) -> bool:
    """Whether a sample of this size can have a certificate of format 1."""
    return rows <= MAX_ROWS and rows * chains <= MAX_CELLS


def rule_text(rule: Sequence[int], names: Mapping[int, str]) -> str:
    """The rule's file: its variables, and their names for a reader."""
    return _json({"variables": list(rule), "names": [names[variable] for variable in rule]})


def parse_rule(text: str, names: Mapping[int, str]) -> list[int]:
    """The rule's variables, which must have the names that the sample gives them."""
    stored = parse_object(text, RULE, variables=list, names=list)
    rule: list[int] = stored["variables"]
    require(
        all_of(rule, int) and all(variable in names for variable in rule),
        f"{RULE} has a variable that the sample has not",
    )
    require(
        stored["names"] == [names[variable] for variable in rule],
        f"{RULE} does not name its variables as the sample does",
    )
    return rule


@dataclass(frozen=True)
class Claim:
    """The rule has `disagreements`, and at most `max_size` conditions, as have its rivals.

    Without `below`, no rival has fewer. With it, the rule has fewer than `below`, or none has.
    """

    disagreements: int
    below: int | None
    max_size: int | None

    @property
    def lower_bound(self) -> int:
        """What the proof must show that no rule gets below. A yes needs only its rule."""
        if self.below is None:
            return self.disagreements
        return 0 if self.disagreements < self.below else self.below


@dataclass(frozen=True)
class Manifest:
    """The claim, and the table and options that the sample came from.

    If the sample's weights are prices and not counts of rows, a weight of 1 costs `unit`.
    """

    format: int
    claim: Claim
    sample_sha256: str
    table_name: str
    table_sha256: str
    options: Options
    unit: Fraction | None

    @classmethod
    def parse(cls, text: str) -> Self:
        """From the text of its file."""
        stored = parse_object(text, MANIFEST, format=int, claim=dict, sample_sha256=str, table=dict)
        optional = int | None
        claim = _typed(
            stored["claim"], MANIFEST, disagreements=int, below=optional, max_size=optional
        )
        unit = _unit(stored["table"].pop("unit")) if "unit" in stored["table"] else None
        table = _typed(stored["table"], MANIFEST, name=str, sha256=str, options=dict)
        try:
            options = Options.from_stored(table["options"])
        except ValueError as error:
            raise Flaw(f"{MANIFEST}: {error}") from None
        version, hashed = stored["format"], stored["sample_sha256"]
        return cls(version, Claim(**claim), hashed, table["name"], table["sha256"], options, unit)

    def text(self) -> str:
        """The text of its file."""
        table: dict[str, object] = {"name": self.table_name, "sha256": self.table_sha256}
        if self.unit is not None:
            table["unit"] = self.unit.as_integer_ratio()
        return _json(
            {
                "format": self.format,
                "claim": asdict(self.claim),
                "sample_sha256": self.sample_sha256,
                "table": table | {"options": self.options.stored()},
            }
        )


def unit_of(table: Table) -> Fraction | None:
    """What a weight of 1 in the table's sample costs, or None if it is just a row."""
    return None if table.data.prices is None else table.unit


def _unit(stored: Any) -> Fraction:
    require(
        all_of(stored, int) and len(stored) == 2 and min(stored) > 0,
        f"{MANIFEST}: the unit is not a numerator and a denominator",
    )
    return Fraction(*stored)


def format_of(manifest: str) -> object:
    """The version that a manifest states, which says how to read the rest."""
    stored = _load(manifest, MANIFEST)
    require(isinstance(stored, dict) and "format" in stored, f"{MANIFEST} states no format")
    return stored["format"]


def digest(text: str) -> str:
    """The SHA-256 of a file's text, with line feeds for line ends."""
    return sha256(text.encode()).hexdigest()


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"


def _one_a_line(items: Iterable[object]) -> str:
    lines = (json.dumps(item, separators=(",", ":")) for item in items)
    return "[\n" + ",\n".join(lines) + "\n]"


def _load(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Flaw(f"{file} is not JSON: {error}") from None


def parse_object(text: str, file: str, /, **kinds: Any) -> dict[str, Any]:
    """A file's JSON object, which has these keys and types."""
    return _typed(_load(text, file), file, **kinds)


def _typed(stored: Any, file: str, /, **kinds: Any) -> dict[str, Any]:
    """An object with exactly these keys, so that it can state nothing that goes unchecked."""
    require(
        isinstance(stored, dict) and stored.keys() == kinds.keys(),
        f"{file}: expected an object with the keys {', '.join(kinds)}",
    )
    for key, kind in kinds.items():
        require(isinstance(stored[key], kind), f"{file}: {key} has a value of the wrong type")
    return dict(stored)


def all_of(values: object, kind: type) -> bool:
    """Whether it is a list of values of just this type."""
    return isinstance(values, list) and set(map(type, values)) <= {kind}
