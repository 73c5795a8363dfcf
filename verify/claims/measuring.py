"""Findings that come from running learners. Each test must also catch a broken control."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from verify.claims.claim import Finding
from verify.experiments.classes.names import class_named
from verify.experiments.information import LUCK, floor
from verify.experiments.simulation import LEVEL, Simulation, simulate
from verify.experiments.task import Learner, Noise, Task
from verify.experiments.trials import Experiment, prepare

DELTA = Fraction(1, 10)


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
        """Simulate the learner here."""
        eps = Fraction(self.eps)
        task = Task(class_named(self.rules, eps), eps, DELTA, Fraction(self.eta))
        return run(prepare(learner, task, self.noise), trials, level)


def run(experiment: Experiment, trials: int, level: float = LEVEL) -> Simulation:
    """Simulate to the end. An audit that is cut short must not judge by fewer trials."""
    result = simulate(experiment, trials, level=level)
    if result.stopped:
        raise KeyboardInterrupt
    return result


def flaw(result: Simulation) -> str | None:
    """How the learner did too badly for its guarantee, or too well for its labels."""
    name, trials = result.experiment.learner.name, result.test.trials
    if result.test.rejects:
        return f"{name} breaks its guarantee in {result.test.failures:,} of {trials:,} trials"
    if result.experiment.target is None and (found := floor(result)).test.rejects:
        return (
            f"{name} knows more than its labels can tell: it succeeds on at most {found.labels} "
            f"labels in {found.test.failures:,} of {trials:,} trials, where no learner does so "
            f"with probability above {LUCK}"
        )
    return None


def tested(evidence: str, *, control_caught: bool) -> Finding:
    """A test that passed, which shows nothing if it also passed its control."""
    if control_caught:
        return Finding("tested", evidence)
    return Finding("undecided", f"The test did not catch its control. {evidence}", faulty=True)


def guarantee(learner: Learner, cases: Sequence[Case], trials: int, control: Learner) -> Finding:
    """Test "failure <= delta" in each case. The control runs in the first."""
    level = LEVEL / len(cases)
    runs = [case.run(learner, trials, level) for case in cases]
    tests = [result.test for result in runs]
    for case, result, test in zip(cases, runs, tests, strict=True):
        if test.rejects:
            witness = {"case": str(case), "failures": f"{test.failures} of {trials}"}
            evidence = f"A binomial test rejects the guarantee at level {LEVEL}."
            return Finding("refuted", evidence, witness=witness | {"delta": str(DELTA)})
        if fault := flaw(result):
            return Finding("undecided", f"On {case}, {fault}.", faulty=True)
    broken = cases[0].run(control, trials, level).test
    classes = ", ".join(dict.fromkeys(case.rules for case in cases))
    kinds = ", ".join(dict.fromkeys(case.noise for case in cases if case.noise))
    return tested(
        f"In {len(cases)} settings ({classes}; noise: {kinds or 'none'}), the most failures in "
        f"{trials:,} trials were {max(test.failures for test in tests)}, against delta = {DELTA}. "
        f"Binomial tests at a joint level of {LEVEL} reject none. They do reject the control, "
        f"{control.name}, with {broken.failures:,} failures. No run knows more than its labels "
        "can tell.",
        control_caught=broken.rejects,
    )
