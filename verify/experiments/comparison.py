"""The points and labels that each model of active learning uses, as eps shrinks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import Bound
from verify.errors import RequestError
from verify.experiments import baseline
from verify.experiments.classes.sphere import Sphere
from verify.experiments.simulation import Progress, Simulation, simulate
from verify.experiments.statistics import growth
from verify.experiments.task import ConceptClass, Learner, OutOfRange, Task
from verify.experiments.trials import check_ranges, prepare
from verify.experiments.workers import Workers
from verify.learners import learner_named

MAX_TRIALS = 21
CELL_SECONDS = 2


@dataclass(frozen=True)
class Model:
    """A learner, and the formulas that the literature gives for it on the sphere."""

    name: str
    learner: Learner
    formulas: dict[str, Bound] = field(default_factory=dict)


@dataclass(frozen=True)
class Cell:
    """A model at one eps: its trials, or else a word for the `gap` and the `reason` for it."""

    eps: Fraction
    run: Simulation | None = None
    gap: str = ""
    reason: str | None = None
    by_formula: dict[str, float] = field(default_factory=dict)

    @property
    def refuted(self) -> bool:
        """Whether the learner failed too often for its guarantee."""
        return self.run is not None and self.run.verdict == "refuted"

    def median(self, count: str) -> int | None:
        """The median of "points" or "labels"."""
        spread = self.run and (self.run.points if count == "points" else self.run.labels)
        return spread.median if spread else None


@dataclass(frozen=True)
class Row:
    """A model at every eps."""

    model: Model
    cells: tuple[Cell, ...]

    def measured(self, count: str) -> dict[Fraction, int]:
        """The medians of "points" or "labels" that were measured and are not 0, by eps."""
        return {cell.eps: median for cell in self.cells if (median := cell.median(count))}

    def slope(self, count: str) -> float | None:
        """The power of 1/eps at which the medians grow, if there are two or more."""
        medians = self.measured(count)
        return growth(medians) if len(medians) > 1 else None


@dataclass(frozen=True)
class Comparison:
    """The measured table."""

    name: str
    rules: ConceptClass
    eps: tuple[Fraction, ...]
    delta: Fraction
    seed: int
    rows: tuple[Row, ...]
    stopped: str | None


def compare(
    name: str,
    rules: ConceptClass,
    eps: Sequence[Fraction],
    delta: Fraction,
    *,
    trials: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Run every model at every eps, without noise. Ctrl-C leaves the remaining cells empty."""
    tasks = [Task(rules, value, delta) for value in sorted(set(eps), reverse=True)]
    for task in tasks:
        check_ranges(task)
    models = _models(rules)
    rows: list[Row] = []
    stopped: str | None = None
    for model in models:
        cells: list[Cell] = []
        for task in tasks:
            try:
                cell = _measure(model, task, trials, seed, workers) if not stopped else None
            except KeyboardInterrupt:
                cell, stopped = None, "interrupted"
            cells.append(cell or Cell(task.eps, None, "stopped", stopped))
            stopped = stopped or (cell.run.stopped if cell and cell.run else None)
            if progress:
                progress(len(rows) * len(tasks) + len(cells), len(models) * len(tasks))
        rows.append(Row(model, tuple(cells)))
    return Comparison(name, rules, tuple(t.eps for t in tasks), delta, seed, tuple(rows), stopped)


def _models(rules: ConceptClass) -> list[Model]:
    qbc, a2, tda = map(learner_named, ("qbc", "a2", "tda"))
    if not isinstance(rules, Sphere):
        passive = Model("passive", learner_named("consistent"))
        return [Model("QBC", qbc), Model("A²", a2), Model("TDA", tda), passive]
    perceptron = learner_named("perceptron")
    return [
        Model("QBC", qbc, {"points": entries.QBC_POINTS, "labels": entries.QBC_LABELS}),
        Model(
            "perceptron",
            perceptron,
            {"points": entries.PERCEPTRON_POINTS, "labels": entries.PERCEPTRON_LABELS},
        ),
        Model("A²", a2, {"points": entries.A2_POINTS, "labels": entries.A2_LABELS}),
        Model("TDA", tda, {"points": entries.TDA_POOL, "labels": entries.TDA_LABELS}),
        Model("passive", baseline.LEARNER),
    ]


def _measure(
    model: Model, task: Task[ConceptClass], trials: int | None, seed: int, workers: Workers | None
) -> Cell:
    by_formula = _formula_values(model, task)
    try:
        experiment = prepare(model.learner, task)
        affordable = min(MAX_TRIALS, int(CELL_SECONDS / experiment.trial_seconds) | 1)
        run = simulate(experiment, trials or max(affordable, 3), seed=seed, workers=workers)
    except RequestError as refusal:
        gap = "no guarantee" if isinstance(refusal, OutOfRange) else "too large"
        return Cell(task.eps, None, gap, str(refusal), by_formula)
    return Cell(task.eps, run, "stopped" if run.stopped else "", run.stopped, by_formula)


def _formula_values(model: Model, task: Task[ConceptClass]) -> dict[str, float]:
    if not isinstance(task.rules, Sphere):
        return {}
    d = task.rules.dimension
    known: dict[str, Fraction | int] = {
        "eps": task.eps,
        "delta": task.delta,
        "eta": task.eta,
        "d": d,
    }
    N, XTD = entries.TDA_COVER.size(**known), 2**d / math.sqrt(d)
    return {
        name: bound.approximate(N=N, XTD=XTD, **known) for name, bound in model.formulas.items()
    }
