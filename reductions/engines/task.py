"""The state that all engines share: the best rule so far and the best lower bound."""

from collections.abc import Generator, Iterable
from typing import TypeVar

from reductions.engines.observer import Observer
from reductions.engines.redundancy import without_redundancy
from reductions.sample import Rule, Sample

# An engine at work. It yields every few milliseconds, so that its caller can stop it: None after
# a step of counted work, or WAITING while another process has yet to finish one.
Steps = Generator[bool | None, None, None]
WAITING = True
# An engine in another process. It returns whether it was stopped for want of progress.
Child = Generator[bool | None, None, bool]

_Result = TypeVar("_Result")
# A part of an engine, which yields in the same way and returns a result.
Stoppable = Generator[None, None, _Result]


class Task:
    """Find the least F or, with `below`, whether some rule has F < below.

    Engines are not trusted to count: every rule that they offer is recounted here.
    """

    # Whom an engine tells of its tree. It then searches on one core, with no heuristics.
    observer: Observer | None = None
    # What the kernel has done for this task, in units of about a nanosecond.
    work = 0

    def __init__(
        self, sample: Sample, below: int | None, max_size: int | None, jobs: int | None = None
    ) -> None:
        self.sample = sample
        self.below = below
        self.jobs = jobs
        self.max_size = max_size if max_size is not None and max_size < sample.variables else None
        # One attribute, so that Ctrl-C cannot come between a rule and its count.
        self.best: tuple[int, Rule] = (sample.weigh(sample.labels ^ (1 << sample.rows) - 1), ())
        self.lower_bound = 0
        self.engine = ""

    @property
    def target(self) -> int:
        """Only rules with fewer disagreements than this are still of interest."""
        return self.best[0] if self.below is None else min(self.best[0], self.below)

    @property
    def kernel_size(self) -> int:
        """`max_size` as the kernel takes it."""
        return -1 if self.max_size is None else self.max_size

    @property
    def settled(self) -> bool:
        """Whether the question has its answer."""
        found = self.below is not None and self.best[0] < self.below
        return found or self.lower_bound >= self.target

    def offer(self, engine: str, variables: Iterable[int]) -> None:
        """Keep a rule if it beats the best so far."""
        count, rule = without_redundancy(self.sample, variables)
        if count < self.lower_bound or (self.max_size is not None and len(rule) > self.max_size):
            raise RuntimeError(f"the {engine} engine's rule {rule} contradicts a bound")
        if count < self.best[0]:
            self.best, self.engine = (count, rule), engine

    def prove(self, engine: str, lower_bound: int) -> None:
        """Record that no rule has fewer disagreements than this."""
        if lower_bound > self.best[0]:
            raise RuntimeError(f"the {engine} engine's bound {lower_bound} exceeds a known rule's")
        if lower_bound > self.lower_bound:
            self.lower_bound, self.engine = lower_bound, engine
