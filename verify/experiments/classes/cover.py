"""A few rules of a finite class that come near to all the others."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from verify.errors import RequestError
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import MAX_CELLS, FiniteClass
from verify.experiments.classes.sphere import SphereCover

MAX_SECONDS = 3


@lru_cache(maxsize=4)
def cover(rules: FiniteClass, radius: Fraction) -> tuple[Ints, Flags]:
    """The numbers and rows of some rules, such that every rule is within `radius` of one."""
    reach = math.floor(radius * rules.total)
    if isinstance(rules, SphereCover) or reach < rules.weights.min():
        members = np.arange(len(rules))
    else:
        members = _greedy_cover(rules, reach)
    if len(members) * rules.points > MAX_CELLS:
        raise _too_large()
    return members, rules.row(members)


def _greedy_cover(rules: FiniteClass, reach: int) -> Ints:
    members: list[int] = []
    uncovered = np.ones(len(rules), bool)
    while uncovered.any():
        if len(members) * rules.pass_seconds > MAX_SECONDS:
            raise _too_large()
        members.append(int(uncovered.argmax()))
        uncovered &= rules.differences(rules.row(members[-1]), rules.weights) > reach
    return np.array(members)


def _too_large() -> RequestError:
    return RequestError(
        "an eps/2-cover of this class is too large; a smaller class or a larger eps would work"
    )
