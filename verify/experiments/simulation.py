"""Runs an experiment, and tests its failure rate against delta."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from verify.experiments.statistics import BinomialTest, Spread, Tally
from verify.experiments.trials import Experiment
from verify.experiments.workers import Workers, WorkersLost

LEVEL = 0.001
DEFAULT_TRIALS = (1000, 500, 200, 100, 50, 20, 10, 5)
DEFAULT_SECONDS = 10

Progress: TypeAlias = Callable[[int, int], None]


@dataclass(frozen=True)
class Simulation:
    """The finished trials of an experiment. `stopped` says why, if they are fewer than planned."""

    experiment: Experiment
    seed: int
    test: BinomialTest
    points: Spread | None
    labels: Spread | None
    tally: Tally = field(repr=False)
    stopped: Literal["interrupted", "workers lost"] | None = None

    @property
    def verdict(self) -> Literal["tested", "refuted", "undecided"]:
        """`refuted` only if the test rejects "failure <= delta", and `undecided` with no trial."""
        if self.test.trials == 0:
            return "undecided"
        return "refuted" if self.test.rejects else "tested"


def default_trials(experiment: Experiment) -> int:
    """A round number of trials that should take some seconds at most."""
    affordable = DEFAULT_SECONDS / experiment.trial_seconds
    return next((trials for trials in DEFAULT_TRIALS if trials <= affordable), DEFAULT_TRIALS[-1])


def simulate(
    experiment: Experiment,
    trials: int | None = None,
    *,
    seed: int = 0,
    level: float = LEVEL,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Run the trials. The result depends on the seed, and not on the workers.

    Ctrl-C ends the run with the trials that have finished. `progress(done, planned)` is called
    after each batch.
    """
    planned = default_trials(experiment) if trials is None else trials
    tally = Tally()
    stopped: Literal["interrupted", "workers lost"] | None = None
    try:
        for batch in (workers or Workers()).tallies(experiment, planned, seed):
            tally.merge(batch)
            if progress:
                progress(tally.trials, planned)
    except KeyboardInterrupt:
        stopped = "interrupted"
    except WorkersLost:
        stopped = "workers lost"
    test = BinomialTest(tally.failures, tally.trials, experiment.task.delta, level)
    points, labels = tally.points.spread(), tally.labels.spread()
    return Simulation(experiment, seed, test, points, labels, tally, stopped)
