"""Runs a bound backwards: the least eps or delta for which a sample size is enough.

The number comes from bisection on the bound itself, in ball arithmetic, and is rounded up. SymPy's
closed form is shown only where it agrees with that number.
"""

import time
from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from flint import arb, ctx

from bounds.algebra.ties import Algebraist
from bounds.logic.terms import Binary, Call, Expr, Relation, Variable, number, substitute, subterms
from bounds.logic.values import ball
from bounds.numeric.evaluate import enclosure, holds
from bounds.numeric.expert import consulting
from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.parameters import PARAMETERS, SAMPLES, Setting, statement

DIGITS = 12

_DECADE = 9 * 10 ** (DIGITS - 1)  # how many numbers of so many digits lie in one power of ten
_MOST_DECADES = 2**40
_SOLVING_SECONDS = 10
SMALLEST = arb(10) ** -_MOST_DECADES


class NoInverse(Exception):
    """No least value can be given. The message says why."""


def too_small(name: str) -> str:
    """The reason to give for a value below `SMALLEST`."""
    return f"the least {name} is below 10^-(10^12)"


def least(enough: Callable[[Decimal], bool], name: str) -> Decimal:
    """The least decimal below 1, of `DIGITS` digits, that is enough. All above it must be too."""

    def candidate(rank: int) -> Decimal:
        decade, step = divmod(rank, _DECADE)
        return Decimal(f"{10**DIGITS - 1 - step}e-{DIGITS + decade}")

    if not enough(candidate(0)):
        raise NoInverse(f"too few for any {name} below 1")
    decades = 1
    while enough(candidate(decades * _DECADE)):
        decades *= 2
        if decades > _MOST_DECADES:
            raise NoInverse(too_small(name))
    # `bisect` counts in machine words, so the decade and the digits are found in turn.
    decade = bisect_left(range(decades), True, key=lambda k: not enough(candidate(k * _DECADE))) - 1
    first = decade * _DECADE
    step = bisect_left(range(_DECADE), True, key=lambda k: not enough(candidate(first + k))) - 1
    return candidate(first + step)


def invert(size: Expr, unknown: Variable, point: Setting, samples: int) -> Decimal:
    """The least value of the unknown at which `size` <= `samples`. The size must not rise in it."""
    fits = Relation("<=", substitute(size, {SAMPLES: number(samples)}), number(samples))
    with consulting(Algebraist()):
        return least(lambda x: bool(holds(fits, {**point, unknown: _tree(x)})), unknown.name)


def closed_form(
    bound: Bound, unknown: Variable, point: Setting, samples: int, value: Decimal
) -> Expr | None:
    """SymPy's solution of size = m that comes to `value` here, if there is an elementary one."""
    parts = list(subterms(bound.tree))
    if parts.count(unknown) > 1 or any(isinstance(p, Call) and p.function == "ceil" for p in parts):
        return None
    from bounds.checking.closed_forms import derive_roots
    from bounds.prover.attempts import Effort

    ranges = [parameter.range for parameter in PARAMETERS.values() if parameter.variable in parts]
    facts = (
        *(relation for text in (*ranges, bound.conditions) for relation in statement(text)),
        Relation(">=", SAMPLES, number(1)),
    )
    effort = Effort(time.monotonic() + _SOLVING_SECONDS)
    expected = enclosure(_tree(value), {})
    for root in derive_roots(Relation("=", bound.tree, SAMPLES), unknown, facts, effort):
        with ctx.workprec(128 + samples.bit_length() + _bits(point)):
            found = enclosure(root, {**point, SAMPLES: Fraction(samples)})
        if found is not None and expected is not None and _agree(ball(found), ball(expected)):
            return root
    return None


def _bits(point: Setting) -> int:
    return sum(2 * x.denominator.bit_length() for x in point.values())


def _agree(first: arb, second: arb) -> bool:
    return bool(abs(first / second - 1) < 1e-6)


def _tree(x: Decimal) -> Expr:
    """The decimal as a formula, since its power of ten may be too long to write out."""
    exponent = x.adjusted() - DIGITS + 1
    digits = int("".join(map(str, x.as_tuple().digits)))
    return Binary("*", number(digits), Binary("^", number(10), number(exponent)))
