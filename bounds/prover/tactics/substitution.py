"""Changes of variable that leave the claim with fewer variables or fewer functions."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from bounds.algebra.logarithms import exponentials, merged_logarithms
from bounds.algebra.signs import (
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    STRICT,
    Constraint,
    flipped,
)
from bounds.algebra.solving import solve
from bounds.algebra.terms import Term, fresh
from bounds.algebra.trees import describe
from bounds.elaborate.writer import Writer
from bounds.kernel.theorem import Theorem
from bounds.numeric.intervals import finite
from bounds.prover.engine.problem import Problem, Reduction, pose


def substitution(problem: Problem) -> Iterator[Reduction]:
    """Name a combination of variables on which alone the claim depends."""
    region = problem.region
    u = fresh("u", problem.names)
    for combination in dict.fromkeys(_combinations(problem)):
        for x in sorted(combination.variables, key=lambda x: (x.integer, x)):
            with suppress(ArithmeticError):
                facts = _range(u.term, combination, problem)
                wider = region.narrowed(facts)
                if not (bound := solve(Constraint(u.term - combination, NULL), x, wider)):
                    continue
                subgoal = problem.substituted({x: bound.value}, *facts)
                changed = pose(subgoal, problem.deadline)
                if not changed or _size(changed) < _size(problem):
                    argument = f"put {describe(u.term)} = {describe(combination)}"
                    yield Reduction(argument, (subgoal,), partial(_unnamed, u.term, combination))
                break


def _unnamed(name: Term, combination: Term, writer: Writer) -> Theorem:
    return writer.unnamed(name, combination)


def _size(problem: Problem) -> tuple[int, int]:
    atoms = problem.cleared.term.nested_atoms
    return len(problem.variables), sum(len(a.variables) for a in atoms if a.kind in ("ln", "exp"))


def _range(name: Term, combination: Term, problem: Problem) -> list[Constraint]:
    low, high, low_open, high_open = problem.region.enclose(combination).rounded(4)
    facts = [Constraint(name, problem.region.sign(combination))]
    if finite(low):
        facts.append(Constraint(name - low, POSITIVE if low_open else NONNEGATIVE))
    if finite(high):
        facts.append(Constraint(name - high, flipped(POSITIVE) if high_open else NONPOSITIVE))
    return facts


def _combinations(problem: Problem) -> Iterator[Term]:
    term, region = problem.cleared.term, problem.region
    found = [point.log for point in exponentials(problem.claim.term) + exponentials(term)]
    found += [point.number for point in merged_logarithms(term, region)]
    found += [a.arg - a.arg.offset for a in term.nested_atoms if a.kind in ("ln", "group")]
    found += [p.log for p in merged_logarithms(term, region) if len(p.log.variables) == 1]
    for atom in term.nested_atoms:
        if atom.kind in ("ln", "group") and len(atom.arg.parts) == 2:
            first, second = sorted(atom.arg.summands(), key=lambda part: len(part.key))
            if region.sign(first) in STRICT:
                found.append(region.divide(second, first))
    found += [a.term for a in term.nested_atoms if a.kind == "ln" and a.variables]
    if any(atom.kind in ("ln", "exp") and atom.variables for atom in term.nested_atoms):
        for x, y in combinations(problem.variables, 2):
            for above, below in ((x, y), (y, x)):
                if region.sign(below.term) in STRICT:
                    found.append(region.divide(above.term, below.term))
                    break
    for combination in found:
        if combination.variables and not (combination.atom and not combination.atom.args):
            yield combination * (1 / combination.content)
