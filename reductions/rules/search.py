"""The "or" of at most so many conjunctions that has the fewest disagreements.

Three searches take turns, in steps of counted work. Local search finds good rules. The exact search
proves the best one where its terms can be listed. The third raises the lower bound meanwhile, by
answering easier questions: a lower target, and bands of thresholds that get finer where it matters.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, count, islice
from math import comb, inf
from time import monotonic

from reductions.rules.bands import Bands
from reductions.rules.exact import MOST_BYTES, STEP, ExactSearch, OutOfReach
from reductions.rules.local import LocalSearch
from reductions.rules.shapes import Effort, Found
from reductions.rules.terms import Terms, trimmed
from reductions.sample import Sample

ENGINE = "terms"

# Rows times columns, past which the exact search takes too long to set up.
_MOST_CELLS = 1 << 27
# The exact search has this many steps to itself after the first rule is found.
_HEAD_START = 30
_FEW_THRESHOLDS = 200


def minimize_terms(
    sample: Sample,
    terms: int,
    max_size: int | None,
    effort: Effort,
    below: int | None = None,
    progress: Callable[[Found], object] | None = None,
) -> Found:
    """Search until the answer is known or the effort is spent. Ctrl-C gives the best so far."""
    search = _Search(sample, terms, max_size, below, effort.seed)
    shown = None
    try:
        for taken, _ in enumerate(() if search.settled else search.run(effort.with_bound), start=1):
            if progress and shown != (shown := search.result()):
                progress(search.result())
            if search.settled or taken >= effort.steps or monotonic() >= effort.deadline:
                break
    except KeyboardInterrupt:
        return search.result(interrupted=True)
    return search.result()


class _Search:
    def __init__(
        self, sample: Sample, terms: int, size: int | None, below: int | None, seed: int
    ) -> None:
        self._sample = sample
        self._terms = terms
        self._size = size
        self._below = below
        self._seed = seed
        # One attribute, so that Ctrl-C cannot come between a rule and its count.
        self._best = trimmed(sample, [()] if terms else [])
        self._lower_bound = 0 if terms else self._best[0]

    @property
    def _target(self) -> int:
        return self._best[0] if self._below is None else min(self._best[0], self._below)

    @property
    def settled(self) -> bool:
        found = self._below is not None and self._best[0] < self._below
        return found or self._lower_bound >= self._target

    def result(self, interrupted: bool = False) -> Found:
        cost, terms = self._best
        return Found(terms, cost, self._lower_bound, ENGINE, interrupted)

    def run(self, with_bound: bool) -> Iterator[None]:
        """A step of each search in turn, for as long as any has one to take."""
        local, bound = (
            self._local(10 if with_bound else 2),
            self._bound() if with_bound else iter(()),
        )
        proof = chain(self._exact(with_bound), bound)
        yield next(local)
        yield from islice(proof, _HEAD_START)
        turns = [local, proof, proof, proof, bound]
        while turns:
            for search in list(turns):
                if next(search, True):
                    turns.remove(search)
                else:
                    yield

    def _offer(self, terms: Terms) -> bool:
        """Keep a rule if it is better or shorter, and say whether it is better."""
        (old, kept), (new, terms) = self._best, trimmed(self._sample, terms)
        too_long = self._size is not None and any(len(term) > self._size for term in terms)
        if new < self._lower_bound or len(terms) > self._terms or too_long:
            raise RuntimeError(f"the rule {terms} contradicts a bound")
        if (new, sum(map(len, terms))) < (old, sum(map(len, kept))):
            self._best = new, terms
        return new < old

    def _local(self, patience: int) -> Iterator[None]:
        """Goes on from the best rule, and now and then from none, until neither has long helped."""
        search = LocalSearch(self._sample)
        work = max(STEP, 500 * self._sample.rows * self._terms)
        rule: Terms = ()
        last_gain = 0
        for turn in count():
            rule = search.improved(rule, self._terms, self._size, self._seed + turn, work, 100)
            if self._offer(rule):
                last_gain = turn
            yield from [None] * (work // STEP)
            if turn > 2 * last_gain + patience * self._terms * (self._size or 8):
                return
            if turn % 8 == 7:
                rule = () if turn % 16 == 7 else self._best[1]

    def _exact(self, with_bound: bool) -> Iterator[None]:
        """Search all variables at once, unless they are many thresholds, which suit bands."""
        sample = self._sample
        rarer = min(positives := sample.labels.bit_count(), sample.rows - positives)
        # Finding the useful thresholds takes time, and seldom leaves fewer than an eighth of these.
        thresholds = sum(min(each.length, rarer) for each in sample.chains.values())
        if thresholds * sample.rows > 8 * _MOST_CELLS:
            return
        starts = self._bands.even(self._bands.most)
        in_bands = len(starts) - len(self._bands.even(8)) > _FEW_THRESHOLDS and self._size != 1
        if not in_bands and self._listable(starts, hopeful=with_bound):
            with suppress(OutOfReach):
                search = self._over(starts)
                while not search.finished:
                    if (rule := search.step(self._target)) is not None:
                        self._offer(rule)
                    if search.finished:
                        self._lower_bound = self._target
                    yield

    def _bound(self) -> Iterator[None]:
        """Ask for a rule somewhat above the bound, and part the bands of any that turn up."""
        starts = self._bands.even(2)
        with suppress(OutOfReach):
            while self._listable(starts, hopeful=True):
                goal = self._lower_bound + (self._target - self._lower_bound + 2) // 3
                search, used = self._over(starts), set[int]()
                patience = inf
                for taken in count(1):
                    if (rule := search.step(min(goal, self._target))) is not None:
                        goal, patience = search.cost(rule), min(patience, 2 * taken)
                        used.update(*rule)
                        self._offer(rule)
                    if search.finished:
                        self._lower_bound = max(self._lower_bound, min(goal, self._target))
                    yield
                    if search.finished or taken >= patience:
                        break
                starts = self._bands.finer(starts, used)

    def _listable(self, starts: set[int], hopeful: bool) -> bool:
        """Whether listing the terms is worth a try. Many coincide, most of all on few rows."""
        columns, rows = len(starts), self._sample.rows
        size = min(2 if hopeful else 12, columns // 2, 12 if self._size is None else self._size)
        room = MOST_BYTES // (rows // 8 + 128)
        return columns * rows <= _MOST_CELLS and comb(columns, size) <= 2 * room

    def _over(self, starts: set[int]) -> ExactSearch:
        return ExactSearch(self._sample, self._bands.columns(starts), self._terms, self._size)

    @cached_property
    def _bands(self) -> Bands:
        return Bands(self._sample)
