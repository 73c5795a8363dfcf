"""What a learner is told, and what is said of a learner."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

from bounds.sizes.catalogue.bound import Bound
from verify.errors import RequestError
from verify.experiments.classes.boolean import Cnf, Monomials
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.geometric import Line
from verify.experiments.classes.sphere import Sphere

ConceptClass: TypeAlias = FiniteClass | Line | Monomials | Cnf | Sphere
Rules = TypeVar("Rules", bound=ConceptClass, covariant=True)

catalogue_size = lru_cache(maxsize=1024)(Bound.size)
"""`Bound.size`, remembered, since every trial asks for the same sizes."""


class OutOfRange(RequestError):
    """The task lies outside the range in which the algorithm is defined."""


class WrongClass(RequestError):
    """The algorithm is not defined on this kind of class."""


class Noise(StrEnum):
    """How labels come to differ from the target's."""

    FLIP = "flip"
    PERSISTENT = "persistent"
    ADVERSARIAL = "adversarial"


RANDOM_NOISE = (Noise.FLIP, Noise.PERSISTENT)


class Failure(StrEnum):
    """The event that a guarantee bounds by delta."""

    DISTANCE = "the output is at distance >= eps from the target"
    EXCESS = "the output's error exceeds the best rule's by more than eps"
    MISLABEL = "any point is labelled wrongly"
    SPREAD = "it stops while the mean distance between two posterior draws exceeds eps"


@dataclass(frozen=True)
class Task(Generic[Rules]):
    """The class, the error eps, the confidence delta and a bound eta on the noise. No target."""

    rules: Rules
    eps: Fraction
    delta: Fraction
    eta: Fraction = Fraction(0)
    samples: int | None = None

    def sample_size(self, bound: Bound, **parameters: int | Fraction) -> int:
        """`samples` if it is set, else the bound at this task's eps, delta and eta."""
        if self.samples is not None:
            return self.samples
        usual = {"eps": self.eps, "delta": self.delta, "eta": self.eta}
        return catalogue_size(bound, **usual | parameters)


@dataclass(frozen=True)
class Learner:
    """An algorithm, its guarantee, and what it can run on.

    `learn(oracle, task)` returns every rule that the algorithm might output. A class that is not
    among `classes` is listed as a finite one, if that is. `noises` are those under which the
    guarantee holds, and it also runs under those in `tolerates`. A `passive` learner draws only
    examples, so that a stack of trials can run through it at once.

    `seconds(task)` is a rough figure for one trial, which sizes the batches and the default
    number of trials. It raises `RequestError` for a task that the learner cannot take.
    """

    name: str
    learn: Callable[[Any, Task[Any]], Any]
    failure: Failure
    seconds: Callable[[Task[Any]], float]
    classes: tuple[type, ...] = (FiniteClass,)
    noises: tuple[Noise, ...] = ()
    tolerates: tuple[Noise, ...] = ()
    passive: bool = False
