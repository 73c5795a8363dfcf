"""The points and labels that each model of active learning uses, as eps shrinks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import Bound
from verify.errors import LearnerError, RequestError
from verify.experiments import baseline
from verify.experiments.classes.sphere import Sphere
from verify.experiments.simulation import Progress, Simulation, simulate
from verify.experiments.statistics import Spread, growth
from verify.experiments.task import ConceptClass, Learner, OutOfRange, Task, WrongClass
from verify.experiments.trials import check_ranges, prepare
from verify.experiments.workers import Workers
from verify.learners import learner_named

MAX_TRIALS = 21
MIN_TRIALS = 7  # fewer than six give the median no interval
SLOPE_CELLS = 3
SLOPE_RANGE = 4
CELL_SECONDS = 2

_GAPS: dict[type, str] = {OutOfRange: "no guarantee", WrongClass: "wrong class"}
_TITLES = {"qbc": "QBC", "a2": "A²", "tda": "TDA"}
_FORMULAS = {
    "qbc": {"points": entries.QBC_POINTS, "labels": entries.QBC_LABELS},
    "perceptron": {"points": entries.PERCEPTRON_POINTS, "labels": entries.PERCEPTRON_LABELS},
    "a2": {"points": entries.A2_POINTS, "labels": entries.A2_LABELS},
    "tda": {"points": entries.TDA_POOL, "labels": entries.TDA_LABELS},
}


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

    def spread(self, count: str) -> Spread | None:
        """What the trials used of "points" or "labels"."""
        if self.run is None:
            return None
        return self.run.points if count == "points" else self.run.labels

    def median(self, count: str) -> int | None:
        """The median of that count."""
        spread = self.spread(count)
        return spread.median if spread else None

    def ties(self, other: "Cell", count: str) -> bool:
        """Whether both were measured, and the trials cannot tell their medians apart."""
        ours, theirs = self.spread(count), other.spread(count)
        if ours is None or theirs is None:
            return False
        if ours.interval is None or theirs.interval is None:
            return True
        return ours.interval[0] <= theirs.interval[1] and theirs.interval[0] <= ours.interval[1]


@dataclass(frozen=True)
class Row:
    """A model at every eps."""

    model: Model
    cells: tuple[Cell, ...]

    def measured(self, count: str) -> dict[Fraction, int]:
        """The medians of "points" or "labels" that were measured and are not 0, by eps."""
        return {cell.eps: median for cell in self.cells if (median := cell.median(count))}

    def slope(self, count: str) -> float | None:
        """The power of 1/eps at which the medians grow, if they are enough to fit a line."""
        medians = self.measured(count)
        enough = len(medians) >= SLOPE_CELLS and max(medians) >= SLOPE_RANGE * min(medians)
        return growth(medians) if enough else None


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

    def tied(self, row: Row, cell: Cell, count: str) -> list[str]:
        """The other models that cannot be told from this one at the cell's eps."""
        column = self.eps.index(cell.eps)
        others = (other for other in self.rows if other is not row)
        return [other.model.name for other in others if cell.ties(other.cells[column], count)]


def compare(
    name: str,
    rules: ConceptClass,
    eps: Sequence[Fraction],
    delta: Fraction,
    *,
    learners: Sequence[Learner] = (),
    trials: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Run the learners, or the usual ones, at every eps. Ctrl-C leaves the other cells empty."""
    tasks = [Task(rules, value, delta) for value in sorted(set(eps), reverse=True)]
    for task in tasks:
        check_ranges(task)
    models = _models(rules, learners)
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


def passive_learner(rules: ConceptClass) -> Learner:
    """The learner that the active ones are measured against."""
    return baseline.LEARNER if isinstance(rules, Sphere) else learner_named("consistent")


def _models(rules: ConceptClass, learners: Sequence[Learner]) -> list[Model]:
    on_sphere = isinstance(rules, Sphere)
    usual = ("qbc", "perceptron", "a2", "tda") if on_sphere else ("qbc", "a2", "tda")
    chosen = dict.fromkeys(learners or (*map(learner_named, usual), passive_learner(rules)))
    short = [Path(learner.name).name for learner in chosen]
    models = []
    for learner, name in zip(chosen, short, strict=True):
        formulas = _FORMULAS.get(learner.name, {}) if on_sphere else {}
        title = _TITLES.get(name, name if short.count(name) == 1 else learner.name)
        passive = learner is passive_learner(rules)
        models.append(Model("passive" if passive else title, learner, formulas))
    return models


def _measure(
    model: Model, task: Task[ConceptClass], trials: int | None, seed: int, workers: Workers | None
) -> Cell:
    by_formula = _formula_values(model, task)
    try:
        experiment = prepare(model.learner, task)
        affordable = min(MAX_TRIALS, int(CELL_SECONDS / experiment.trial_seconds) | 1)
        run = simulate(
            experiment, trials or max(affordable, MIN_TRIALS), seed=seed, workers=workers
        )
    except LearnerError:
        raise
    except RequestError as refusal:
        gap = _GAPS.get(type(refusal), "too large")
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
