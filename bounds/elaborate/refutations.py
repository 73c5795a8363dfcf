"""Turns z3's answer `unsat` into a proof: cases on the clauses, and a sum of products in each."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bounds.algebra.axioms import Law
from bounds.algebra.region import ends, tightened
from bounds.algebra.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
    direction,
)
from bounds.algebra.smt import Encoding
from bounds.algebra.terms import ONE, Term, monomial_term
from bounds.elaborate.combinations import SHAPES, vanishing_sum
from bounds.elaborate.reasoner import RegionReasoner
from bounds.elaborate.signs import tighten
from bounds.elaborate.steps import Stuck, assumed, parts, split, supply, times, total, use
from bounds.elaborate.writing import conclude, exact, form, formula, power, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.syntax import FALSE
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Negation

_EFFORT = 30_000
_MOST_PRODUCTS = (350, 2500)
_FEW = 7
_MOST_DEPTH = 9
_DIGITS = (4, 12)


class _Known(NamedTuple):
    """A constraint, and a way to prove its formula if that turns out to be needed."""

    fact: Constraint
    prove: Callable[[], Theorem]


def refute(
    reasoner: RegionReasoner,
    facts: Sequence[Constraint],
    laws: Sequence[Law],
    deadline: float,
    *,
    integers: bool = False,
    patient: bool = True,
    factors: Sequence[Term] = (),
) -> Theorem:
    """Falsehood, from the formulas of the facts and from what the reasoner knows.

    The signs of the `factors` are worth a split into cases.
    """
    refuter = _Refuter(reasoner, deadline, integers, patient, factors)
    known = [_Known(fact, partial(assumed, formula(fact))) for fact in facts]
    known += [
        _Known(law.clause[0], partial(refuter.last_of, law)) for law in laws if not law.clause[1:]
    ]
    return refuter.refute(
        list(map(refuter.tidied, known)), [law for law in laws if law.clause[1:]], 0
    )


def add_up(reasoner: RegionReasoner, facts: Sequence[Constraint], deadline: float) -> Theorem:
    """Falsehood, from multiples of the facts as they stand. The last may be a `!=`."""
    *others, last = facts
    if last.signs == NONZERO:
        sides = (Constraint(last.term, signs) for signs in (POSITIVE, NEGATIVE))
        cases = (add_up(reasoner, [*others, side], deadline) for side in sides)
        return two_sides(last, assumed(formula(last)), *cases)
    known = [_Known(fact.upright(), partial(assumed, formula(fact))) for fact in facts]
    if proof := _Refuter(reasoner, deadline, False, True, ()).combination(known, SHAPES[:1]):
        return proof
    raise Stuck("no combination of the facts was found")


def by_cases(fact: Constraint, holds: Theorem, fails: Theorem) -> Theorem:
    """The common conclusion of proofs that assume a constraint and its negation."""
    case = formula(fact)
    if formula(fact.negated()) != case.negated():
        fails = supply(fails, conclude(fact.negated(), form(fact), assumed(case.negated())))
    return split(case, holds, fails)


def two_sides(fact: Constraint, proof: Theorem, above: Theorem, below: Theorem) -> Theorem:
    """The common conclusion of the cases in which a term that is not zero has either sign."""
    positive, tree = Constraint(fact.term, POSITIVE), written(fact.term)
    nonzero = arithmetic(signed(tree, NONZERO), form(fact), proof)
    unsigned = positive.negated()
    at_most = arithmetic(signed(tree, unsigned.signs), form(unsigned), assumed(formula(unsigned)))
    negative = conclude(Constraint(fact.term, NEGATIVE), tree, nonzero, at_most)
    return by_cases(positive, above, supply(below, negative))


def _tight(known: _Known) -> _Known:
    return _Known(tightened(known.fact), lambda: tighten(known.fact, known.prove()))


class _Refuter:
    def __init__(
        self,
        reasoner: RegionReasoner,
        deadline: float,
        integers: bool,
        patient: bool,
        factors: Sequence[Term],
    ) -> None:
        self._factors = factors
        self._most = _MOST_PRODUCTS[patient]
        self._reasoner, self._deadline, self._integers = reasoner, deadline, integers

    def tidied(self, known: _Known) -> _Known:
        """Upright, without denominators, and as tight as integers allow."""
        fact, reasoner = known.fact.upright(), self._reasoner
        if any(k < 0 for monomial in fact.term.parts for _, k in monomial):
            cleared = reasoner.region.clear(fact)
            return _tight(_Known(cleared, lambda: reasoner.cleared(fact, known.prove())))
        return _tight(_Known(fact, known.prove))

    def last_of(self, law: Law) -> Theorem:
        """The last constraint of a clause, from the negations of the others."""
        *others, goal = law.clause
        reasoner = self._reasoner
        inner = reasoner.within(*(other.negated() for other in others)) if others else reasoner
        if not law.lemma:
            return inner.close(inner.prove(formula(goal))) if others else inner.show(goal)
        theorem = use(law.lemma, **{letter: written(term) for letter, term in law.values.items()})
        theorem = parts(theorem)[law.part]
        theorem = reasoner.met(theorem, *(assumed(formula(other.negated())) for other in others))
        fact, proof = reasoner.read(theorem)
        if formula(fact) != formula(goal):
            inner = inner.within(fact)
            proof = supply(inner.close(inner.prove(formula(goal))), proof)
        return inner.close(proof) if others else proof

    def refute(
        self, known: list[_Known], laws: list[Law], depth: int, tried: frozenset[Term] = frozenset()
    ) -> Theorem:
        """`tried` are the terms whose signs are among the cases so far."""
        if depth > _MOST_DEPTH or time.monotonic() > self._deadline:
            raise Stuck("too many cases")
        if proof := self.combination(known, SHAPES[: 2 if len(known) <= 2 * _FEW else 1]):
            return proof
        integers = self._integers and not self._is_refuted(known, laws, False)
        if not (integers and depth):  # or it would leave out the cases that make them whole
            cases = [each for each in known if each.fact.term in tried]
            known, laws = self._core([k for k in known if k not in cases], laws, cases, integers)
        for i, (fact, prove) in enumerate(known):
            if fact.signs == NONZERO:
                rest = known[:i] + known[i + 1 :]
                ways = (Constraint(fact.term, signs) for signs in (POSITIVE, NEGATIVE))
                return two_sides(fact, prove(), *(self._case(c, rest, laws, depth) for c in ways))
        if laws:
            law, *rest_of_laws = laws
            first, last = law.clause
            otherwise = [
                self._assumed(first.negated()),
                self.tidied(_Known(last, partial(self.last_of, law))),
            ]
            fails = self.refute([*known, *otherwise], rest_of_laws, depth + 1)
            if formula(first.negated()) not in fails.hypotheses:
                return fails
            return by_cases(first, self._case(first, known, rest_of_laws, depth), fails)
        case = self._fractional(known) if integers else self._factor(tried)
        if case and not integers and (proof := self.combination(known, SHAPES[1:2])):
            return proof
        if case:
            tried = tried | {case.term, -case.term}
            sides = (self._case(c, known, laws, depth, tried) for c in (case, case.negated()))
            return by_cases(case, *sides)
        if proof := self.combination(known, SHAPES[1:]):
            return proof
        raise Stuck("no combination of the facts was found")

    def _assumed(self, fact: Constraint) -> _Known:
        return self.tidied(_Known(fact, partial(assumed, formula(fact))))

    def _case(
        self,
        fact: Constraint,
        known: list[_Known],
        laws: list[Law],
        depth: int,
        tried: frozenset[Term] = frozenset(),
    ) -> Theorem:
        return self.refute([*known, self._assumed(fact)], laws, depth + 1, tried)

    def _encoding(self, known: list[_Known], laws: list[Law], integers: bool) -> Encoding:
        clauses = [*((each.fact,) for each in known), *(law.clause for law in laws)]
        return Encoding(clauses, self._reasoner.region, integers=integers)

    def _is_refuted(self, known: list[_Known], laws: list[Law], integers: bool) -> bool:
        return bool(self._encoding(known, laws, integers).refuted(_EFFORT, self._deadline))

    def _core(
        self, known: list[_Known], laws: list[Law], kept: list[_Known], integers: bool
    ) -> tuple[list[_Known], list[Law]]:
        """Leave out, by halves, what z3 does not need, other than what is to be `kept`."""
        items: list[_Known | Law] = [*laws, *sorted(known, key=lambda k: -len(k.fact.term.key))]

        def sorted_out(chosen: list[_Known | Law]) -> tuple[list[_Known], list[Law]]:
            facts = [item for item in chosen if isinstance(item, _Known)]
            return [*facts, *kept], [item for item in chosen if isinstance(item, Law)]

        waiting = [items[: len(laws)], items[len(laws) :]]
        while waiting and time.monotonic() < self._deadline:
            if group := waiting.pop(0):
                fewer = [item for item in items if not any(item is other for other in group)]
                if (fewer or kept) and self._is_refuted(*sorted_out(fewer), integers):
                    items = fewer
                elif len(group) > 1:
                    waiting[:0] = [group[: len(group) // 2], group[len(group) // 2 :]]
        return sorted_out(items)

    def _factor(self, tried: frozenset[Term]) -> Constraint | None:
        """The sign of a factor of the claim. Once those of all are known, the claim is plain."""
        return next(
            (Constraint(base, POSITIVE) for base in self._factors if base not in tried), None
        )

    def _fractional(self, known: list[_Known]) -> Constraint | None:
        """A case that rules out a solution in which an integer is not whole."""
        point = self._encoding(known, [], False).solution(_EFFORT, self._deadline) or {}
        for atom, value in sorted(point.items()):
            if atom.integer and value.denominator != 1:
                return Constraint(atom.term - math.ceil(value), NONNEGATIVE)
        return None

    def combination(self, known: list[_Known], shapes: Sequence[tuple[int, int]]) -> Theorem | None:
        facts = {each.fact: each for each in known if each.fact.signs != NONZERO}
        ranges = {each.fact: each for each in self._ranges(list(facts))}
        usable = list((ranges | facts).values())
        for shape in shapes:
            if found := vanishing_sum(
                [each.fact for each in usable], shape, self._most, self._deadline
            ):
                trees = [
                    times(
                        exact(weight),
                        *(form(usable[i].fact) for i in product.factors),
                        power(
                            written(product.extra), 1 if product.free or product.extra == ONE else 2
                        ),
                    )
                    for weight, product in found
                ]
                used = sorted({i for _, product in found for i in product.factors})
                tree = Negation(total(trees))
                return arithmetic(FALSE, tree, *(usable[i].prove() for i in used))
        return None

    def _ranges(self, facts: list[Constraint]) -> Iterator[_Known]:
        """The signs of the facts' monomials and roots, and the ranges of their functions."""
        region = self._reasoner.region
        monomials = sorted({monomial for fact in facts for monomial in fact.term.parts if monomial})
        powers = sorted({power for monomial in monomials for power in monomial})
        roots = [
            (atom, k - k.floor()) for atom, k in powers if k.denominator != 1 and atom.kind != "exp"
        ]
        found = []
        for term in dict.fromkeys(map(monomial_term, [*monomials, *([root] for root in roots)])):
            if direction(signs := region.enclose(term).signs) and signs != NULL:
                found.append(Constraint(term, signs).upright())
        for atom, k in powers:
            if atom.kind != "unknown" or k.denominator != 1:
                term = monomial_term([(atom, k if atom.kind == "exp" or k.denominator != 1 else 1)])
                found += ends(term, region.enclose(term).rounded(_DIGITS[not atom.variables]))
        return (_Known(bound, partial(self._reasoner.show, bound)) for bound in found)
