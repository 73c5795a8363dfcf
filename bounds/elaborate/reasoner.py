"""Proofs of what a region shows, from the constraints that it was given."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache

from bounds.algebra.calculus import linear
from bounds.algebra.functions import Simplifier
from bounds.algebra.knowledge import Knowledge
from bounds.algebra.region import Inference, Region, ends
from bounds.algebra.signs import NONZERO, Constraint, within
from bounds.algebra.terms import ZERO, Atom, Term
from bounds.elaborate.rewriting import Rewriter
from bounds.elaborate.signs import (
    Evidence,
    Signer,
    above,
    beyond_argument,
    opposed,
    out_of_logarithms,
    tighten,
)
from bounds.elaborate.steps import (
    assumed,
    gap,
    stated,
    supply,
    times,
    total,
    use,
    wholeness,
)
from bounds.elaborate.writing import conclude, form, formula, meaning, signed, written
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import connect, cut
from bounds.kernel.syntax import whole
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Binary, Call, Expr, Negation, Relation, number
from bounds.numeric.intervals import SIGNS

FAILURES = (Rejected, ArithmeticError)
"""What is raised where a proof cannot be written."""


class Reasoner(Signer):
    """Goes between the kernel's formulas and constraints in normal form."""

    def __init__(self, knowledge: Knowledge, simplifier: Simplifier | None = None) -> None:
        super().__init__(knowledge)
        self.rewriter = Rewriter(simplifier or knowledge, self)
        self._settled: dict[Expr, Theorem | None] = {}

    @cached_property
    def known(self) -> frozenset[Expr]:
        """The formulas that its theorems assume."""
        bounds = (end for atom, span in self.knowledge.box.items() for end in ends(atom.term, span))
        return frozenset(map(formula, (*bounds, *self.knowledge.links)))

    def constraint(self, relation: Relation, rewriter: Rewriter | None = None) -> Constraint:
        """The relation in normal form."""
        return Constraint((rewriter or self.rewriter).term(gap(relation)), SIGNS[relation.op])

    def read(
        self, theorem: Theorem, rewriter: Rewriter | None = None
    ) -> tuple[Constraint, Theorem]:
        """What a theorem says, in normal form."""
        rewriter = rewriter or self.rewriter
        fact = self.constraint(stated(theorem), rewriter)
        if formula(fact) == theorem.conclusion:
            return fact, theorem
        equations = rewriter.equations(gap(theorem))
        tree = total([gap(theorem), *(Negation(gap(equation)) for equation in equations)])
        return fact, conclude(fact, tree, theorem, *equations)

    def back(self, goal: Relation, proof: Theorem, rewriter: Rewriter | None = None) -> Theorem:
        """A relation, from the formula of its normal form."""
        if proof.conclusion == goal:
            return proof
        equations = (rewriter or self.rewriter).equations(gap(goal))
        tree = total([form(self.constraint(goal, rewriter)), *map(gap, equations)])
        return arithmetic(goal, tree, proof, *equations)

    def met(self, law: Theorem, *proofs: Theorem) -> Theorem:
        """The law without the hypotheses whose normal forms these prove."""
        at_hand = {proof.conclusion: proof for proof in proofs}
        for goal in scalar_part(law.hypotheses) if proofs else ():
            with suppress(*FAILURES):
                if proof := at_hand.get(formula(self.constraint(goal))):
                    law = supply(law, self.back(goal, proof))
        return law

    def prove(self, goal: Relation) -> Theorem:
        """A relation that is evident in normal form."""
        if goal == whole(goal.right):
            with suppress(Rejected):
                return wholeness(goal.right)
        term = meaning(goal.left) if goal.right == number(0) else None
        if term is not None and within(self.knowledge.sign(term), SIGNS[goal.op]):
            return self.sign(term, SIGNS[goal.op])
        return self.back(goal, self.show(self.constraint(goal)))

    def settle(self, theorem: Theorem, keep: Collection[Expr] = ()) -> Theorem:
        """The theorem without those of its hypotheses that are evident."""
        loose = (h for h in theorem.hypotheses if h not in self.known and h not in keep)
        proofs = [proof for h in loose if (proof := self._evident(h))]
        return cut(theorem, *proofs) if proofs else theorem

    def _evident(self, goal: Expr) -> Theorem | None:
        if goal not in self._settled:
            self._settled[goal] = None
            for relation in scalar_part([goal]):
                with suppress(*FAILURES):
                    self._settled[goal] = self.settle(self.prove(relation))
        return self._settled[goal]


