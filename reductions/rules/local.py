"""Local search for an "or" of conjunctions. `kernel/local.h` says how it works."""

from array import array
from bisect import bisect_right
from functools import cached_property

from reductions.rules import native
from reductions.rules.terms import Terms, accepted, plain_variables
from reductions.sample import Rule, Sample

# The longest term that is tried when there is no cap.
_LONGEST = 32
# The thresholds of a chain that the stand-in tries.
_CUTS = 32


class LocalSearch:
    """Improves rules on one sample. The same arguments always give the same rule."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._chains = sorted(sample.chains)
        self._plain = plain_variables(sample)
        # The first variable of each axis.
        self._axes = self._chains + self._plain

    def improved(
        self, start: Terms, terms: int, size: int | None, seed: int, work: int, rounds: int
    ) -> Terms:
        """A rule that is no worse. `work` is counted in units of about a nanosecond."""
        size = min(_LONGEST, len(self._axes)) if size is None else min(size, len(self._axes))
        size = max([size, *map(len, start)])
        if native.kernel is None:
            return self._descended(start, terms, size)
        given = [list(map(self._condition, term)) for term in start]
        found = native.kernel.improve(self._landscape, given, terms, size, seed, work, rounds)
        return tuple(tuple(sorted(self._axes[axis] + level for axis, level in t)) for t in found)

    def _condition(self, variable: int) -> tuple[int, int]:
        axis = bisect_right(self._chains, variable) - 1
        if axis >= 0 and variable - self._axes[axis] < self._sample.chains[self._axes[axis]].length:
            return axis, variable - self._axes[axis]
        return len(self._chains) + bisect_right(self._plain, variable) - 1, 0

    @cached_property
    def _landscape(self) -> object:
        sample = self._sample
        chains = [sample.chains[start] for start in self._chains]
        return native.kernel.landscape(
            array("d", sample.signed_weights).tobytes(),
            tuple((chain.ranks.tobytes(), chain.length) for chain in chains),
            len(self._plain),
            b"".join(native.packed(sample.column(j), sample.rows) for j in self._plain),
        )

    def _descended(self, start: Terms, terms: int, size: int) -> Terms:
        """The stand-in for the kernel: each term in turn is made as good as greed can make it."""
        rule = list(start)
        for position in [*range(terms), *range(terms)]:
            position = min(position, len(rule))
            others = rule[:position] + rule[position + 1 :]
            rows = self._sample.accepted(()) ^ accepted(self._sample, others)
            grown = [self._grown(rows, size, favour) for favour in (1, 3, 9)]
            choices = [self._moved(term, rows) for term in rule[position : position + 1] + grown]
            gain, term = max(choices, key=lambda choice: choice[0])
            rule[position : position + 1] = [term] if gain > 0 else []
        return tuple(rule)

    def _grown(self, rows: int, size: int, favour: int) -> Rule:
        term: Rule = ()
        for _ in range(size):
            gain, variable = self._best(rows, favour)
            if gain <= self._gain(rows, favour):
                break
            term, rows = (*term, variable), rows & self._columns[variable]
            favour = favour // 2 + 1 if favour > 2 else 1
        return term

    def _moved(self, term: Rule, rows: int) -> tuple[int, Rule]:
        gain = self._gain(rows & self._sample.accepted(term), 1)
        for slot in [*range(len(term)), *range(len(term))]:
            rest = term[:slot] + term[slot + 1 :]
            most, variable = self._best(rows & self._sample.accepted(rest), 1)
            if most > gain:
                gain, term = most, (*term[:slot], variable, *term[slot + 1 :])
        return gain, tuple(sorted(term))

    def _best(self, rows: int, favour: int) -> tuple[int, int]:
        return max((self._gain(rows & column, favour), j) for j, column in self._columns.items())

    def _gain(self, rows: int, favour: int) -> int:
        positives = rows & self._sample.labels
        return favour * self._sample.weigh(positives) - self._sample.weigh(rows ^ positives)

    @cached_property
    def _columns(self) -> dict[int, int]:
        variables = list(self._plain)
        for start, chain in self._sample.chains.items():
            variables += range(start, start + chain.length, chain.length // _CUTS + 1)
        return {variable: self._sample.column(variable) for variable in variables}
