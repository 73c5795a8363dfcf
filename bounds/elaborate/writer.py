"""What a tactic has at hand when it turns the proofs of its subgoals into one of its problem."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from bounds.algebra.calculus import conditions
from bounds.algebra.region import region_of
from bounds.algebra.signs import Constraint
from bounds.algebra.solving import Isolation, isolations
from bounds.algebra.terms import Atom, Term, monomial_term, total
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.reasoner import FAILURES, RegionReasoner, reasoner_of
from bounds.elaborate.refutations import by_cases
from bounds.elaborate.rewriting import Rewriter
from bounds.elaborate.steps import Stuck, assumed, supply, use, with_values
from bounds.elaborate.writing import conclude, exact, form, formula, written
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Binary, Call, Expr, Variable


class Subgoal(NamedTuple):
    """Show `claim` wherever `facts` hold."""

    facts: tuple[Constraint, ...]
    claim: Constraint


@dataclass(frozen=True)
class Writer:
    """Each of `proofs` concludes a subgoal's claim from its facts. `search` proves a new one."""

    reasoner: RegionReasoner
    claim: Constraint
    subgoals: Sequence[Subgoal]
    proofs: Sequence[Theorem]
    search: Callable[[Subgoal], Theorem]
    deadline: float

    def finished(self, proof: Theorem) -> Theorem:
        """The proof of the claim, with as few hypotheses as can be beyond what the region knows."""
        if proof.conclusion != formula(self.claim):
            raise Stuck("it is a proof of something else")
        return self.settled(proof, self.reasoner)

    def settled(self, proof: Theorem, reasoner: RegionReasoner) -> Theorem:
        """The theorem without the hypotheses that hold in the reasoner's region."""
        proof = reasoner.settle(proof)
        for goal in scalar_part(reasoner.loose(proof)):
            with suppress(*FAILURES):
                found = self.search(Subgoal(reasoner.region.facts, reasoner.constraint(goal)))
                proof = supply(proof, reasoner.settle(reasoner.back(goal, found)))
        return proof

    def given(self, proof: Theorem, *facts: Constraint) -> Theorem:
        """The theorem without the hypotheses that hold once these facts are assumed."""
        inner = self.reasoner.within(*facts)
        return inner.close(self.settled(proof, inner))

    def uncleared(self, proof: Theorem) -> Theorem:
        """The claim, from its cleared form."""
        return self.reasoner.uncleared(self.claim, proof)

    def derive(self, goal: Constraint, *theorems: Theorem) -> Theorem:
        """A constraint that follows easily from some theorems."""
        read = [self.reasoner.read(theorem) for theorem in theorems]
        if proof := next((proof for _, proof in read if proof.conclusion == formula(goal)), None):
            return proof
        inner = self.reasoner.within(*(fact for fact, _ in read))
        try:
            proof = inner.close(inner.prove(formula(goal)))
        except FAILURES:
            proof = self.search(Subgoal(tuple(inner.region.given), goal))
        return supply(proof, *(proof for _, proof in read))

    def apply(self, law: Theorem, goal: Constraint, *theorems: Theorem) -> Theorem:
        """A constraint, from a law whose conditions follow easily from some theorems."""
        read = [self.reasoner.read(theorem) for theorem in theorems]
        proofs = [proof for _, proof in read]
        proof = self.reasoner.settle(self.derive(goal, self.reasoner.met(law, *proofs)))
        if self.reasoner.loose(proof) - frozenset().union(*(p.hypotheses for p in proofs)):
            proof = supply(self.given(proof, *(fact for fact, _ in read)), *proofs)
        return proof

    def cases(self, facts: Sequence[Constraint], proofs: Sequence[Theorem]) -> Theorem:
        """The conclusion of proofs that each assume a fact, where one of the facts has to hold."""
        *earlier, last = facts
        reasoners = [self.reasoner]
        for fact in earlier:
            reasoners.append(reasoners[-1].within(fact.negated()))
        proof = proofs[-1]
        if formula(last) in proof.hypotheses:
            inner = reasoners[-1]
            try:
                covered = inner.prove(formula(last))
            except FAILURES:
                covered = self.search(Subgoal(inner.region.facts, last))
            proof = supply(proof, covered)
        for fact, holds, inner in reversed(list(zip(earlier, proofs, reasoners[1:], strict=False))):
            proof = by_cases(fact, holds, inner.close(proof))
        return proof

    def substituted(self, i: int, values: Mapping[Atom, tuple[Term, Theorem]]) -> Theorem:
        """The claim, from a subgoal that has terms in the place of atoms which equal them."""
        reasoner, region = self.reasoner, self.reasoner.region
        trees = {written(atom.term): value for atom, value in values.items()}
        rewriter = Rewriter(region, reasoner, trees)
        terms = [self.claim.term, *(fact.term for fact in region.facts)]
        sources: dict[Expr, Constraint] = {}
        changed = list(self.subgoals[i].facts)
        for fact in (*region.facts, *(c for term in terms for c in conditions(term))):
            with suppress(ArithmeticError):
                changed.append(reasoner.constraint(formula(fact), rewriter))
                if formula(changed[-1]) != formula(fact):
                    sources.setdefault(formula(changed[-1]), fact)
        inner = reasoner_of(region_of(frozenset(changed)))
        try:
            proof = reasoner.back(formula(self.claim), self.proofs[i], rewriter)
        except ArithmeticError:  # the claim has no value there, so the case cannot arise
            proof = connect(formula(self.claim), self.proofs[i])
        keep = reasoner.known.union(*(equation.hypotheses for _, equation in values.values()))
        for _ in range(2):  # the proofs of the changed facts have side conditions too
            proof = inner.close(proof, keep)
            needed = (sources[h] for h in proof.hypotheses - reasoner.known if h in sources)
            proof = supply(
                proof, *(reasoner.read(assumed(formula(f)), rewriter)[1] for f in needed)
            )
        return proof

    def unnamed(self, name: Term, value: Term, *laws: Theorem) -> Theorem:
        """The claim, from a subgoal with a new name for a term, of which the laws hold."""
        variable = written(name)
        assert isinstance(variable, Variable)
        proof = with_values(self.proofs[0], {variable: written(value)})
        proof = self.reasoner.met(proof, *(self.reasoner.read(law)[1] for law in laws))
        return self.apply(proof, self.claim, *laws)

    def solved(self, fact: Constraint, x: Atom) -> Theorem:
        """The bound that `solve` finds on a variable."""
        proof, before = assumed(formula(fact)), None
        for step in isolations(fact, x, self.reasoner.region) or ():
            if before:
                proof = self.apply(_undoing(before), step.fact, proof)
            goal = Constraint(monomial_term(step.kernel) - step.bound.value, step.bound.signs)
            if step.slope is None:
                proof = self.derive(goal, proof)
            elif formula(goal) != proof.conclusion:
                tree = Binary("/", form(step.fact), written(step.slope))
                proof = conclude(goal, tree, proof, self.reasoner.sign(step.slope))
            before = step
        return proof


def _undoing(step: Isolation) -> Theorem:
    """The law that takes the outermost function off a bounded kernel."""
    kernel, value = written(monomial_term(step.kernel)), written(step.bound.value)
    (atom, k), op = step.kernel[0], COMPARISONS[step.bound.signs]
    if atom.kind == "exp":
        exponent = written(total(atom.arg * k for atom, k in step.kernel))
        return use(f"exp reflects {op}", a=exponent, b=Call("ln", (value,)))
    if k == 1:
        return use(f"exp keeps {op}", a=kernel, b=value)
    name = f"a power keeps {op}" if k > 0 else f"a negative power turns {op}"
    return use(name, a=kernel, b=value, p=exact(1 / fmpq(k)))
