"""The kernel's proofs for the arguments that move a variable along an `Axis`."""

from collections.abc import Sequence
from functools import cached_property

from bounds.algebra.functions import ANYWHERE
from bounds.algebra.region import region_of
from bounds.algebra.signs import NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, Constraint, Signs
from bounds.algebra.terms import ONE, Term
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.calculus import (
    END,
    between,
    by_continuity,
    everywhere,
    limit_in,
    on_the_way,
    rises,
    slope_has_sign,
)
from bounds.elaborate.limits import T
from bounds.elaborate.limits import approach as approaches
from bounds.elaborate.reasoner import reasoner_of
from bounds.elaborate.rewriting import Rewriter
from bounds.elaborate.steps import (
    assumed,
    function_of,
    gap,
    parts,
    split,
    stated,
    supply,
    use,
    with_values,
)
from bounds.elaborate.writer import Subgoal, Writer
from bounds.elaborate.writing import conclude, form, formula, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.calculus import derivative
from bounds.kernel.logic import congruence, connect
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    Binary,
    Expr,
    Negation,
    Relation,
    Variable,
    number,
    substitute,
)
from bounds.prover.engine.axis import Anchored, Axis


class Path:
    """Writes the proof about one of an axis's forms. A subgoal's proof is found by the subgoal."""

    def __init__(self, axis: Axis, shape: Term, writer: Writer) -> None:
        self.axis, self.shape, self.writer = axis, shape, writer
        self.proofs = dict(zip(writer.subgoals, writer.proofs, strict=True))
        here, moving = written(axis.x.term), written(axis.real.term)
        assert isinstance(here, Variable) and isinstance(moving, Variable)
        self.here, self.x = here, moving
        self.f = substitute(written(shape), {here: moving})
        self.goal = signed(written(shape), axis.problem.claim.signs)

    def monotone(
        self, anchor: Term | None, start: Anchored, signs: Signs, walks: dict[int, list[Subgoal]]
    ) -> Theorem:
        """The claim, from its form having these signs at the anchor, and rising away from it."""
        place = None if anchor is None else written(anchor)
        found = {}
        for side, (slope, *smooth) in walks.items():
            approach, first = self._approach(anchor, start, side, signs)
            rising = slope_has_sign(
                self.f,
                self.x,
                side,
                COMPARISONS[slope.claim.signs],
                form(slope.claim),
                self.proofs[slope],
            )
            rising = self._inside(rising, slope, smooth, (place, END), side)
            rise = rises(self.f, self.x, (place, END), side, approach, rising)
            rise = with_values(rise, {END: self.here})
            found[side] = arithmetic(self.goal, Binary("+", gap(rise), gap(first)), rise, first)
        if anchor is None or place is None:
            return self._claim(*found.values())
        proof = self._at(anchor, start, signs)
        for side in (1, -1):
            (case,) = between(place, self.here, side)
            if side in found:
                proof = split(case, found[side], proof)
            else:
                offset = Constraint((anchor - self.axis.x.term) * side, NONNEGATIVE)
                known = self._known(offset)
                proof = supply(proof, arithmetic(case.negated(), _turned(form(offset), 1), known))
        return self._claim(proof)

    def concave(
        self, ends: Sequence[tuple[Term, Anchored]], bend: Subgoal, *smooth: Subgoal
    ) -> Theorem:
        """The claim, from its form having its signs at both ends, and being concave between."""
        signs, (low, high) = self.axis.problem.claim.signs, (written(end) for end, _ in ends)
        near = [self._approach(*end, side, signs) for end, side in zip(ends, (1, -1), strict=True)]
        first = derivative(self.f, self.x, self.x)
        slope = stated(parts(first)[1]).right
        second = slope_has_sign(slope, self.x, 1, "<=", form(bend.claim), self.proofs[bend])
        law = use(
            "concavity",
            f=function_of(self.x, self.f),
            g=function_of(self.x, slope),
            a=low,
            b=high,
            c=self.here,
            p=limit_in(near[0][0]),
            q=limit_in(near[1][0]),
        )
        inside = (self._inside(each, bend, smooth, (low, high), 1) for each in (first, second))
        law = supply(law, everywhere(law, self.x, *inside), *(approach for approach, _ in near))
        tree = Binary("+", gap(law), stated(law).right)
        proof = arithmetic(self.goal, tree, law, *(value for _, value in near))
        for (end, start), side in zip(ends, (1, -1), strict=True):
            (case,), (other,) = (between(written(end), self.here, way) for way in (side, -side))
            offset = Constraint((self.axis.x.term - end) * side, NONNEGATIVE)
            known = arithmetic(other.negated(), form(offset), self._known(offset))
            proof = split(case, proof, supply(self._at(end, start, signs), known))
        return self._claim(proof)

    def _approach(
        self, anchor: Term | None, start: Anchored, side: int, signs: Signs
    ) -> tuple[Theorem, Theorem]:
        """That the form tends to a value at the anchor, and that the value has these signs."""
        if start.is_limit:
            near: Expr = Binary("/", number(-side), T)
            if anchor is not None:
                near = Binary("+" if side > 0 else "-", written(anchor), T)
            elif side > 0:
                near = Binary("/", Negation(number(1)), T)
            approach = approaches(substitute(self.f, {self.x: near}), self.axis.facts)
        else:
            assert anchor is not None
            approach = by_continuity(self.f, self.x, written(anchor), side)
        value = self._value(limit_in(approach), start, signs)
        return self._checked(approach, start), value

    def _value(self, tree: Expr, start: Anchored, signs: Signs) -> Theorem:
        reasoner = self.writer.reasoner
        proof = self.proofs[Subgoal(self.axis.facts, Constraint(start.value, signs))]
        goal = signed(tree, signs)
        return self._checked(reasoner.back(goal, proof, Rewriter(ANYWHERE, reasoner)), start)

    def _checked(self, proof: Theorem, start: Anchored) -> Theorem:
        """The theorem without the conditions that the anchor has to meet."""
        checks = [check.claim for check in start.checks]
        for _ in checks[:2]:  # a check may presuppose another
            inner = self.writer.reasoner.within(*checks)
            proof = supply(inner.close(proof), *(self.proofs[check] for check in start.checks))
        return proof

    def _at(self, anchor: Term, start: Anchored, signs: Signs) -> Theorem:
        """The form's sign, assuming that the variable is on neither side of the anchor."""
        place = written(anchor)
        offset = Constraint(self.axis.x.term - anchor, NONZERO)
        tree = Binary("-", self.here, place)
        sides = []
        for side in (1, -1):
            denial = between(place, self.here, side)[0].negated()
            op = COMPARISONS[NONPOSITIVE if side > 0 else NONNEGATIVE]
            sides.append(
                arithmetic(
                    Relation(op, self.here, place), _turned(gap(denial), -side), assumed(denial)
                )
            )
        equal = arithmetic(Relation("=", self.here, place), tree, *sides)
        if apart := next(
            (p for p in self.proofs.values() if p.conclusion == formula(offset)), None
        ):
            unequal = arithmetic(Relation("!=", self.here, place), form(offset), apart)
            return connect(self.goal, equal, unequal)
        there = substitute(self.f, {self.x: place})
        same = congruence(Relation("=", self.goal.left, there), equal)
        value = self._value(there, start, signs)
        return arithmetic(self.goal, Binary("+", gap(same), gap(value)), same, value)

    def _inside(
        self,
        proof: Theorem,
        main: Subgoal,
        smooth: Sequence[Subgoal],
        ends: Sequence[Expr | None],
        side: int,
    ) -> Theorem:
        """The theorem, assuming of the moving variable only that it is between the ends."""
        for count in range(len(smooth), -1, -1):
            known = smooth[:count]
            inner = reasoner_of(
                region_of(frozenset([*main.facts, *(each.claim for each in known)]))
            )
            proof = inner.close(self.writer.settled(proof, inner))
            proof = supply(proof, *(self.proofs[each] for each in known))
        return on_the_way(proof, self.x, ends, side, main.facts[len(self.axis.facts) :])

    @cached_property
    def _bounds(self) -> dict[Constraint, Theorem]:
        axis = self.axis
        return {
            Constraint(axis.x.term - bound.value, bound.signs): self.writer.solved(fact, axis.x)
            for bound, fact in axis.sources.items()
        }

    def _known(self, goal: Constraint) -> Theorem:
        """A consequence of the bounds on the variable, or a subgoal."""
        if proof := next((p for p in self.proofs.values() if p.conclusion == formula(goal)), None):
            return proof
        for first, proof in self._bounds.items():
            if goal.term in (first.term, -first.term):
                return conclude(
                    goal, _turned(form(first), 1 if goal.term == first.term else -1), proof
                )
            for second, other in self._bounds.items():
                if goal.term == first.term - second.term:
                    return conclude(goal, Binary("-", form(first), form(second)), proof, other)
        return self.writer.derive(goal, *self._bounds.values())

    def _claim(self, proof: Theorem) -> Theorem:
        """The claim, from the form's sign."""
        writer, axis = self.writer, self.axis
        reasoner = writer.reasoner
        proof = reasoner.settle(proof, [formula(fact) for fact in axis.facts])
        far = [
            (axis.x.term - bound.value) * side for side in (1, -1) for bound in axis.bounds[side]
        ]
        for term in far:
            if signed(written(term), NONNEGATIVE) in proof.hypotheses:
                fact = Constraint(term, NONNEGATIVE)
                proof = supply(
                    proof,
                    arithmetic(signed(written(term), NONNEGATIVE), form(fact), self._known(fact)),
                )
        gaps = (fact for fact in axis.gaps if formula(fact) in reasoner.loose(proof))
        proof = supply(proof, *map(self._known, gaps))
        if self.shape == axis.problem.claim.term:
            return conclude(writer.claim, self.goal.left, proof)
        scale = axis.scales.get(self.shape, ONE) if self.shape != axis.problem.cleared.term else ONE
        tree = Binary("/", self.goal.left, written(scale))
        positive = writer.derive(Constraint(scale, POSITIVE))
        positive = arithmetic(
            signed(written(scale), POSITIVE), form(Constraint(scale, POSITIVE)), positive
        )
        return writer.uncleared(conclude(axis.problem.cleared, tree, proof, positive))


def _turned(tree: Expr, side: int) -> Expr:
    return tree if side > 0 else Negation(tree)