class RegionReasoner(Reasoner):
    """A reasoner that can also trace what the region knows back to what it was given."""

    def __init__(self, region: Region) -> None:
        super().__init__(region)
        self.region = region
        self.given = frozenset(map(formula, region.given))
        self._inferred: dict[int, Theorem] = {}

    def prove(self, goal: Relation) -> Theorem:
        if goal in self.given:
            return assumed(goal)
        return connect(goal, self.absurd()) if self.region.empty else super().prove(goal)

    def show(self, goal: Constraint) -> Theorem:
        return assumed(formula(goal)) if formula(goal) in self.given else super().show(goal)

    def absurd(self) -> Theorem:
        """Falsehood, in an empty region."""
        assert self.region.clash is not None
        fact = self.region.clash
        tree, premises = self.evidence(*fact.negated())
        return opposed(fact, assumed(formula(fact)), conclude(fact.negated(), tree, *premises))

    def settle(self, theorem: Theorem, keep: Collection[Expr] = ()) -> Theorem:
        return super().settle(theorem, (theorem.hypotheses - self.loose(theorem)).union(keep))

    def loose(self, theorem: Theorem) -> frozenset[Expr]:
        """The hypotheses that the region was not given and did not find."""
        own = (self.given, self.known, self._places)
        return frozenset(h for h in theorem.hypotheses if not any(h in each for each in own))

    def close(self, theorem: Theorem, keep: Collection[Expr] = ()) -> Theorem:
        """The theorem from the given constraints, those to `keep`, and whatever is not evident."""
        theorem, latest = self.settle(theorem, keep), len(self.region.log)
        while True:
            loose = (h for h in theorem.hypotheses if h not in self.given and h not in keep)
            places = (self._places.get(h, latest) for h in loose)
            if (latest := max((i for i in places if i < latest), default=-1)) < 0:
                return theorem
            theorem = cut(theorem, self._inference(latest))

    def within(self, *facts: Constraint) -> "RegionReasoner":
        """The reasoner for a part of the region. What it closes assumes these and what is known."""
        return reasoner_of(self.region.narrowed(facts))

    @cached_property
    def _places(self) -> Mapping[Expr, int]:
        found: dict[Expr, int] = {}
        for i, entry in enumerate(self.region.log):
            if formula(entry.fact) != formula(entry.source):
                found.setdefault(formula(entry.fact), i)
        return found

    def _inference(self, i: int) -> Theorem:
        if i not in self._inferred:
            entry = self.region.log[i]
            then = Reasoner(Knowledge(entry.box, self.region.links[: entry.links]))
            earlier = {h for h, place in self._places.items() if place < i}
            self._inferred[i] = then.settle(_inferred(entry, then), self.given | earlier)
        return self._inferred[i]


@lru_cache(maxsize=256)
def reasoner_of(region: Region) -> RegionReasoner:
    """The region's reasoner, which remembers its proofs."""
    return RegionReasoner(region)


def _inferred(entry: Inference, then: Reasoner) -> Theorem:
    """One entry of a region's log, from what was known before it."""
    fact, how, source, atom, *_ = entry
    proof = assumed(formula(source))
    match how:
        case "rewritten":
            return then.read(
                arithmetic(signed(written(source.term), source.signs), form(source), proof)
            )[1]
        case "cleared":
            return then.cleared(source, proof)
        case "exponentiated":
            return out_of_logarithms(fact, source, proof)
        case "tightened":
            return tighten(source, proof)
        case "sharpened":
            nonzero = arithmetic(signed(written(fact.term), NONZERO), _as(fact, source), proof)
            return conclude(fact, written(fact.term), nonzero, then.sign(fact.term))
    assert atom is not None
    if how == "inside":
        tree, premises = _inside(atom, source.term, then)
        return _bound(fact, atom, tree, *premises)
    slope, offset = linear(source.term, atom) or (ZERO, ZERO)
    if how == "argument":
        position = next(i for i, arg in enumerate(atom.args) if slope * arg + offset == fact.term)
        law = beyond_argument(atom, position)
        tree = Binary("-", form(source), times(written(slope), gap(law)))
        return conclude(fact, tree, proof, law, then.sign(slope))
    tree = Binary("/", Binary("+", form(source), written(-offset)), written(slope))
    try:
        return _bound(fact, atom, tree, proof, *then.bounds(slope), *then.bounds(offset))
    except Rejected:
        return _bound(fact, atom, tree, proof, then.sign(slope), then.sign(-offset))


def _as(fact: Constraint, source: Constraint) -> Expr:
    return form(source) if fact.term == source.term else Negation(form(source))


def _inside(atom: Atom, outer: Term, then: Reasoner) -> Evidence:
    """An atom, written in terms of its own ln or exp."""
    tree = written(outer)
    if isinstance(tree, Call) and tree.function == "ln":
        return Evidence(Call("exp", (tree,)), then.bounds(outer))
    law = use("ln undoes exp", a=tree, b=written(atom.term))
    return Evidence(Binary("-", Call("ln", (tree,)), gap(law)), (law, *then.bounds(outer)))


def _bound(goal: Constraint, atom: Atom, tree: Expr, *premises: Theorem) -> Theorem:
    """A bound on an atom, from a tree that equals the atom."""
    slope, offset = linear(goal.term, atom) or (ZERO, ZERO)
    scaled = times(written(slope), tree)
    try:
        return conclude(goal, Binary("+", scaled, written(offset)), *premises)
    except Rejected:
        if not atom.integer:
            raise
        return above(goal, scaled, offset, *premises)
