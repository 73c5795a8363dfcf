"""A whole power of an integer is an integer, so `n < 2^k` gives `n + 1 <= 2^k`."""

from collections.abc import Iterator

from bounds.algebra.axioms import Law
from bounds.algebra.calculus import collect
from bounds.algebra.region import Region
from bounds.algebra.signs import NONNEGATIVE, POSITIVE, Constraint
from bounds.algebra.terms import apply
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.steps import (
    assumed,
    supply,
    use,
)
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import formula, written
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.problem import Problem, Reduction


def whole_powers(problem: Problem) -> Iterator[Reduction]:
    """Sharpen each strict comparison between `ln(n)` and `k*ln(b)` for integers n, k and b."""
    known = (*problem.facts, problem.cleared.negated().upright())
    found = {old: law for old in known if (law := _sharpened(old, problem.region))}
    sharper = [law.clause[0] for law in found.values()]

    def justify(writer: Writer) -> Theorem:
        proof = writer.proofs[0]
        for old, (clause, name, values, _) in found.items():
            law = use(name, **{letter: written(term) for letter, term in values.items()})
            proof = supply(proof, writer.apply(law, clause[0], assumed(formula(old))))
        holds = writer.uncleared(assumed(formula(problem.cleared)))
        return by_cases(problem.cleared, holds, writer.given(proof, known[-1]))

    if sharper and not set(sharper) <= set(problem.facts):
        subgoal = problem.subgoal(problem.claim, *sharper)
        yield Reduction("whole powers are integers", (subgoal,), justify)


def _sharpened(fact: Constraint, region: Region) -> Law | None:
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
    term = exponent * fixed.term + apply("ln", log.arg - way).term * way
    name = f"{'above' if way == 1 else 'below'} a whole power"
    values = {"n": log.arg, "m": fixed.arg, "k": exponent * -way}
    return Law((Constraint(term, NONNEGATIVE),), name, values)
