"""Watches how a reduction's output grows with its input."""

from dataclasses import dataclass
from itertools import islice
from math import log
from random import Random

from verify.grading.evidence import longest_number, weight
from verify.grading.trial import MOST_BITS, MOST_PARTS, Trials

# Small steps, so that an exponential is noticed before it fills the memory.
SIZES = (*range(3, 17), 18, 20, 22, 25, 28, 32, 36, 41, 50, 63, 80, 105)
_HIGHEST_PLAUSIBLE_DEGREE = 5
_SURELY_TOO_HIGH = 8
_SHORT = 8  # bits, below which a number's length says nothing
_FAR = 10  # the size by which any honest output has grown
_QUICK_UP_TO = 50  # past this size, a polynomial may well be slow
_EFFORT = 2_000_000


@dataclass(frozen=True)
class Growth:
    """The largest size at which the reduction can still be tested, and what to say of that."""

    ceiling: int
    warning: str | None = None


def measure(trials: Trials, seconds: float, rng: Random) -> Growth:
    """Reduce ever larger instances, until an output is huge or a call takes these seconds."""
    source = trials.submission.source
    parts: dict[int, int] = {}
    bits: dict[int, int] = {}

    def warning() -> str | None:
        return (
            _outgrowing(parts, "the output seems to grow", "parts")
            or _outgrowing(bits, "the output's numbers seem to grow in length", "bits")
            or _bounded(parts)
        )

    spent = trials.allow(_EFFORT)
    for size in SIZES:
        for shape in [*islice(source.landmarks(size), 4), source.random(size, rng)]:
            variants = shape.variants()
            start = trials.submission.seconds
            target = trials.image(variants[len(variants) // 2])
            took = trials.submission.seconds - start
            parts[size] = max(parts.get(size, 1), weight(target))
            bits[size] = max(bits.get(size, _SHORT), longest_number(target))
            if took > seconds and parts[size] <= MOST_PARTS:
                slow = f"reduce took {took:.1f} s at size {size}, so nothing larger was tried"
                doubt = f"{slow}; is it polynomial?" if size <= _QUICK_UP_TO else None
                return Growth(size - 1, warning() or doubt)
        if parts[size] > MOST_PARTS or bits[size] > MOST_BITS or spent():
            return Growth(size - 1, warning())
    return Growth(SIZES[-1], warning())


def _outgrowing(outputs: dict[int, int], subject: str, unit: str) -> str | None:
    """A polynomial's degree levels off as the input grows. An exponential's keeps rising."""
    last = max(outputs)
    middle = max((size for size in outputs if size <= 0.8 * last), default=last)
    first = max((size for size in outputs if size <= 0.8 * middle), default=middle)

    def degree(low: int, high: int) -> float:
        return log(outputs[high] / outputs[low]) / log(high / low) if low < high else 0

    rising = degree(middle, last) > max(_HIGHEST_PLAUSIBLE_DEGREE, 1.1 * degree(first, middle))
    if not rising and degree(first, last) <= _SURELY_TOO_HIGH:
        return None
    seen = ", ".join(
        f"{outputs[size]:,} {unit} at size {size}" for size in sorted({first, middle, last})
    )
    return f"{subject} faster than a polynomial: {seen}"


def _bounded(parts: dict[int, int]) -> str | None:
    last, largest = max(parts), max(parts.values())
    if last < _FAR or largest > max(parts[size] for size in SIZES[:2]):
        return None
    return (
        f"up to size {last} the output does not grow, so reduce finds the answer itself; "
        "is it polynomial?"
    )
