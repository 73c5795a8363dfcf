"""The checker of format 2: a search tree which shows that no rule has fewer than `bound` errors.

It needs only the standard library. A rule gives each chain a *cut*, from 0 to the chain's length,
and accepts the rows whose rank is at least the cut in every chain. Its size is the number of cuts
above 0. A *box* allows each chain a range of cuts. The check starts with the box of all rules on a
stack, and each line of the tree works on the box on top:

    split V       replace it by its rules with variable V or a stricter one, and above, the others
    core N P...   note that each of its rules gets wrong the negative N or one of the positives P
    narrow        drop the cuts with which its rules must have `bound` errors, and forget the cores
    close         the same, after which nothing may be left of it, and it leaves the stack

No line drops a rule with fewer errors. So if the stack ends empty, there is no such rule.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, compress
from operator import le, lt

# Each chain's lowest and highest cut, or None for no rule at all. A chain left out has the cut 0.
Box = dict[int, tuple[int, int]] | None
# A core's weight, and for each chain of the box the highest cut that keeps all its positives.
Core = tuple[int, list[int]]

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_CACHED_BITS = 1 << 31


class WrongTree(Exception):
    """Why a tree proves nothing."""


class Checker:
    """A set of rows is an integer whose bit i stands for row i."""

    def __init__(
        self,
        labels: bytes,
        weights: Sequence[int],
        chains: Sequence[tuple[int, Sequence[int]]],
        bound: int,
        max_size: int | None,
    ) -> None:
        """A label is 0 or 1. A chain is its length, and the rank of each row."""
        self.labels, self.weights, self.bound = labels, weights, bound
        self.max_size = len(chains) if max_size is None else max_size
        self.lengths = [length for length, _ in chains]
        self.ranks = [ranks for _, ranks in chains]
        self.planes = [_planes(ranks, length) for length, ranks in chains]
        self.positives = _planes(labels, 1)[0]
        self.everything = (1 << len(labels)) - 1
        self.weigh = _weigher(weights)
        self.accepts = lru_cache(_CACHED_BITS // (len(labels) + 2048))(self._accepts)

    def check(self, lines: Iterable[str]) -> None:
        """Raise `WrongTree` unless the lines empty the stack. They count from 1."""
        starts = list(accumulate(self.lengths, initial=1))
        stack: list[Box] = [{chain: (0, length) for chain, length in enumerate(self.lengths)}]
        cores: list[list[int]] = []
        for number, line in enumerate(lines, start=1):
            try:
                _require(stack, "the tree has already ended")
                match line.split():
                    case ["split", word] if not cores:
                        variable = _number(word, starts[-1] - 1)
                        chain = bisect_right(starts, variable) - 1
                        stack += _halves(stack.pop(), chain, variable - starts[chain] + 1)
                    case ["core", *words] if len(words) > 1:
                        cores.append([_number(word, len(self.labels)) - 1 for word in words])
                    case ["narrow"]:
                        stack[-1], cores = self.narrow(stack[-1], cores), []
                    case ["close"]:
                        left, cores = self.narrow(stack.pop(), cores), []
                        _require(left is None, "it does not follow that no rule here is better")
                    case _:
                        raise WrongTree("not a step of a tree")
            except WrongTree as flaw:
                raise WrongTree(f"line {number}: {flaw}") from None
        _require(not stack, "it ends before every rule is accounted for")

    def narrow(self, box: Box, cores: list[list[int]]) -> Box:
        """Make one pass with the cores. Without any, go on for as long as the box shrinks."""
        while box is not None:
            box, before = self._narrow_once(box, cores), box
            if cores or box == before:
                break
        return box

    def _narrow_once(self, box: dict[int, tuple[int, int]], listed: list[list[int]]) -> Box:
        used = {chain: cuts for chain, cuts in box.items() if cuts[0]}
        if len(used) > self.max_size:
            return None
        box = used if len(used) == self.max_size else box
        # No rule of the box accepts a positive outside `kept`, and all accept the negatives in
        # `unavoidable`. Only a chain that is not yet used can exclude one of the `orphans`.
        kept, orphans = self.positives, self.everything ^ self.positives
        for chain, (low, high) in used.items():
            kept &= self.accepts(chain, low)
            orphans &= self.accepts(chain, high)
        unavoidable = orphans
        for chain, (_, high) in box.items():
            unavoidable &= self.accepts(chain, high)
        # A rule has fewer errors than the bound iff what it keeps, less what else it gets wrong,
        # is worth more than this.
        goal = self.weigh(self.positives) - self.bound
        needed = goal + self.weigh(unavoidable)
        cores = self._cores(box, listed)
        if self.weigh(kept) - sum(weight for weight, _ in cores) <= needed:
            return None
        narrowed = {}
        for place, (chain, (low, high)) in enumerate(box.items()):
            if not low and not listed and len(used) + 1 == self.max_size:
                high = self._last_condition(chain, high, kept, orphans, goal)
            elif low < high:
                hopeless = partial(self._hopeless, chain, place, kept, cores, needed)
                if hopeless(high):
                    high = low + bisect_left(range(low + 1, high), True, key=hopeless)
            if high:
                narrowed[chain] = (low, high)
        return narrowed

    def _hopeless(
        self, chain: int, place: int, kept: int, cores: list[Core], needed: int, cut: int
    ) -> bool:
        """Whether this cut, and so each higher one, loses too much, with the cores it spares."""
        spared = sum([weight for weight, keeps in cores if keeps[place] >= cut]) if cores else 0
        return self.weigh(kept & self.accepts(chain, cut)) - spared <= needed

    def _last_condition(self, chain: int, high: int, kept: int, orphans: int, goal: int) -> int:
        """The highest cut up to `high` that reaches the goal with no other new chain, or 0."""
        weigh, accepts = self.weigh, self.accepts
        # Ranges of cuts, by their lowest cut and what that keeps. The top one ends at `high`.
        ranges = [(1, weigh(kept & accepts(chain, 1)))]
        while ranges:
            needed = goal + weigh(orphans & accepts(chain, high))
            while ranges[-1][1] > needed:
                if ranges[-1][0] == high:
                    return high
                # The range is halved at a round number, whose set is likely to be cached.
                middle = high & -1 << (ranges[-1][0] ^ high).bit_length() - 1
                ranges.append((middle, weigh(kept & accepts(chain, middle))))
            while ranges and ranges[-1][1] <= needed:
                high = ranges.pop()[0] - 1
        return 0

    def _cores(self, box: dict[int, tuple[int, int]], listed: list[list[int]]) -> list[Core]:
        """Check each core, and give it as much weight as all its rows still have."""
        if not listed:
            return []
        columns = [self.ranks[chain] for chain in box]
        lows, highs = [low for low, _ in box.values()], [high for _, high in box.values()]
        spent: Counter[int] = Counter()
        cores = []
        for rows in listed:
            negative, *positives = ([ranks[row] for ranks in columns] for row in rows)
            labels = [self.labels[row] for row in rows]
            _require(not labels[0] and all(labels[1:]), "a core is not a negative and positives")
            keeps = list(map(min, zip(*positives, strict=True)))
            excludes = list(map(lt, negative, highs))
            _require(
                all(compress(map(le, keeps, negative), excludes)),
                "a rule here excludes a core's negative and keeps its positives",
            )
            weight = min(self.weights[row] - spent[row] for row in rows)
            for row in set(rows):
                spent[row] += weight
            # A core adds nothing if all rules get the same row of it wrong: that row is counted.
            if any(excludes) and all(map(le, lows, keeps)):
                cores.append((weight, keeps))
        return cores

    def _accepts(self, chain: int, cut: int) -> int:
        """The rows whose rank is at least the cut, compared from the lowest binary digit up."""
        rows = self.everything
        for digit, plane in enumerate(self.planes[chain]):
            rows = rows & plane if cut >> digit & 1 else rows | plane
        return rows


def _halves(box: Box, chain: int, cut: int) -> list[Box]:
    """The rules whose cut in this chain is at least `cut`, and the others."""
    low, high = box.get(chain, (0, 0)) if box else (0, 0)
    if box is None or not low < cut <= high:
        return [box, None] if cut <= low else [None, box]
    looser = box | {chain: (low, cut - 1)}
    if cut == 1:
        del looser[chain]
    return [box | {chain: (cut, high)}, looser]


def _planes(numbers: Sequence[int], largest: int) -> list[int]:
    """For each binary digit, the rows whose number has it."""
    digits = range(largest.bit_length())
    ready = largest == 1 and isinstance(numbers, bytes)
    flags = [numbers] if ready else ([n >> digit & 1 for n in numbers] for digit in digits)
    return [int(b"0" + bytes(each).translate(_DIGITS)[::-1], 2) for each in flags]


def _weigher(weights: Sequence[int]) -> Callable[[int], int]:
    """The function that gives the total weight of a set of rows."""
    if set(weights) == {1}:
        return int.bit_count
    worth: Counter[int] = Counter()
    for digit, plane in enumerate(_planes(weights, max(weights, default=0))):
        worth[plane] += 1 << digit
    return lambda rows: sum(each * (rows & plane).bit_count() for plane, each in worth.items())


def _number(word: str, largest: int) -> int:
    number = int(word) if word.isdecimal() and len(word) < 20 else 0
    _require(1 <= number <= largest, "a number is out of range")
    return number


def _require(holds: object, flaw: str) -> None:
    if not holds:
        raise WrongTree(flaw)
