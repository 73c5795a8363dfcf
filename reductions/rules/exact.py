"""Branch and bound for the best "or" of conjunctions. `kernel/exact.h` gives the argument."""

from collections import Counter
from collections.abc import Iterator

from reductions.bitsets import from_flags
from reductions.rules import native
from reductions.rules.terms import Terms
from reductions.sample import Rule, Sample

# The work in a step, in units of about a nanosecond.
STEP = 10_000_000
# The list of terms may take this much memory.
MOST_BYTES = 1 << 28
# The kernel counts in 64 bits, and multiplies by the number of terms.
_KERNEL_WEIGHT = 1 << 62
_RUNNING, _FINISHED = 0, 1

# The covers of the terms taken, their union, and the covers that may still be added.
_Node = tuple[tuple[int, ...], int, list[int]]


class OutOfReach(Exception):
    """There are too many terms to list."""


class ExactSearch:
    """Looks for rules of ever lower cost over these columns. Once `finished`, none is lower."""

    def __init__(
        self, sample: Sample, columns: dict[int, int], terms: int, size: int | None
    ) -> None:
        self.finished = False
        self._sample = sample
        self._columns = columns
        self._variables = list(columns)
        self._size = len(columns) if size is None else min(size, len(columns))
        self._target = 0
        self._kernel = None
        if native.kernel is None or sample.weigh(sample.accepted(())) * terms >= _KERNEL_WEIGHT:
            self._steps = self._in_python(terms)
            return
        rows = sample.rows
        positives = _layers(sample, sample.labels)
        layers = (*positives, *_layers(sample, sample.accepted(()) ^ sample.labels))
        packed = b"".join(native.packed(column, rows) for column in columns.values())
        self._kernel = native.kernel.exact(
            rows, len(columns), packed, layers, len(positives), terms, self._size, MOST_BYTES
        )

    def step(self, target: int) -> Terms | None:
        """Search on, and return a rule that costs less than the target if one turned up."""
        if self._kernel is None:
            self._target = target
            return next(self._steps, None)
        progress, found = native.kernel.advance(self._kernel, target, STEP)
        if progress not in (_RUNNING, _FINISHED):
            raise OutOfReach
        self.finished = progress == _FINISHED
        if found is None:
            return None
        return tuple(tuple(self._variables[j] for j in term) for term in found)

    def cost(self, terms: Terms) -> int:
        """What a rule costs over these columns, which may be better than its variables are."""
        covered = 0
        for term in terms:
            rows = self._sample.accepted(())
            for variable in term:
                rows &= self._columns[variable]
            covered |= rows
        return self._sample.weigh(covered ^ self._sample.labels)

    def _in_python(self, terms: int) -> Iterator[Terms | None]:
        """The kernel's search in readable form, and its stand-in."""
        sample = self._sample
        spellings: dict[int, Rule] = {sample.accepted(()): ()}
        covers = list(spellings)
        for cover in covers:
            if len(term := spellings[cover]) == self._size:
                break
            for variable, column in self._columns.items():
                rows = cover & column
                if (
                    rows not in spellings
                    and rows & sample.labels
                    and (cover ^ rows) & ~sample.labels
                ):
                    spellings[rows] = (*term, variable)
                    covers.append(rows)
            if len(covers) * (sample.rows // 8 + 300) > MOST_BYTES:
                raise OutOfReach
            if len(covers) > 1000:
                yield None
        stack: list[Iterator[_Node]] = [iter([((), 0, covers)])]
        while stack:
            if (child := next(stack[-1], None)) is None:
                stack.pop()
                continue
            taken, covered, later = child
            better = sample.weigh(covered ^ sample.labels) < self._target
            if better or len(later) > 50:
                yield tuple(map(spellings.__getitem__, taken)) if better else None
            if len(taken) < terms:
                stack.append(self._children(taken, covered, later, terms - len(taken)))
        self.finished = True

    def _children(
        self, taken: tuple[int, ...], covered: int, covers: list[int], left: int
    ) -> Iterator[_Node]:
        weigh, labels = self._sample.weigh, self._sample.labels
        missed, accepted = weigh(labels & ~covered), weigh(covered & ~labels)
        new = {cover: weigh(cover & labels & ~covered) for cover in covers}
        order = sorted(filter(new.get, covers), key=new.__getitem__, reverse=True)
        for position, cover in enumerate(order):
            bound = accepted + max(0, missed - left * new[cover])
            if bound >= self._target:
                return
            if bound + weigh(cover & ~labels & ~covered) < self._target:
                yield (*taken, cover), covered | cover, order[position + 1 :]


def _layers(sample: Sample, rows: int) -> list[tuple[int, bytes]]:
    """Sets of these rows with a weight each: one for each weight, or each bit, if that is less."""
    layers: Counter[int] = Counter()
    if sample.weights is None:
        layers[rows] = 1
    elif len(weights := set(sample.weights) - {0}) <= 8:
        for weight in weights:
            layers[rows & from_flags(bytes(map(weight.__eq__, sample.weights)))] += weight
    else:
        for bit, plane in sample.weight_planes:
            layers[plane & rows] += 1 << bit
    return [(w, native.packed(layer, sample.rows)) for layer, w in layers.items() if layer]
