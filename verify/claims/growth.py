"""Tests that a learner's labels grow at most linearly in ln(1/eps), and in the dimension.

A sweep measures the mean labels at rising values of x, which is log2(1/eps) or d. It rejects as
soon as the last step's slope is significantly above `STEEPER` times the slope until then. That
leaves room for a factor ln(x), and no constant, added or multiplied, can hide a faster growth.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verify.claims.claim import Finding
from verify.claims.measuring import DELTA, Case, flaw, run, tested
from verify.experiments.classes.finite import Table
from verify.experiments.simulation import Simulation
from verify.experiments.task import Learner, Task
from verify.experiments.trials import prepare

STEEPER = 1.3
ERRORS = 3.1  # standard errors, for a false alarm of about 0.001 at each step
POWERS = range(4, 45, 8)
_POINTS_AN_OCTAVE = 2


class Reading(NamedTuple):
    """The mean labels at one value of x, and the variance of that mean."""

    x: int
    mean: float
    variance: float


@dataclass(frozen=True)
class Sweep:
    """Where to measure, and the growth that the test has to reject: its name and its values."""

    title: str
    xs: Sequence[int]
    measure: Callable[[Learner, int], Simulation]
    control: str
    waste: Callable[[int], float]


def _in_eps(
    where: str, powers: Sequence[int], measure: Callable[[Learner, int], Simulation]
) -> Sweep:
    title = f"on {where}, from eps = 2^-{powers[0]} to 2^-{powers[-1]}"
    return Sweep(title, powers, measure, "eps^(-1/4)", lambda power: 2 ** (power / 4))


def on_sphere(dimension: int, trials: int) -> Sweep:
    """Shrinking eps on the sphere."""
    name = f"sphere:{dimension}"
    return _in_eps(name, POWERS, lambda it, k: Case(name, Fraction(1, 2**k)).run(it, trials))


def on_thresholds(
    trials: int, powers: Sequence[int] = POWERS, noise_per_eps: Fraction = Fraction(0)
) -> Sweep:
    """Shrinking eps on the thresholds of a line that is too long to list."""

    def measure(learner: Learner, power: int) -> Simulation:
        eps, line = Fraction(1, 2**power), zoomed_line(power + 2)
        task = Task(line, eps, DELTA, eps * noise_per_eps)
        return run(prepare(learner, task, target=len(line) // 2), trials)

    noise = f" with eta = eps/{1 / noise_per_eps}" if noise_per_eps else ""
    return _in_eps(f"thresholds{noise}", powers, measure)


def in_dimension(dimensions: Sequence[int], eps: str, trials: int) -> Sweep:
    """Spheres of growing dimension."""
    return Sweep(
        f"on the sphere at eps = {eps}, from d = {dimensions[0]} to {dimensions[-1]}",
        dimensions,
        lambda learner, d: Case(f"sphere:{d}", eps).run(learner, trials),
        "d^2",
        lambda d: d**2,
    )


def zoomed_line(octaves: int) -> Table:
    """Uniform thresholds, merged into stretches that lengthen away from the middle one.

    A stretch at distance r from the middle is shorter than r, which is all that matters to a
    learner whose target is there. So 2^46 thresholds become some two hundred rules.
    """
    half = [1] * _POINTS_AN_OCTAVE + [
        2**octave for octave in range(octaves - 1) for _ in range(_POINTS_AN_OCTAVE)
    ]
    weights = (*reversed(half), *half)
    prior = tuple(a + b for a, b in zip((0, *weights), (*weights, 0), strict=True))
    return Table(np.triu(np.ones((len(prior), len(weights)), bool)), weights, prior)


def linear_growth(learner: Learner, *sweeps: Sweep) -> Finding:
    """`tested` if no sweep rejects, and each would reject its control."""
    sentences, caught = [], True
    for sweep in sweeps:
        readings: list[Reading] = []
        for x in sweep.xs:
            result = sweep.measure(learner, x)
            if fault := flaw(result):
                return _faulty(f"In the sweep {sweep.title}, {fault}.")
            readings.append(Reading(x, *result.tally.labels.mean_and_variance()))
            if _too_steep(readings):
                means = ", ".join(f"{reading.mean:,.0f}" for reading in readings)
                return _faulty(f"The labels grow too fast {sweep.title}: their means are {means}.")
        least = _least_waste(readings, sweep.waste)
        caught &= least is not None
        sentences.append(
            f"In {result.test.trials} trials a setting {sweep.title}, the mean goes from "
            f"{readings[0].mean:,.0f} to {readings[-1].mean:,.0f} labels; a control that asks for "
            f"{least or 'any multiple of'}*{sweep.control} more is {'not ' * (not least)}rejected."
        )
    return tested(
        f"No step of a sweep is significantly over {STEEPER} times as steep as those before it. "
        f"{' '.join(sentences)} The guarantee holds throughout, and where targets are drawn, no "
        "run knows more than its labels can tell.",
        control_caught=caught,
    )


def _faulty(evidence: str) -> Finding:
    return Finding("undecided", evidence, faulty=True)


def _too_steep(readings: Sequence[Reading]) -> bool:
    if len(readings) < 3:
        return False
    first, *_, before, last = readings
    late, early = 1 / (last.x - before.x), STEEPER / (before.x - first.x)
    terms = ((late, last), (-late - early, before), (early, first))
    excess = sum(weight * reading.mean for weight, reading in terms)
    error = math.sqrt(sum(weight**2 * reading.variance for weight, reading in terms))
    return excess > ERRORS * error


def _least_waste(readings: Sequence[Reading], waste: Callable[[int], float]) -> str | None:
    """The least round multiple of the waste that, added to these readings, would be rejected."""
    for times in (digit * 10.0**power for power in range(-3, 3) for digit in (1, 2, 5)):
        more = [each._replace(mean=each.mean + times * waste(each.x)) for each in readings]
        if any(_too_steep(more[:end]) for end in range(3, len(more) + 1)):
            return f"{times:g}"
    return None
