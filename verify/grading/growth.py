"""Watches how a reduction's output grows with its input."""

from dataclasses import dataclass
from itertools import islice
from math import log
from random import Random

from verify.grading.evidence import weight
from verify.grading.trial import MOST_PARTS, Trials

# Small steps, so that an exponential is noticed before it fills the memory.
SIZES = (*range(3, 17), 18, 20, 22, 25, 28, 32, 36, 41, 47, 54, 62, 71, 81, 92, 105)
_HIGHEST_PLAUSIBLE_DEGREE = 5
_EFFORT = 2_000_000


@dataclass(frozen=True)
class Growth:
    """The largest size at which the reduction can still be tested, and what to say of that."""

    ceiling: int
    warning: str | None = None


def measure(trials: Trials, seconds: float, rng: Random) -> Growth:
    """Reduce ever larger instances, until an output is huge or a call takes these seconds."""
    source = trials.submission.source
    outputs: dict[int, int] = {}
    spent = trials.allow(_EFFORT)
    for size in SIZES:
        for shape in [*islice(source.landmarks(size), 4), source.random(size, rng)]:
            variants = shape.variants()
            start = trials.submission.seconds
            target = trials.image(variants[len(variants) // 2])
            took = trials.submission.seconds - start
            outputs[size] = max(outputs.get(size, 1), weight(target))
            if took > seconds and outputs[size] <= MOST_PARTS:
                slow = f"reduce took {took:.1f} s at size {size}, so nothing larger was tried"
                return Growth(size - 1, _warning(outputs) or f"{slow}; is it polynomial?")
        if outputs[size] > MOST_PARTS or spent():
            return Growth(size - 1, _warning(outputs))
    return Growth(SIZES[-1], _warning(outputs))


def _warning(outputs: dict[int, int]) -> str | None:
    """A polynomial's degree levels off as the input grows. An exponential's keeps rising."""
    last = max(outputs)
    middle = max((size for size in outputs if size <= 0.8 * last), default=last)
    first = max((size for size in outputs if size <= 0.8 * middle), default=middle)

    def degree(low: int, high: int) -> float:
        return log(outputs[high] / outputs[low]) / log(high / low) if low < high else 0

    if degree(middle, last) <= max(_HIGHEST_PLAUSIBLE_DEGREE, 1.1 * degree(first, middle)):
        return None
    seen = ", ".join(
        f"{outputs[size]:,} parts at size {size}" for size in sorted({first, middle, last})
    )
    return f"the output seems to grow faster than a polynomial: {seen}"
