"""The probability facts that the shipped proofs take on trust. There are no others.

Each function takes the description of an event, as formulas, and gives the bound on its
probability and the side conditions under which the bound holds. `draws` is an integer variable.
"""

from dataclasses import dataclass

TITLES = {
    "independence": "independence of the examples",
    "hoeffding": "Hoeffding's inequality",
    "chernoff": "Chernoff's inequality",
    "union": "the union bound",
}


@dataclass(frozen=True)
class Event:
    """By the fact `name`, the event has probability at most `bound` wherever `conditions` hold."""

    name: str
    bound: str
    conditions: str


def all_miss(draws: str, mass: str) -> Event:
    """Independent draws all miss a set of at least this mass."""
    return Event("independence", f"(1 - {_whole(mass)})^{draws}", f"{draws} >= 0, 0 <= {mass} <= 1")


def rate_at_least(draws: str, chance: str, cut: str, margin: str) -> Event:
    """Of independent trials, a share of `cut` or more succeed, a margin above their chance."""
    return _deviation(draws, chance, f"{_whole(cut)} - {_whole(chance)}", margin)


def rate_at_most(draws: str, chance: str, cut: str, margin: str) -> Event:
    """Of independent trials, a share of `cut` or less succeed, a margin below their chance."""
    return _deviation(draws, chance, f"{_whole(chance)} - {_whole(cut)}", margin)


def _deviation(draws: str, chance: str, distance: str, margin: str) -> Event:
    return Event(
        "hoeffding",
        f"exp(-2*{draws}*{_whole(margin)}^2)",
        f"{draws} >= 1, 0 <= {chance} <= 1, {distance} >= {margin} >= 0",
    )


def walk_not_below_zero(draws: str, up: str, down: str, rate: str) -> Event:
    """Independent steps, +1 and -1 with these chances and else 0, add up to at least 0.

    `rate` is at least the minimum of a step's moment generating function.
    """
    least = f"1 - {_whole(up)} - {_whole(down)} + 2*sqrt({_whole(up)}*{_whole(down)})"
    return Event(
        "chernoff",
        f"{_whole(rate)}^{draws}",
        f"{draws} >= 0, 0 <= {up} <= {down}, {up} + {down} <= 1, {least} <= {rate}",
    )


def any_of(*, once: str | None = None, weight: str, each: str) -> Event:
    """Some event of a family happens, or else the one whose probability is `once`.

    The family's probabilities are at most multiples of `each`, which add up to at most `weight`.
    """
    return Event(
        "union", f"{_whole(weight)}*{each}" + (f" + {once}" if once else ""), f"{weight} >= 0"
    )


def _whole(formula: str) -> str:
    return formula if formula.isidentifier() else f"({formula})"
