"""Proofs of the signs that `Knowledge` tells, and of constraints with the same sign as another."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bounds.algebra.enclosure import Enclosure
from bounds.algebra.factors import Factors, factorise
from bounds.algebra.knowledge import CHAIN_LENGTH, Knowledge, added, exponentiated
from bounds.algebra.region import ends, tightened
from bounds.algebra.signs import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    STRICT,
    Constraint,
    Signs,
    flipped,
    within,
)
from bounds.algebra.terms import Atom, Term, constant, product
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.steps import ZERO, Stuck, assumed, gap, split, stated, supply, times, use
from bounds.elaborate.writing import conclude, exact, form, formula, power, signed, written
from bounds.kernel.arithmetic import arithmetic, integer
from bounds.kernel.logic import connect
from bounds.kernel.syntax import FALSE
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Call, Expr, Relation
from bounds.numeric.intervals import BOTTOM, TOP, Interval


class Evidence(NamedTuple):
    """A tree that equals some term, and the premises from which intervals show its sign."""

    form: Expr
    premises: tuple[Theorem, ...] = ()


class Signer:
    """Its theorems assume the bounds and the links of the knowledge."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._shown: dict[tuple[Term, Signs, int], Theorem] = {}

    def show(self, goal: Constraint) -> Theorem:
        """A constraint that is evident, as it stands or once it is cleared."""
        if within(self.knowledge.sign(goal.term), goal.signs):
            tree, premises = self.evidence(*goal)
            if [p.conclusion for p in premises] == [formula(goal)]:
                return premises[0]
            return conclude(goal, tree, *premises)
        cleared = self.knowledge.clear(goal)
        if cleared == goal or not within(self.knowledge.sign(cleared.term), cleared.signs):
            raise Stuck("the sign is not evident")
        return self.uncleared(goal, self.show(cleared))

    def sign(self, term: Term, signs: Signs | None = None, chain: int = CHAIN_LENGTH) -> Theorem:
        """That the term's own tree has these signs, or all that is known of its sign."""
        signs = self.knowledge.sign(term, chain) if signs is None else signs
        signs = signs or NULL  # the facts cannot hold, so any sign will do
        if (term, signs, chain) not in self._shown:
            tree, premises = self.evidence(term, signs, chain) if signs != ANY else (ZERO, ())
            goal = signed(written(term), signs)
            is_given = [p.conclusion for p in premises] == [goal]
            proof = premises[0] if is_given else arithmetic(goal, tree, *premises)
            self._shown[term, signs, chain] = proof
        return self._shown[term, signs, chain]

    def evidence(self, term: Term, wanted: Signs, chain: int = CHAIN_LENGTH) -> Evidence:
        """One reason for the sign, or else several that each rule a sign out."""
        known = ANY
        reasons: list[tuple[Signs, partial[Evidence]]] = []
        for signs, reason in self._reasons(term, wanted, chain):
            if within(signs, wanted):
                return reason()
            if not within(known, signs):
                known, reasons = known & signs, [*reasons, (signs, reason)]
            if within(known, wanted):
                found = [(signed(written(term), signs), reason()) for signs, reason in reasons]
                premises = (arithmetic(goal, why.form, *why.premises) for goal, why in found)
                return Evidence(written(term), tuple(premises))
        raise Stuck("the sign is not evident")

    def _reasons(
        self, term: Term, wanted: Signs, chain: int
    ) -> Iterator[tuple[Signs, partial[Evidence]]]:
        knowledge = self.knowledge
        signs = knowledge.enclose(term).signs
        yield signs, partial(self._by_intervals, term, wanted if within(signs, wanted) else signs)
        for link in knowledge.links:
            if link.term.parts.keys() == term.parts.keys():
                ratio = next(c / link.term.parts[m] for m, c in term.parts.items())
                if link.term * ratio == term:
                    signs = link.signs if ratio > 0 else flipped(link.signs)
                    tree = times(exact(ratio), form(link))
                    yield signs, partial(Evidence, tree, (assumed(formula(link)),))
        if chain == CHAIN_LENGTH and (signs := knowledge.factored_sign(term)) != ANY:
            yield signs, partial(self._by_factors, term, signs)
        for link, ratio, rest in knowledge.chains(term) if chain else ():
            left = knowledge.sign(rest, chain - 1)
            signs = added(link.signs if ratio > 0 else flipped(link.signs), left)
            yield signs, partial(self._by_chain, times(exact(ratio), form(link)), link, rest, chain)

    def bounds(self, term: Term, wanted: Signs | None = None) -> tuple[Theorem, ...]:
        """The bounds on the term's atoms, or only those that it needs to have these signs."""
        whole = self.knowledge.box
        box = {atom: whole[atom] for atom in reversed(term.nested_atoms) if atom in whole}
        for atom in list(box) if wanted is not None else ():
            for wider in (_without_high, _without_low):
                tried = {**box, atom: wider(box[atom])}
                if tried[atom] != box[atom] and within(
                    Enclosure(tried).term(term).signs, wanted or 0
                ):
                    box = tried
        return tuple(assumed(formula(end)) for atom in box for end in ends(atom.term, box[atom]))

    def _by_intervals(self, term: Term, wanted: Signs) -> Evidence:
        bounds = self.bounds(term, wanted)
        sides = (stated(bound).left for bound in bounds)
        is_exp_bounded = any(isinstance(side, Call) and side.function == "exp" for side in sides)
        return Evidence(written(term, merged=not is_exp_bounded), bounds)

    def _by_factors(self, term: Term, signs: Signs) -> Evidence:
        if (ratio := exponentiated(term)) is not None:
            goal, source = Constraint(term, signs or NULL), Constraint(ratio, signs or NULL)
            tree, known = self.evidence(*source)
            proof = in_logarithms(goal, conclude(source, tree, *known))
            return Evidence(form(goal), (proof,))
        factors = factorise(term)
        premises = []
        for base in factors.powers:
            chain = CHAIN_LENGTH - (len(base.parts) > 1 and len(factors.powers) == 1)
            premises.append(self.sign(base, None, chain))
        return Evidence(_multiplied(factors), tuple(premises))

    def _by_chain(self, taken: Expr, link: Constraint, rest: Term, chain: int) -> Evidence:
        tree, premises = self.evidence(rest, self.knowledge.sign(rest, chain - 1), chain - 1)
        return Evidence(Binary("+", taken, tree), (assumed(formula(link)), *premises))

    def cleared(self, source: Constraint, proof: Theorem) -> Theorem:
        """The cleared form of a constraint, from the constraint."""
        kept = self.knowledge.cleared_factors(source)
        goal = Constraint(_expanded(kept), source.signs)
        return self._same_sign(goal, kept, source, factorise(source.term), proof)

    def uncleared(self, goal: Constraint, proof: Theorem) -> Theorem:
        """A constraint, from its cleared form."""
        kept = self.knowledge.cleared_factors(goal)
        source = Constraint(_expanded(kept), goal.signs)
        return self._same_sign(goal, factorise(goal.term), source, kept, proof)

    def _same_sign(
        self, goal: Constraint, ours: Factors, source: Constraint, theirs: Factors, proof: Theorem
    ) -> Theorem:
        """The goal's term is the source's times some powers, or else both are zero."""
        if formula(goal) == proof.conclusion:
            return proof
        if not ours.coefficient:
            return conclude(goal, form(source), proof)
        ratio, premises, may_vanish = {}, [proof], []
        for base in {**ours.powers, **theirs.powers}:
            first, second = ours.powers.get(base, 0), theirs.powers.get(base, 0)
            if first != second:
                ratio[base] = first - second
                premises.append(self.sign(base))
                if self.knowledge.sign(base) not in STRICT:
                    is_root = (first - second).denominator != 1
                    premises.append(
                        assumed(signed(written(base), POSITIVE if is_root else NONZERO))
                    )
                    may_vanish += [premises[-1]] * (min(first, second) > 0)
        scale = _multiplied(Factors(ours.coefficient / theirs.coefficient, ratio))
        result = conclude(goal, times(scale, form(source)), *premises)
        for case in map(stated, may_vanish):
            zero = [assumed(case.negated())]
            if case.op == ">":
                zero.append(assumed(signed(case.left, NONNEGATIVE)))
            if goal.signs & NULL:
                otherwise = conclude(goal, _multiplied(ours), *zero)
            else:
                vanishes = conclude(source.negated(), _multiplied(theirs), *zero)
                otherwise = connect(formula(goal), opposed(source, proof, vanishes))
            result = split(case, result, otherwise)
        return result


