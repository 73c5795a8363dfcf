"""The outcome of asking whether a formula suffices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from bounds.prover.judgement import Verdict

Accuracy: TypeAlias = Literal["exact", "rounded down", "lower bound"]
Kind: TypeAlias = Literal["pair", "crowd", "bits", "subsets"]


@dataclass(frozen=True)
class Counterexample:
    """A learning problem on which m examples fail with a probability above delta.

    Of its N rules, `rivals` are at distance eps from the target. Any others differ from the target
    only on points that are never drawn. The true probability is never below `failure`, and
    `accuracy` says how near it is. A formula in d has a class of VC dimension at most `d`, whose
    rules are not counted if its `kind` is `subsets`. `names` has the values of the user's own.
    """

    eps: Fraction
    delta: Fraction
    eta: Fraction
    N: int | None
    m: int
    rivals: int | None
    failure: Fraction
    accuracy: Accuracy
    kind: Kind = "pair"
    d: int | None = None
    names: Mapping[str, Fraction] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Sufficiency:
    """The verdict on a formula over a range, and its grounds.

    `bound` is the proved size that a `proved` formula is at least. `point` is where an `undefined`
    one has no value, or a point of the `open_region` of an `undecided` one.
    """

    formula: str
    range: str
    verdict: Verdict
    reason: str
    witness: Counterexample | None = None
    bound: str | None = None
    rests_on: tuple[str, ...] = ()
    point: Mapping[str, str] | None = None
    open_region: str | None = None
