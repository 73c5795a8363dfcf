"""The facts under which a sum is studied, and the conditions of lemmas that follow from them."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from bounds.elaborate.calculus import for_all
from bounds.elaborate.reasoner import FAILURES
from bounds.elaborate.steps import (
    ZERO,
    Stuck,
    assumed,
    gap,
    is_identity,
    parts,
    split,
    stated,
    supply,
    wholeness,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.calculus import continuity, derivative
from bounds.kernel.logic import connect, rewrite
from bounds.kernel.syntax import opened, opposite
from bounds.kernel.table import CITED
from bounds.kernel.theorem import Theorem
from bounds.language.printing import to_text
from bounds.logic.binders import range_of
from bounds.logic.definedness import Obligation, obligations
from bounds.logic.formulas import conjuncts, size
from bounds.logic.fragments import is_scalar, scalar_part
from bounds.logic.relevance import related
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binder,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    fresh_variable,
    subterms,
)
from bounds.numeric.evaluate import NoValue, holds
from bounds.prover.goal import Goal, Proof, Search
from bounds.prover.sums.places import outermost, replaced
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem

if TYPE_CHECKING:  # side conditions on trees need no SymPy, which is slow to load
    from bounds.algebra.symbolic import Symbolic

_T = TypeVar("_T")
_SIDE_SHARE = 0.15
_SIDE_SECONDS = (0.3, 1.5)
_GLANCE_SECONDS = 0.01
_DEEP = 100  # where no induction is tried
_TRIES = 40
_SEARCH_SECONDS = 0.25


def tree_of(term: "Symbolic") -> Expr:
    """The tree of a SymPy term, which may lack a value. Raises `Stuck` if the language has none."""
    from bounds.algebra.symbolic import UntranslatableError, from_sympy

    variables = [
        Variable(symbol.name, Sort.INTEGER if symbol.is_integer else Sort.REAL)
        for symbol in term.free_symbols
    ]
    try:
        return from_sympy(term, variables)
    except UntranslatableError as error:
        raise Stuck(str(error)) from None


def tried(work: Callable[..., _T], *arguments: object) -> _T | None:
    """What the work gives, or None if it writes no proof."""
    with suppress(*FAILURES):
        return work(*arguments)
    return None


def until_stuck(guesses: Iterator[_T]) -> Iterator[_T]:
    """The guesses, up to the first that cannot be written."""
    with suppress(*FAILURES):
        yield from guesses


def cited(*theorems: Theorem) -> frozenset[str]:
    """The classical results that the theorems use."""
    seen, waiting = set(theorems), list(theorems)
    while waiting:
        premises = {a for a in waiting.pop().arguments if isinstance(a, Theorem)} - seen
        seen |= premises
        waiting += premises
    return frozenset(t.arguments[0] for t in seen if t.rule == "lemma").intersection(CITED)


@dataclass(frozen=True)
class Context:
    """Facts and the way into the prover. What gives a `Theorem` raises `Stuck` if it finds none."""

    facts: tuple[Relation, ...]
    search: Search
    _proofs: dict[Goal, Proof | None] = field(default_factory=dict)
    _refuted: dict[Goal, bool] = field(default_factory=dict)

    def assuming(self, *facts: Relation) -> "Context":
        """The context with more facts, which must have values."""
        return replace(self, facts=(*self.facts, *facts))

    def fresh(self, like: Variable, *nodes: Expr) -> Variable:
        """A variable that is in neither the facts nor the nodes."""
        return fresh_variable(like, *nodes, *self.facts)

    def prove(self, claim: Relation, share: float | None = None) -> Proof | None:
        """A proof of the claim. No time goes on a plainly false one.

        Without a share of the time that is left, the claim is a side condition and gets little.
        """
        goal = self._goal(claim)
        if goal not in self._proofs:
            self._proofs[goal] = (None if share else self._at_a_glance(goal)) or (
                None
                if self.refutes(claim)
                else tried(self.search.part(share or self._side_share()).prove, goal)
            )
        return self._proofs[goal]

    def refutes(self, claim: Relation) -> bool:
        """Whether a short search finds a point at which the claim fails."""
        goal = self._goal(claim)
        if goal not in self._refuted:
            self._refuted[goal] = self._fails(goal)
        return self._refuted[goal]

    def sign(self, term: Expr, *, strict: bool = True) -> int | None:
        """1 or -1 if the term is shown to keep that sign, where 0 is allowed unless `strict`."""
        if self.prove(Relation(">" if strict else ">=", term, ZERO)):
            return 1
        return -1 if self.prove(Relation("<" if strict else "<=", term, ZERO)) else None

    def close(self, theorem: Theorem, *proofs: Theorem) -> Theorem:
        """The theorem from the facts alone, with the help of some proofs of its hypotheses."""
        theorem = supply(theorem, *proofs)
        # The large ones are the likeliest to be false.
        left = sorted(theorem.hypotheses.difference(self.facts), key=lambda h: (-size(h), repr(h)))
        return supply(theorem, *map(self.show, left))

    def show(self, formula: Expr) -> Theorem:
        """Any condition of a lemma."""
        if formula in self.facts:
            return assumed(formula)
        match formula:
            case Relation():
                return self._comparison(formula)
            case Call("and", args):
                return connect(formula, *map(self.show, args))
            case Call("or", (first, second)):
                if holds_anyway := tried(self.show, first):
                    return connect(formula, holds_anyway)
                other = self.assuming(*scalar_part([opposite(first)])).show(second)
                return split(first, connect(formula, assumed(first)), connect(formula, other))
            case Binder(kind="forall"):
                return self.everywhere(formula, Context.show)
            case Binder(term, x, _, at, "continuous"):
                return self.close(continuity(term, x, at))
            case Binder(term, x, _, at, "differentiable"):
                return self.close(parts(derivative(term, x, at))[0])
            case Binder(term, k, lower, _, "summable"):
                series = Sum(term, k, lower, INFINITY)
                if proof := self.search.converges(self.facts, series, self.search):
                    return rewrite(formula, proof.theorem)
        raise Stuck(f"{to_text(formula)} is not shown")

    def everywhere(
        self,
        formula: Expr,
        prove: Callable[["Context", Expr], Theorem],
        index: Variable | None = None,
    ) -> Theorem:
        """A universal formula, given a way to prove its body where the index is in range."""
        assert isinstance(formula, Binder)
        index = index or self.fresh(formula.index, formula)
        body, *where = opened(formula, index)
        guards = conjuncts(*range_of(replace(formula, index=index, where=tuple(where))))
        inside = self.assuming(*scalar_part(guards))
        return for_all(formula, index, lambda _: inside.close(prove(inside, body)))

    def defines(self, node: Expr) -> bool:
        """Whether the node is shown to have a value at every point."""
        return all(
            self.assuming(*obligation.scope)._meets(obligation)
            for obligation in obligations((Relation("=", node, ZERO),), self.facts)
        )

    def _comparison(self, claim: Relation) -> Theorem:
        slopes = [
            parts(derivative(node.term, node.index, node.upper))[1]
            for node in children(claim)
            if isinstance(node, Binder) and node.kind == "diff"
        ]
        if slopes:
            plain = replaced(claim, {stated(s).left: stated(s).right for s in slopes})
            return self.close(rewrite(claim, self.show(plain), *slopes))
        evident = tried(_by_form, claim)
        if evident and claim not in evident.hypotheses and (proof := tried(self.close, evident)):
            return proof
        if all(map(is_scalar, children(claim))) and (found := self.prove(claim)):
            return found.theorem
        raise Stuck(f"{to_text(claim)} is not shown")

    def _goal(self, claim: Relation) -> Goal:
        variables = free_variables(claim)
        about = {*related(self.facts, variables), *(f for f in self.facts if not free_variables(f))}
        return Goal(tuple(fact for fact in dict.fromkeys(self.facts) if fact in about), claim)

    def _at_a_glance(self, goal: Goal) -> Proof | None:
        """Most side conditions take less time to prove than to test."""
        if outermost(goal.claim) or self._refuted.get(goal):
            return None
        deadline = min(self.search.deadline, time.monotonic() + _GLANCE_SECONDS)
        return tried(replace(self.search, deadline=deadline, depth=_DEEP).prove, goal)

    def _fails(self, goal: Goal) -> bool:
        nodes = (part for relation in (*goal.facts, goal.claim) for part in subterms(relation))
        if any(isinstance(part, Sum) and part.upper == INFINITY for part in nodes):
            return False  # each point would cost as much as the proof
        if not free_variables(goal.claim):
            with suppress(NoValue):
                return holds(goal.claim, {}, algebra=False, most_bits=256) is False
            return True
        hunt = Hunt(Problem(goal.facts, (goal.claim.negated(),)))
        deadline = min(self.search.deadline, time.monotonic() + _SEARCH_SECONDS)
        return hunt.run(deadline, _TRIES) is not None

    def _side_share(self) -> float:
        least, most = _SIDE_SECONDS
        left = max(self.search.remaining, least)
        return min(max(_SIDE_SHARE * left, least), most) / left

    def _meets(self, obligation: Obligation) -> bool:
        if obligation.condition is None:
            assert isinstance(obligation.subterm, Sum)
            return self.search.converges(self.facts, obligation.subterm, self.search) is not None
        if any(all(map(self.prove, shortcut)) for shortcut in obligation.shortcuts):
            return True
        return self.assuming(*obligation.case).prove(obligation.condition) is not None


def _by_form(claim: Relation) -> Theorem:
    """What needs no search: an identity, a sign that intervals show, or a whole term."""
    if claim.left == Call("floor", (claim.right,)) and claim.op == "=":
        return wholeness(claim.right)
    return arithmetic(claim, ZERO if is_identity(claim.left, claim.right) else gap(claim))
