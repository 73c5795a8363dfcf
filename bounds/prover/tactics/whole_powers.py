"""A whole power of an integer is an integer, so `n < 2^k` gives `n + 1 <= 2^k`."""

from collections.abc import Iterator

from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.signs import NONNEGATIVE, POSITIVE, Constraint
from bounds.algebra.terms import apply
from bounds.prover.engine.problem import Problem, Reduction


def whole_powers(problem: Problem) -> Iterator[Reduction]:
    """Sharpen each strict comparison between `ln(n)` and `k*ln(b)` for integers n, k and b."""
    known = (*problem.facts, problem.cleared.negated().upright())
    sharper = [fact for old in known if (fact := _sharpened(old, problem.region))]
    if sharper and not set(sharper) <= set(problem.facts):
        yield Reduction("whole powers are integers", (problem.subgoal(problem.claim, *sharper),))


def _sharpened(fact: Constraint, region: Region) -> Constraint | None:
    groups = collect(fact.term, lambda atom, _: atom.kind == "ln")
    if fact.signs != POSITIVE or [len(kernel) for kernel in groups] != [1, 1]:
        return None
    (((fixed, j),), exponent), (((log, k),), weight) = sorted(
        groups.items(), key=lambda group: bool(group[0][0][0].variables)
    )
    way = weight.value
    whole = (fixed.arg, log.arg, exponent)
    if fixed.variables or j != 1 or k != 1 or way not in (1, -1):
        return None
    if not all(term.integer for term in whole):
        return None
    # n < b^k with n >= 1 makes k positive, but n > b^k does not.
    if way == 1 and not region.shows(Constraint(-exponent, NONNEGATIVE)):
        return None
    return Constraint(exponent * fixed.term + apply("ln", log.arg - way).term * way, NONNEGATIVE)
