"""All the dimensions of a class, as far as time allows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from verify.errors import RequestError
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.classes.sphere import Sphere
from verify.experiments.dimensions.budget import Budget, OverBudget
from verify.experiments.dimensions.query_trees import OptimalTree, least_mean, least_worst_case
from verify.experiments.dimensions.shattering import Shattered, largest_shattered_set
from verify.experiments.dimensions.teaching import (
    Hardest,
    extended_teaching_dimension,
    teaching_dimension,
)
from verify.experiments.task import ConceptClass

MAX_RULES = 5000
MAX_POINTS = 4096

Found = TypeVar("Found")


@dataclass(frozen=True)
class Dimensions:
    """What it takes to teach or to learn a rule of a class. None was not found in time."""

    name: str
    rules: FiniteClass
    shattered: Shattered | None
    teaching: Hardest | None
    extended: Hardest | None
    worst_case: OptimalTree | None
    mean: OptimalTree | None


def measure(name: str, space: ConceptClass, seconds: float) -> Dimensions:
    """Give each of the five searches so many seconds. Ctrl-C gives up those that remain."""
    if isinstance(space, Sphere):
        raise RequestError(
            "no finite set of points singles out a separator on the sphere; "
            "a finite class would work, such as thresholds:16 or a table of rules"
        )
    rules = space if isinstance(space, FiniteClass) else space.listed()
    if len(rules) > MAX_RULES or rules.points > MAX_POINTS:
        raise RequestError(
            f"{name} has {len(rules):,} rules on {rules.points:,} points; "
            f"at most {MAX_RULES:,} rules on {MAX_POINTS:,} points would work"
        )
    interrupted = False

    def attempt(search: Callable[[FiniteClass, Budget], Found]) -> Found | None:
        nonlocal interrupted
        try:
            return None if interrupted else search(rules, Budget.of_seconds(seconds))
        except OverBudget:
            return None
        except KeyboardInterrupt:
            interrupted = True
            return None

    return Dimensions(
        name,
        rules,
        attempt(largest_shattered_set),
        attempt(teaching_dimension),
        attempt(extended_teaching_dimension),
        attempt(least_worst_case),
        attempt(least_mean),
    )
