"""Noise-free learners that make no random choice, run on every target and every small class."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from verify.experiments.classes.finite import FiniteClass, Table, first_occurrences
from verify.experiments.sealing import sealed
from verify.experiments.task import Failure, Learner, Noise, Task
from verify.experiments.worlds.finite import FiniteWorld


def labels_by_target(learner: Learner, rules: FiniteClass) -> list[int]:
    """The labels that the learner asks for to identify each rule."""
    task = Task(rules, eps=Fraction(1, 2), delta=Fraction(1, 2))
    coins = np.random.default_rng(0)
    counts = []
    for target in range(len(rules)):
        world = FiniteWorld(task, Noise.FLIP, coins, target=target)
        if world.failed(learner.learn(sealed(world.oracle), task), Failure.MISLABEL):
            raise AssertionError(f"{learner.name} did not identify {rules.rule_name(target)}")
        counts.append(int(world.oracle.labels))
    # Kraft's inequality holds for the leaves of any query tree.
    if sum(Fraction(1, 2**count) for count in counts) > 1:
        raise AssertionError(f"{learner.name} knows more than its labels can tell")
    return counts


def mean_labels(learner: Learner, rules: FiniteClass) -> Fraction:
    """The mean of `labels_by_target` under the prior."""
    counts = zip(rules.prior.tolist(), labels_by_target(learner, rules), strict=True)
    return Fraction(sum(weight * count for weight, count in counts), int(rules.prior.sum()))


def all_classes(points: int) -> Iterator[Table]:
    """Every class of one or more rules on so many points."""
    labellings = list(product((False, True), repeat=points))
    for size in range(1, len(labellings) + 1):
        for rows in combinations(labellings, size):
            yield Table(np.array(rows))


def random_classes(count: int, rules: int, points: int) -> Iterator[Table]:
    """A fixed sequence of classes, sparse and dense, with at most so many rules each."""
    coins = np.random.default_rng(0)
    for _ in range(count):
        cells = coins.random((rules, points)) < coins.uniform(0.1, 0.5)
        yield Table(cells[first_occurrences(cells)])
