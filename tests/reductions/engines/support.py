"""Small samples of every kind, and brute force to hold the engines to."""

import random
from dataclasses import dataclass
from itertools import combinations

import pytest
from hypothesis import strategies as st

from reductions import Sample, native
from reductions.columns import Chain
from reductions.engines.graph import as_graph
from reductions.engines.task import Task

needs_kernel = pytest.mark.skipif(native.kernel is None, reason="the C kernel is not built")


@dataclass
class Case:
    """A sample, with its cells as plain lists that share no code with it."""

    sample: Sample
    cells: list
    labels: list
    weights: list
    max_size: int | None

    def count(self, rule):
        rows = zip(self.cells, self.labels, self.weights, strict=True)
        return sum(weight for row, label, weight in rows if all(row[j] for j in rule) != label)

    def rules(self):
        variables = range(self.sample.variables)
        largest = len(variables) if self.max_size is None else self.max_size
        return [rule for size in range(largest + 1) for rule in combinations(variables, size)]

    def optimum(self):
        return min(map(self.count, self.rules()))


def bits(flags):
    return sum(bool(flag) << row for row, flag in enumerate(flags))


@st.composite
def cases(draw, heaviest=2**50):
    """Dense, sparse and chained samples. Few distinct rows, so they repeat and contradict."""
    form = draw(st.sampled_from(["dense", "sparse", "chains"]))
    lengths = draw(st.lists(st.integers(1, 3 if form == "chains" else 1), max_size=5))[:7]
    while sum(lengths) > 7:
        lengths.pop()
    ranks = draw(st.lists(st.tuples(*(st.integers(0, size) for size in lengths)), max_size=14))
    each_row = {"min_size": len(ranks), "max_size": len(ranks)}
    labels = draw(st.lists(st.booleans(), **each_row))
    top = draw(st.sampled_from([None, 3, 200, heaviest]))
    weights = draw(st.lists(st.integers(0, top), **each_row)) if top else None
    cells = [
        [rank > level for rank, size in zip(row, lengths, strict=True) for level in range(size)]
        for row in ranks
    ]
    if form == "sparse":
        zeros = [[j for j, cell in enumerate(row) if not cell] for row in cells]
        sample = Sample.from_zeros(len(lengths), zeros, labels, weights)
    else:
        columns = [
            Chain([row[j] for row in ranks], size) if size > 1 else bits(row[j] for row in ranks)
            for j, size in enumerate(lengths)
        ]
        sample = Sample.from_columns(columns, bits(labels), len(ranks), weights)
    max_size = draw(st.none() | st.integers(0, 3))
    return Case(sample, cells, labels, weights or [1] * len(ranks), max_size)


def noisy_sample(seed, rows, lengths, zeros=0.25, heaviest=None):
    """A planted rule under heavy noise. Each length gives a chain, or a plain variable if 1."""
    rng = random.Random(seed)
    ranks = [
        [rng.randrange(size) if rng.random() < zeros else size for _ in range(rows)]
        for size in lengths
    ]
    planted = list(zip(ranks, lengths, strict=True))[::3]
    labels = bits(
        all(2 * column[row] >= size for column, size in planted) != (rng.random() < 0.35)
        for row in range(rows)
    )
    columns = [
        Chain(column, size) if size > 1 else bits(column)
        for column, size in zip(ranks, lengths, strict=True)
    ]
    weights = [rng.randint(0, heaviest) for _ in range(rows)] if heaviest else None
    return Sample.from_columns(columns, labels, rows, weights)


def least_count(sample, max_size=None):
    """The least F, from every distinct set of accepted rows."""
    columns = [sample.column(variable) for variable in range(sample.variables)]
    seen = newest = {sample.accepted(())}
    for _ in range(sample.variables if max_size is None else max_size):
        newest = {rows & column for rows in newest for column in columns} - seen
        seen = seen | newest
    return min(sample.weigh(rows ^ sample.labels) for rows in seen)


def cover_sample(vertices, edges):
    """Theorem 4's sample: its least F is the size of a minimum vertex cover."""
    zeros = [[vertex] for vertex in range(vertices)] + list(edges)
    labels = [1] * vertices + [0] * len(edges)
    return Sample.from_zeros(vertices, zeros, labels, [1] * vertices + [vertices + 1] * len(edges))


def finish(engine, sample, below=None, max_size=None):
    """Run one engine until it settles the question. Every bound on the way is checked by `Task`."""
    task = Task(sample, below, max_size)
    if not task.settled:
        steps = engine(task)
        for _ in steps:
            if task.settled:
                break
        steps.close()
    assert task.settled
    return task


def assert_exact(engine, sample, optimum, max_size=None):
    """The engine finds the optimum, denies anything below it, and finds a rule below one more."""
    task = finish(engine, sample, None, max_size)
    assert task.best[0] == task.lower_bound == optimum
    assert finish(engine, sample, optimum, max_size).lower_bound == optimum
    assert finish(engine, sample, optimum + 1, max_size).best[0] == optimum
    return task


def graph_of(sample):
    """The result of `as_graph`, without its pauses."""
    steps = as_graph(sample)
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def in_process(solve):
    """An engine that normally runs in a child process, as one that runs here."""

    def engine(task):
        solve(task, lambda: None)
        yield

    return engine