def opposed(fact: Constraint, proof: Theorem, denial: Theorem) -> Theorem:
    """Falsehood, from the formulas of a constraint and of its negation."""
    tree = written(fact.term)
    both = (
        arithmetic(signed(tree, side.signs), form(side), theorem)
        for side, theorem in ((fact, proof), (fact.negated(), denial))
    )
    return connect(FALSE, *both)


def in_logarithms(goal: Constraint, proof: Theorem) -> Theorem:
    """The sign of a sum of logarithms, from that of its `exponentiated` form."""
    law, below, positive = _exponential_law("reflects", goal)
    source = Constraint(exponentiated(goal.term) or goal.term * 0, goal.signs)
    (need,) = (h for h in law.hypotheses if isinstance(h, Relation))
    scale = _multiplied(Factors(1, {base: -k for base, k in below.items()}))
    law = supply(law, arithmetic(need, times(scale, form(source)), proof, *positive))
    return conclude(goal, times(exact(goal.term.content), gap(law)), law)


def out_of_logarithms(goal: Constraint, source: Constraint, proof: Theorem) -> Theorem:
    """The sign of the `exponentiated` form, from that of the sum of logarithms."""
    law, below, positive = _exponential_law("keeps", source)
    (need,) = (h for h in law.hypotheses if isinstance(h, Relation))
    law = supply(law, arithmetic(need, times(exact(1 / source.term.content), form(source)), proof))
    return conclude(goal, times(_multiplied(Factors(1, below)), gap(law)), law, *positive)


