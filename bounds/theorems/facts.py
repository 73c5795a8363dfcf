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
    """Independent draws all miss a set of this mass."""
    return Event("independence", f"(1 - ({mass}))^{draws}", f"{draws} >= 0, 0 <= {mass} <= 1")


def rate_at_least(draws: str, chance: str, cut: str) -> Event:
    """Of independent trials with this chance, a share of at least `cut` succeed."""
    return _deviation(draws, chance, low=chance, high=cut)


def rate_at_most(draws: str, chance: str, cut: str) -> Event:
    """Of independent trials with this chance, a share of at most `cut` succeed."""
    return _deviation(draws, chance, low=cut, high=chance)


def _deviation(draws: str, chance: str, low: str, high: str) -> Event:
    return Event(
        "hoeffding",
        f"exp(-2*{draws}*(({high}) - ({low}))^2)",
        f"{draws} >= 1, 0 <= {chance} <= 1, {low} <= {high}",
    )


def walk_not_below_zero(draws: str, up: str, down: str) -> Event:
    """Independent steps, +1 and -1 with these chances and else 0, add up to at least 0."""
    return Event(
        "chernoff",
        f"(1 - ({up}) - ({down}) + 2*sqrt(({up})*({down})))^{draws}",
        f"{draws} >= 0, 0 <= {up} <= {down}, {up} + {down} <= 1",
    )


def any_of(*, once: str | None = None, weight: str, each: str) -> Event:
    """Some event of a family happens, or else the one whose probability is `once`.

    The family's probabilities are at most multiples of `each`, which add up to at most `weight`.
    """
    return Event("union", f"({weight})*{each}" + (f" + {once}" if once else ""), f"{weight} >= 0")
