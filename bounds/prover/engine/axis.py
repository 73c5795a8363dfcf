"""Moving one variable while the others stay, as the arguments by derivatives do.

The claim is to be shown at an arbitrary point of the region. The variable is moved from there to
an anchor, through values that need not be integers or even lie in the region, so the subgoals made
here assume only what is sure to hold on the way, and ask that the term be smooth along it.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from bounds.algebra.calculus import collect, conditions, derivative
from bounds.algebra.factors import factorise
from bounds.algebra.functions import ANYWHERE
from bounds.algebra.limits import Limit
from bounds.algebra.region import region_of
from bounds.algebra.signs import NEGATIVE, NONZERO, NULL, POSITIVE, STRICT, Constraint, Signs
from bounds.algebra.solving import Bound, solve
from bounds.algebra.terms import ONE, ZERO, Atom, Term, fresh, monomial_term
from bounds.algebra.trees import describe
from bounds.prover.engine.problem import Problem, Subgoal

_MAX_PAIRS = 6


class Anchored(NamedTuple):
    """The value or limit of a term at an anchor, which is right if `checks` are proved."""

    value: Term
    checks: list[Subgoal]
    is_limit: bool


class Axis:
    """The bounds on one variable, and the facts that do not depend on it."""

    def __init__(self, problem: Problem, x: Atom) -> None:
        self.problem, self.x = problem, x
        self.name = describe(x.term)
        self.real = fresh(self.name, problem.names - {x}) if x.integer else x
        about = [fact for fact in problem.facts if x in fact.term.variables]
        self.sources = {bound: fact for fact in about if (bound := solve(fact, x, problem.region))}
        """The fact from which each bound comes."""
        self.scales: dict[Term, Term] = {}
        """The positive factor by which each form exceeds the cleared claim."""
        solved = sorted(self.sources, key=lambda bound: -len(bound.value.variables))
        self.bounds: dict[int, list[Bound]] = {
            1: [bound for bound in solved if not bound.signs & NEGATIVE],
            -1: [bound for bound in solved if not bound.signs & POSITIVE],
        }
        """The lower bounds under 1, and the upper bounds under -1."""
        self.gaps = [
            Constraint(high.value - low.value, POSITIVE | low.signs & high.signs & NULL)
            for low, high in product(self.bounds[1], self.bounds[-1])
        ]
        terms = [problem.claim.term, *(bound.value for bound in solved)]
        implied = [c for term in terms for c in conditions(term) if x not in c.term.variables]
        others = [fact for fact in problem.facts if fact not in about]
        self.facts = (*others, *self.gaps[:_MAX_PAIRS], *implied)

    def forms(self) -> list[Term]:
        """The claim's term over positive factors that may give it a simpler derivative."""
        problem, region = self.problem, self.problem.region
        term = problem.cleared.term
        groups = collect(
            term, lambda a, k: self.x in a.variables and (a != self.x or k.denominator > 1)
        )
        divisors = [
            factor * monomial_term(power for power in kernel if power[0].kind != "ln")
            for kernel, factor in groups.items()
        ]
        degree = max(dict(monomial).get(self.x, 0) for monomial in term.parts)
        divisors.append(monomial_term([(self.x, degree)]))
        divisors += [
            monomial_term(kernel) * factor for kernel, factor in groups.items() if len(groups) <= 3
        ]
        found = [problem.claim.term, term]
        for divisor in dict.fromkeys(divisors):
            with suppress(ArithmeticError):
                scale = ONE
                for base, k in factorise(divisor).powers.items():
                    if self.x in base.variables and (signs := region.sign(base)) in STRICT:
                        scale *= region.root(base if signs == POSITIVE else -base, -k)
                found.append(self._cancelled(term * scale))
                self.scales.setdefault(found[-1], scale)
        distinct = {self._shape(form): form for form in reversed(found)}
        return sorted(distinct.values(), key=lambda form: self._weight(derivative(form, self.x)))

    def at(self, term: Term, anchor: Term | None, side: int) -> Anchored:
        """The term at the anchor, or its limit from a side (1 is the right); None is infinity."""
        if anchor is not None:
            with suppress(ArithmeticError):
                moved = {self.x: anchor}
                needs = [
                    Constraint(ANYWHERE.rewrite(c.term, moved), c.signs)
                    for c in conditions(term)
                    if self.x in c.term.variables
                ]
                region = region_of(frozenset(self.facts))
                if all(region.sign(region.rewrite(c.term)) & c.signs for c in needs):
                    checks = [Subgoal(self.facts, need) for need in needs]
                    return Anchored(ANYWHERE.rewrite(term, moved), checks, False)
        t = fresh("t", self.problem.names)
        near = ANYWHERE.root(t.term, -1) * -side if anchor is None else anchor + t.term * side
        region = region_of(frozenset([*self.facts, Constraint(t.term, POSITIVE)]))
        limit = Limit(t)
        value = limit.of(region.rewrite(ANYWHERE.rewrite(term, {self.x: near})))
        checks = [Subgoal(self.facts, need) for need in limit.needs]
        if anchor is not None:
            checks.append(self.problem.subgoal(Constraint(self.x.term - anchor, NONZERO)))
        return Anchored(value, checks, True)

    def beyond(self, anchor: Term | None, side: int) -> tuple[Constraint, ...]:
        """What holds strictly between the anchor and a value of the variable on that side of it."""
        ends = [(bound.value, -side) for bound in self.bounds[-side]]
        if anchor is not None:
            ends.append((anchor, side))
        return self.between(*ends)

    def between(self, *ends: tuple[Term, int]) -> tuple[Constraint, ...]:
        """The fixed facts, and that the variable is strictly on the given side of each end."""
        inside = (Constraint((self.real.term - end) * side, POSITIVE) for end, side in ends)
        return (*self.facts, *inside)

    def along(
        self, path: tuple[Constraint, ...], term: Term, slope: Term, signs: Signs
    ) -> Iterator[Subgoal]:
        """That a derivative has some signs on a path, and that the term is smooth there."""
        smooth = [c for c in conditions(term, self.x) if self.x in c.term.variables]
        for claim in (Constraint(slope, signs), *smooth):
            relaxed = (
                ANYWHERE.rewrite(claim.term, {self.x: self.real.term})
                if self.x.integer
                else claim.term
            )
            yield Subgoal(path, Constraint(relaxed, claim.signs))

    def _cancelled(self, term: Term) -> Term:
        groups = collect(term, lambda atom, _: atom.kind in ("ln", "exp"))
        region = self.problem.region
        return sum((monomial_term(k) * region.cancel(f) for k, f in groups.items()), ZERO)

    def _shape(self, form: Term) -> frozenset[tuple[Term, object]]:
        powers = factorise(form).powers.items()
        return frozenset((base, k) for base, k in powers if self.x in base.variables)

    def _weight(self, slope: Term) -> tuple[int, int]:
        mixed = [base for base in factorise(slope).powers if len(base.parts) > 1]
        functions = {
            a
            for base in mixed
            for a in base.nested_atoms
            if a.kind in ("ln", "exp") and a.variables
        }
        return sum(1 + (self.x in a.variables) for a in functions), sum(
            len(base.parts) for base in mixed
        )
