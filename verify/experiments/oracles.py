"""A learner's only window on the target of a finite class. It counts the points and labels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints, Reals
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.sealing import sealed

# NumPy's binomial sampler squares a deviation in 64 bits, which overflows not far above this.
MAX_EXAMPLES = 10**17


def drawable(count: float) -> None:
    """Refuse a number of points that cannot be drawn."""
    if count > MAX_EXAMPLES:
        raise RequestError(
            f"this run needs more than {MAX_EXAMPLES:.0e} points a trial; a larger eps, less "
            "noise, a smaller class or, for a passive learner, --samples would work"
        )


class Meter:
    """The points and labels that each trial has used, and the coins that a learner may toss."""

    def __init__(self, coins: np.random.Generator) -> None:
        self.coins = coins
        self.points: int | Ints = 0
        self.labels: int | Ints = 0


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled examples, as the number of times that each point came with each label."""

    rules: FiniteClass
    positives: Ints
    negatives: Ints

    def __add__(self, other: Self) -> Self:
        positives, negatives = self.positives + other.positives, self.negatives + other.negatives
        return type(self)(self.rules, positives, negatives)

    @cached_property
    def disagreements(self) -> Ints:
        """For each rule, the number of examples that it labels otherwise."""
        missed: Ints = self.positives.sum(axis=-1, keepdims=True)
        return missed + self.rules.covered(self.negatives - self.positives)

    def fewest(self) -> Ints:
        """The least number of disagreements that any rule has."""
        return np.asarray(self.disagreements.min(axis=-1))

    def best_rules(self) -> Flags:
        """The rules with the fewest disagreements."""
        best: Flags = self.disagreements == self.fewest()[..., None]
        return best


class Oracle(Meter):
    """Draws points, and labels each one positive with its `chance`.

    With a row of chances for each trial, `examples` serves a whole stack of trials.
    """

    def __init__(
        self, rules: FiniteClass, chance: Reals, coins: np.random.Generator, *, persistent: bool
    ) -> None:
        super().__init__(coins)
        self._rules = rules
        self._chance = chance
        self._persistent = persistent
        self._answers: dict[int, bool] = {}

    def examples(self, count: int | Ints, region: Flags | None = None) -> Examples:
        """`count` labelled draws. With a `region`, draws outside it are passed over unlabelled."""
        drawable(int(np.max(count)))
        weights = self._rules.weights if region is None else self._rules.weights * region
        if region is not None and count:
            mass = weights.sum() / self._rules.total
            if not mass:
                raise RequestError("region has probability 0; expected one that can be drawn from")
            drawable(float(count / mass))
            self.points += int(self.coins.negative_binomial(count, mass))
        self.points += count
        self.labels += count
        support = slice(None) if weights.all() else np.flatnonzero(weights)
        shares = weights[support] / weights.sum()
        counts = self.coins.multinomial(count, shares, self._chance.shape[:-1] or None)
        positives, negatives = np.zeros((2, *self._chance.shape), np.int64)
        positives[..., support] = self.coins.binomial(counts, self._chance[..., support])
        negatives[..., support] = counts - positives[..., support]
        return Examples(self._rules, positives, negatives)

    def first(self, acceptance: Reals, limit: int) -> int | None:
        """Draw up to `limit` points, and stop at one with the probability `acceptance[point]`."""
        rates = np.cumsum(acceptance * self._rules.weights)
        rate = min(rates[-1] / self._rules.total, 1)
        wait = int(self.coins.geometric(rate)) if rate else limit + 1
        self.points += min(wait, limit)
        if wait > limit:
            return None
        return int(np.searchsorted(rates, self.coins.random() * rates[-1], side="right"))

    def whole_pool(self) -> None:
        """Take every point of the class, unlabelled, as the pool to ask about."""
        self.points += self._rules.points

    def label(self, point: int) -> bool:
        """The label of one point. Under persistent noise, asking again gives the same answer."""
        self.labels += 1
        if not self._persistent or point not in self._answers:
            self._answers[point] = bool(self.coins.random() < self._chance[point])
        return self._answers[point]

    def pool(self, size: int, looked_at: int | None = None) -> "Pool":
        """`size` unlabelled draws. All count, but only the `looked_at` that matter are made."""
        self.points += size
        count = size if looked_at is None else looked_at
        shares = self._rules.weights / self._rules.total
        points = self.coins.choice(self._rules.points, count, p=shares)
        return sealed(Pool(self, points, self.coins.random(count) < self._chance[points]))


class Pool:
    """Drawn `points`, each with one label for good, which counts when it is first asked for."""

    def __init__(self, meter: Meter, points: Ints, labels: Flags) -> None:
        self.points = points
        self._asked = np.zeros(len(points), bool)
        self._meter = meter
        self._labels = labels

    @property
    def asked(self) -> Flags:
        """The positions whose labels have been asked for."""
        return self._asked.copy()

    def labels(self, positions: Ints) -> Flags:
        """The labels of the points at these positions in the pool."""
        self._meter.labels += len(np.unique(positions[~self._asked[positions]]))
        self._asked[positions] = True
        return self._labels[positions]
