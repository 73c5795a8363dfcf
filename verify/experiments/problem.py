"""One learning problem, written out in full."""

from dataclasses import dataclass

import numpy as np

from bounds.sizes.catalogue.parameters import Quantity, exact
from verify.errors import RequestError
from verify.experiments.classes.finite import FiniteClass, Table
from verify.experiments.task import Noise, Task
from verify.experiments.trials import check_ranges


@dataclass(frozen=True)
class Problem:
    """Distinct 0/1 `rules`, whole `weights` in proportion to the points' probabilities, the
    number of the `target` rule, and the parameters. Without a target, each trial draws one.
    """

    rules: tuple[tuple[int, ...], ...]
    weights: tuple[int, ...]
    target: int | None
    eps: Quantity
    delta: Quantity
    eta: Quantity = 0
    noise: str = "flip"

    def __post_init__(self) -> None:
        # Lists and arrays become tuples, so that a problem can be hashed.
        object.__setattr__(self, "rules", tuple(map(tuple, self.rules)))
        object.__setattr__(self, "weights", tuple(self.weights))
        if any(weight < 0 or weight % 1 for weight in self.weights) or not any(self.weights):
            raise RequestError(f"weights is {self.weights}; expected whole numbers, not all 0")
        if not self.rules or len(set(self.rules)) < len(self.rules):
            raise RequestError("rules is empty or has a repeat; expected distinct rules")
        for rule in self.rules:
            if len(rule) != len(self.weights) or not set(rule) <= {0, 1}:
                raise RequestError(f"a rule is {rule}; expected a 0 or 1 for each of the weights")
        if self.target is not None and self.target not in range(len(self.rules)):
            raise RequestError(f"target is {self.target!r}; expected a rule's number, or None")
        if self.noise not in tuple(Noise):
            raise RequestError(f"noise is {self.noise!r}; expected one of {', '.join(Noise)}")
        check_ranges(self.task())

    def task(self) -> Task[FiniteClass]:
        """What a learner is told."""
        table = Table(np.array(self.rules, bool), self.weights)
        return Task(
            table, exact("eps", self.eps), exact("delta", self.delta), exact("eta", self.eta)
        )
