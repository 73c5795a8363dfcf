"""The best rule of one shape, from whichever search suits that shape."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import NamedTuple

from reductions.results import Optimum
from reductions.sample import Rule, Sample
from reductions.solving import decide, minimize

MAX_TERMS = 100


class Shape(NamedTuple):
    """An "or" of at most `terms` conjunctions, or if that is None just one conjunction.

    A `flipped` rule describes the negative rows.
    """

    terms: int | None
    max_size: int | None
    flipped: bool = False


class Found(NamedTuple):
    """The best rule found, and a count that no rule of its shape gets below."""

    terms: tuple[Rule, ...]
    disagreements: int
    lower_bound: int
    engine: str
    interrupted: bool = False

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no rule is better."""
        return self.lower_bound == self.disagreements


class Effort(NamedTuple):
    """How to search. `deadline` is a time of `monotonic()`.

    `steps` limits the search for an "or", in steps of about 10 ms. Without `with_bound`, that tries
    a proof only where one may well be had. `engine` and `jobs` are those of `minimize`.
    """

    deadline: float = inf
    steps: float = inf
    with_bound: bool = True
    seed: int = 0
    engine: str = "auto"
    jobs: int | None = None

    def share(self, part: float) -> "Effort":
        """The same, with this part of the time that is left."""
        now = monotonic()
        return self._replace(deadline=now + part * (self.deadline - now))


def best_rule(
    sample: Sample,
    shape: Shape,
    effort: Effort,
    below: int | None = None,
    progress: Callable[[Found], object] | None = None,
) -> Found:
    """With `below`, the search stops once it is known whether some rule has fewer than that."""
    if shape.terms not in (None, 1):
        from reductions.rules.search import minimize_terms

        return minimize_terms(sample, shape.terms or 0, shape.max_size, effort, below, progress)

    def found(best: Optimum) -> Found:
        count, bound = best.disagreements, best.lower_bound
        if shape.terms and (positives := sample.weigh(sample.labels)) <= count:
            return Found((), positives, min(bound, positives), best.engine, best.interrupted)
        return Found((best.variables,), count, bound, best.engine, best.interrupted)

    engine, size, jobs = effort.engine, shape.max_size, effort.jobs
    left = max(0.0, effort.deadline - monotonic())
    report = (lambda best: progress(found(best))) if progress else None
    if below is None:
        return found(minimize(sample, engine, left, max_size=size, progress=report, jobs=jobs))
    return found(decide(sample, below, engine, left, max_size=size, progress=report, jobs=jobs))
