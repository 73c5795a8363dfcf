"""Findings that come from running learners. Each test must also catch a broken control."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from verify.claims.claim import Finding
from verify.experiments.classes.names import class_named
from verify.experiments.simulation import LEVEL, Simulation, simulate
from verify.experiments.statistics import growth
from verify.experiments.task import Learner, Noise, Task
from verify.experiments.trials import prepare

DELTA = Fraction(1, 10)
GROWTH_POWERS = range(4, 11)
GROWTH_TRIALS = 21


class Case(NamedTuple):
    """A class by its name, and the rates as they would be typed."""

    rules: str
    eps: str | Fraction
    eta: str | Fraction = "0"
    noise: Noise | None = None

    def __str__(self) -> str:
        noise = f", eta = {self.eta} ({self.noise})" if self.noise else ""
        return f"{self.rules}, eps = {self.eps}{noise}"

    def run(self, learner: Learner, trials: int, level: float = LEVEL) -> Simulation:
        """Simulate the learner here. An audit that is cut short must not judge by fewer trials."""
        eps = Fraction(self.eps)
        task = Task(class_named(self.rules, eps), eps, DELTA, Fraction(self.eta))
        result = simulate(prepare(learner, task, self.noise), trials, level=level)
        if result.stopped:
            raise KeyboardInterrupt
        return result


def tested(evidence: str, *, control_caught: bool) -> Finding:
    """A test that passed, which shows nothing if it also passed its control."""
    if control_caught:
        return Finding("tested", evidence)
    return Finding("undecided", f"The test did not catch its control. {evidence}", faulty=True)


def guarantee(learner: Learner, cases: Sequence[Case], trials: int, control: Learner) -> Finding:
    """Test "failure <= delta" in each case. The control runs in the first."""
    level = LEVEL / len(cases)
    tests = [case.run(learner, trials, level).test for case in cases]
    for case, test in zip(cases, tests, strict=True):
        if test.rejects:
            witness = {"case": str(case), "failures": f"{test.failures} of {trials}"}
            evidence = f"A binomial test rejects the guarantee at level {LEVEL}."
            return Finding("refuted", evidence, witness=witness | {"delta": str(DELTA)})
    broken = cases[0].run(control, trials, level).test
    classes = ", ".join(dict.fromkeys(case.rules for case in cases))
    kinds = ", ".join(dict.fromkeys(case.noise for case in cases if case.noise))
    return tested(
        f"In {len(cases)} settings ({classes}; noise: {kinds or 'none'}), the most failures in "
        f"{trials:,} trials were {max(test.failures for test in tests)}, against delta = {DELTA}. "
        f"Binomial tests at a joint level of {LEVEL} reject none. They do reject the control, "
        f"{control.name}, with {broken.failures:,} failures.",
        control_caught=broken.rejects,
    )


def slow_growth(
    learner: Learner, rules: str, control: Learner, noise_per_eps: Fraction = Fraction(0)
) -> Finding:
    """Test that labels grow more slowly than 1/sqrt(eps), and that a passive control's do not."""
    medians, broke = _median_labels(learner, rules, noise_per_eps)
    slope, passive = growth(medians), growth(_median_labels(control, rules, Fraction(0))[0])
    first, *_, last = medians.values()
    evidence = (
        f"On {rules}, with {GROWTH_TRIALS} trials at each eps from 2^-{GROWTH_POWERS[0]} to "
        f"2^-{GROWTH_POWERS[-1]}, median labels go from {first:,} to {last:,}. The slope of "
        f"ln(labels) against ln(1/eps) is {slope:.2f}, and must be below 1/2. The control, a "
        f"passive learner, has {passive:.2f}. This shows a speed-up, and not its exact rate."
    )
    if broke:
        return Finding("undecided", f"The learner broke its guarantee. {evidence}", faulty=True)
    if slope >= 1 / 2:
        return Finding("undecided", evidence, faulty=True)
    return tested(evidence, control_caught=passive >= 1 / 2)


def _median_labels(
    learner: Learner, rules: str, noise_per_eps: Fraction
) -> tuple[dict[Fraction, int], bool]:
    """The medians by eps, and whether the guarantee was refuted at any."""
    medians, refuted = {}, False
    for eps in (Fraction(1, 2**power) for power in GROWTH_POWERS):
        result = Case(rules, eps, eps * noise_per_eps).run(learner, GROWTH_TRIALS)
        assert result.labels is not None
        medians[eps] = result.labels.median
        refuted |= result.test.rejects
    return medians, refuted
