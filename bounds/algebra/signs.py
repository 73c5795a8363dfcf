"""Sets of signs, and constraints that confine a term to one."""

from functools import cache
from typing import NamedTuple, TypeAlias

from bounds.algebra.terms import Term
from bounds.numeric import intervals

Signs: TypeAlias = intervals.Signs

NEGATIVE, NULL, POSITIVE = intervals.NEGATIVE, intervals.NULL, intervals.POSITIVE
NONPOSITIVE, NONZERO, NONNEGATIVE = NEGATIVE | NULL, NEGATIVE | POSITIVE, NULL | POSITIVE
ANY = NEGATIVE | NULL | POSITIVE
STRICT = (NEGATIVE, POSITIVE)


def within(signs: Signs, allowed: Signs) -> bool:
    """Whether every one of `signs` is allowed."""
    return not signs & ~allowed


def flipped(signs: Signs) -> Signs:
    """The signs of the opposite number."""
    return signs & NULL | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


@cache
def times(left: Signs, right: Signs) -> Signs:
    """The signs of a product."""
    return (
        (right if left & POSITIVE else 0)
        | (flipped(right) if left & NEGATIVE else 0)
        | (NULL if left & NULL and right else 0)
    )


def direction(signs: Signs) -> int:
    """1 if none of the signs is negative, else -1 if none is positive, else 0."""
    return 1 if not signs & NEGATIVE else -1 if not signs & POSITIVE else 0


class Constraint(NamedTuple):
    """The statement that `term` has one of `signs`."""

    term: Term
    signs: Signs

    def negated(self) -> "Constraint":
        """What holds where this has a value and is false."""
        return Constraint(self.term, ANY & ~self.signs)

    def upright(self) -> "Constraint":
        """The same statement, written with `>` or `>=` in place of `<` or `<=`."""
        if self.signs in (NEGATIVE, NONPOSITIVE):
            return Constraint(-self.term, flipped(self.signs))
        return self

    @property
    def ordered(self) -> bool:
        """Whether this is one of `<`, `<=`, `>=` and `>`."""
        return flipped(self.signs) != self.signs