def _exponential_law(way: str, logs: Constraint) -> tuple[Theorem, dict[Term, int], list[Theorem]]:
    term = logs.term * (1 / logs.term.content)
    below = {m[0][0].arg: -c for m, c in term.parts.items() if c < 0}
    positive = [assumed(signed(written(base), POSITIVE)) for base in below if base.atoms]
    return use(f"exp {way} {COMPARISONS[logs.signs]}", a=written(term), b=ZERO), below, positive


def tighten(fact: Constraint, proof: Theorem) -> Theorem:
    """The `tightened` form of an upright constraint."""
    goal = tightened(fact)
    if formula(goal) == proof.conclusion:
        return proof
    varying = fact.term - fact.term.offset
    scale = 1 / varying.content
    return above(goal, times(exact(scale), form(fact)), goal.term - fact.term * scale, proof)


def above(goal: Constraint, tree: Expr, slack: Term, *premises: Theorem) -> Theorem:
    """That a whole term is at least 0, since it is `tree + slack`, which is above -1."""
    law = use("integers are apart", n=written(goal.term), m=exact(-1))
    need = Relation(">", written(goal.term), exact(-1))
    law = supply(law, arithmetic(need, Binary("+", tree, written(slack + 1)), *premises))
    return conclude(goal, gap(law), supply(law, integer(written(goal.term))))


def beyond_argument(atom: Atom, position: int) -> Theorem:
    """That a max is at least one of its arguments, or a min at most."""
    tree = written(atom.term)
    assert isinstance(tree, Call)
    law = use(tree.function, **dict(zip("ab", tree.args, strict=False)))
    assert isinstance(law.conclusion, Call)
    return connect(law.conclusion.args[position], law)


def _multiplied(factors: Factors) -> Expr:
    powers = (power(written(base), k) for base, k in factors.powers.items())
    return times(exact(factors.coefficient), *powers)


def _expanded(factors: Factors) -> Term:
    return product([constant(factors.coefficient), *(b**k for b, k in factors.powers.items())])


def _without_high(span: Interval) -> Interval:
    return span._replace(high=TOP, high_open=True)


def _without_low(span: Interval) -> Interval:
    return span._replace(low=BOTTOM, low_open=True)
