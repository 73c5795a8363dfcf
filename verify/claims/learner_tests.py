"""The Hypothesis tests that stand beside the proofs of Theorems 1 to 3.

A proof is about a model of the learner. These run the learner itself, on drawn problems, and each
must also catch a control: a misprint, or a learner that is broken on purpose.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from hypothesis.strategies import SearchStrategy

from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.entries import CHERNOFF, E_ROUND_SIZE, E_ROUNDS, THEOREM_1, UNSQUARED
from verify.claims.claim import Finding
from verify.claims.measuring import Case, flaw, tested
from verify.experiments.arrays import Flags, Ints
from verify.experiments.classes.finite import FiniteClass
from verify.experiments.guarantee import Failures, failures_of, search
from verify.experiments.oracles import Oracle
from verify.experiments.problem import Problem
from verify.experiments.sealing import sealed
from verify.experiments.task import Learner, Noise, Task
from verify.experiments.worlds.finite import FiniteWorld
from verify.learners import consistent, min_disagreement, noise_bound
from verify.strategies import problems

FALSE_ALARM = 1e-6
PROBLEMS = 100
TRIALS = 4000

_search = partial(search, failure="", max_problems=PROBLEMS, trials=TRIALS, false_alarm=FALSE_ALARM)


def theorem_1() -> Finding:
    """The consistent learner, without noise."""
    learner = consistent.LEARNER
    drawn = problems(eta=0, eps=(0.5, 0.1, 0.05, 0.02))
    control = "the size for one rule, without the union bound", _at_size(THEOREM_1, N=1)
    return _test(learner, failures_of(learner), drawn, control)


def theorem_2() -> Finding:
    """The learner that outputs a rule with the fewest disagreements."""
    learner = min_disagreement.LEARNER
    drawn = problems(eps=(0.5, 0.25, 0.1), eta=(0, 0.25, 0.45, 0.49))
    control = "the size without the square", _at_size(Bound("unsquared", UNSQUARED, "a misprint"))
    return _test(learner, failures_of(learner), drawn, control)


def chernoff() -> Finding:
    """The same learner, held to the Chernoff size."""
    control = "Theorem 1's size, which ignores the noise", _at_size(THEOREM_1, eta=0)
    return _test(min_disagreement.LEARNER, _at_size(CHERNOFF), problems(), control)


def theorem_3() -> Finding:
    """Algorithm E on its own, with noise rates on both sides of its guesses."""
    drawn = problems(eta=(0, 0.1, 0.2, 0.25, 0.26, 0.375, 0.38, 0.45))
    control = "E without its margin", _failures_of_e(_e_without_margin)
    return _test(noise_bound.LEARNER, _failures_of_e(noise_bound.algorithm_e), drawn, control)


def _test(
    learner: Learner,
    failures: Failures,
    drawn: SearchStrategy[Problem],
    control: tuple[str, Failures],
) -> Finding:
    result = _search(failures, drawn)
    if (problem := result.counterexample) is not None:
        evidence = f"{learner.name} fails in {result.failures:,} of {TRIALS:,} trials on {problem}."
        return Finding("refuted", evidence)
    case = Case("thresholds:256", "1/64", "1/10" if learner.noises else "0")
    if fault := flaw(case.run(learner, 200)):
        return Finding("refuted", f"On {case}, {fault}.")
    name, broken = control
    return tested(
        f"The learner {learner.name} keeps the guarantee on {result.problems} problems drawn by "
        f"Hypothesis, with {TRIALS:,} trials each, at a joint level of {FALSE_ALARM:g}, and knows "
        f"no more than its labels can tell. The control is {name}.",
        control_caught=_search(broken, drawn, shrink=False).verdict == "refuted",
    )


def _at_size(bound: Bound, **fixed: int) -> Failures:
    def learn(oracle: Oracle, task: Task[FiniteClass]) -> Flags:
        m = task.sample_size(bound, **{"N": len(task.rules)} | fixed)
        output: Flags = min_disagreement.LEARNER.learn(oracle, replace(task, samples=m))
        return output

    return failures_of(replace(min_disagreement.LEARNER, learn=learn))


def _failures_of_e(algorithm: Callable[[Oracle, int, Fraction], Ints]) -> Failures:
    """E fails unless it halts within the theorem's rounds, with eta < output < 1/2."""

    def failures(problem: Problem, trials: int, seed: int) -> int:
        task, coins = problem.task(), np.random.default_rng(seed)
        oracle = FiniteWorld(task, Noise.FLIP, coins, (trials,), problem.target).oracle
        rounds = algorithm(sealed(oracle), len(task.rules), task.delta)
        allowed = range(1, E_ROUNDS.size(eta=task.eta) + 1)
        good = [r for r in allowed if task.eta < noise_bound.guess(r) < Fraction(1, 2)]
        return int((~np.isin(np.broadcast_to(rounds, trials), good)).sum())

    return failures


def _e_without_margin(oracle: Oracle, rules: int, delta: Fraction) -> Ints:
    halted = np.asarray(0)
    for r in range(1, 8):
        m = E_ROUND_SIZE.size(r=r, N=rules, delta=delta)
        low_enough = oracle.examples(m).fewest() < math.ceil(m * noise_bound.guess(r))
        halted = np.where((halted == 0) & low_enough, r, halted)
    return halted
