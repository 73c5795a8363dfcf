"""Hypothesis strategies that draw learning problems, and shrink them to simple ones."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import strategies as st

from bounds.sizes.catalogue.parameters import Quantity, exact
from verify.errors import RequestError
from verify.experiments.classes.finite import MAX_CELLS, FiniteClass
from verify.experiments.classes.names import class_named
from verify.experiments.classes.sphere import Sphere
from verify.experiments.problem import Problem

__all__ = ["Problem", "problems"]

_EPS = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 10), Fraction(1, 20))
_DELTA = (Fraction(1, 10), Fraction(1, 20), Fraction(1, 4))
_ETA = (Fraction(0), Fraction(1, 10), Fraction(1, 4), Fraction(2, 5), Fraction(9, 20))


def problems(
    *,
    eps: Quantity | Iterable[Quantity] = _EPS,
    delta: Quantity | Iterable[Quantity] = _DELTA,
    eta: Quantity | Iterable[Quantity] = _ETA,
    noise: str = "flip",
    max_rules: int = 12,
    max_points: int = 8,
) -> st.SearchStrategy[Problem]:
    """A finite class, a distribution and a target, with one of the values given for each rate.

    Shrinking moves towards fewer rules and points, and the values that come first. Guarantees
    are tightest when rivals lie about eps from the target, so many problems have such rivals.
    """
    for name, most in ("max_rules", max_rules), ("max_points", max_points):
        if not isinstance(most, int) or most < 2:
            raise RequestError(f"{name} is {most!r}; expected a whole number from 2 up")
    rates = st.tuples(*map(st.sampled_from, _rates(eps, delta, eta, noise)))
    return _problems(rates, noise, max_rules, max_points)


def on_class(
    name: str,
    *,
    eps: Quantity | Iterable[Quantity] = _EPS,
    delta: Quantity | Iterable[Quantity] = _DELTA,
    eta: Quantity | Iterable[Quantity] = 0,
    noise: str = "flip",
) -> st.SearchStrategy[Problem]:
    """A target of a class that `simulate` knows, with one of the values given for each rate."""
    errors, *others = _rates(eps, delta, eta, noise)
    # Two-rules and the cover of a sphere change with eps.
    tables = {error: _written_out(name, exact("eps", error)) for error in errors}

    def at(error: Quantity) -> st.SearchStrategy[Problem]:
        rules, weights = tables[error]
        rest = st.integers(0, len(rules) - 1), st.just(error), *map(st.sampled_from, others)
        return st.builds(Problem, st.just(rules), st.just(weights), *rest, st.just(noise))

    return st.sampled_from(errors).flatmap(at)


def _written_out(name: str, eps: Fraction) -> tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]:
    rules = class_named(name, eps)
    if not isinstance(rules, FiniteClass):
        rules = rules.cover(eps) if isinstance(rules, Sphere) else rules.listed()
    if len(rules) * rules.points > MAX_CELLS:
        raise RequestError(
            f"{name} is too large to write out; expected at most {MAX_CELLS:,} rules times "
            "points, though `noisypac simulate` takes more"
        )
    rows = rules.row(np.arange(len(rules))).astype(int).tolist()
    return tuple(map(tuple, rows)), tuple(rules.weights.tolist())


def _rates(
    eps: Quantity | Iterable[Quantity],
    delta: Quantity | Iterable[Quantity],
    eta: Quantity | Iterable[Quantity],
    noise: str,
) -> list[list[Quantity]]:
    choices = [_choices(*named) for named in (("eps", eps), ("delta", delta), ("eta", eta))]
    for rates in product(*choices):
        # This raises now what a draw would raise later.
        Problem(((0,),), (1,), 0, rates[0], rates[1], rates[2], noise)
    return choices


@st.composite
def _problems(
    draw: st.DrawFn,
    rates: st.SearchStrategy[tuple[Quantity, ...]],
    noise: str,
    max_rules: int,
    max_points: int,
) -> Problem:
    eps, delta, eta = draw(rates)
    light = draw(st.lists(st.sampled_from((1, 1, 2, 3)), min_size=1, max_size=max_points - 1))
    # The last point takes the weight that leaves a point of weight 1 with mass eps, or just over.
    whole = int(1 / exact("eps", eps))
    weights = (*light, max(whole - sum(light) - draw(st.sampled_from((0, 1))), 1))
    target = draw(st.tuples(*[st.sampled_from((0, 1))] * len(weights)))
    points = st.sampled_from(range(len(weights)))
    departures = st.frozensets(points, min_size=1, max_size=draw(st.sampled_from((1, 2, None))))
    rivals = draw(st.lists(departures, min_size=1, max_size=max_rules - 1))
    rules = [
        tuple(label ^ (point in rival) for point, label in enumerate(target))
        for rival in dict.fromkeys(rivals)
    ]
    position = draw(st.sampled_from(range(len(rules) + 1)))
    rules.insert(position, target)
    return Problem(tuple(rules), weights, position, eps, delta, eta, noise)


def _choices(name: str, values: Quantity | Iterable[Quantity]) -> list[Quantity]:
    choices = list(values) if isinstance(values, Iterable) else [values]
    if not choices or isinstance(values, str):
        raise RequestError(f"{name} is {values!r}; expected a number, or a list of numbers")
    return choices
