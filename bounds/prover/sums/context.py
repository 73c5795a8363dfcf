"""The facts under which a sum is studied, and the side conditions that can be shown from them."""

import time
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from bounds.kernel.arithmetic import evaluate
from bounds.logic.definedness import Obligation, obligations
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Comparison,
    Expr,
    Relation,
    Sum,
    Variable,
    free_variables,
    number,
    subterms,
)
from bounds.numeric.evaluate import compare, holds
from bounds.prover.goal import Goal, Proof, Search, Word
from bounds.prover.sums.places import outermost
from bounds.refute.hunt import Hunt
from bounds.refute.problem import Problem

if TYPE_CHECKING:  # side conditions on trees need no SymPy, which is slow to load
    from bounds.algebra.symbolic import Symbolic

ZERO = number(0)

_SIDE_SHARE = 0.15
_SIDE_SECONDS = (0.3, 1.5)
_TRIES = 40
_SEARCH_SECONDS = 0.25


def tree_of(term: "Symbolic") -> Expr | None:
    """The tree of a SymPy term, which may lack a value, or None if the language has none."""
    from bounds.algebra.symbolic import UntranslatableError, from_sympy

    variables = [
        Variable(symbol.name, Sort.INTEGER if symbol.is_integer else Sort.REAL)
        for symbol in term.free_symbols
    ]
    try:
        return from_sympy(term, variables)
    except UntranslatableError:
        return None


@dataclass(frozen=True)
class Context:
    """Facts and the way into the prover. `trusted` gathers what the proofs so far rest on."""

    facts: tuple[Relation, ...]
    search: Search
    trusted: set[str] = field(default_factory=set)
    _proofs: dict[Goal, Proof | None] = field(default_factory=dict)

    def assuming(self, *facts: Relation) -> "Context":
        """The context with more facts, which must have values."""
        return replace(self, facts=(*self.facts, *facts))

    def prove(self, claim: Relation, share: float | None = None) -> Proof | None:
        """A proof of a claim that is known to have a value. No time goes on a plainly false one.

        Without a share of the time that is left, the claim is a side condition and gets little.
        """
        goal = Goal(self.facts, claim)
        if not free_variables(claim) and not outermost(claim) and holds(claim, {}, algebra=False):
            return Proof("both sides are evaluated rigorously", evaluate(claim))
        share = share or self._side_share()
        if goal not in self._proofs:
            self._proofs[goal] = (
                None if self.refutes(claim) else self.search.prove(goal, share=share)
            )
        if proof := self._proofs[goal]:
            self.trusted.update(proof.rests_on)
        return proof

    def refutes(self, claim: Relation) -> bool:
        """Whether a short search finds a point at which the claim fails."""
        if any(isinstance(part, Sum) and part.upper == INFINITY for part in subterms(claim)):
            return False  # each point would cost as much as the proof
        hunt = Hunt(Problem(self.facts, (claim.negated(),)))
        return (
            hunt.run(min(self.search.deadline, time.monotonic() + _SEARCH_SECONDS), _TRIES)
            is not None
        )

    def establish(self, claim: Relation, share: float | None = None) -> Proof | None:
        """A proof that a new claim has a value and holds."""
        return self.prove(claim, share) if self.defines(claim) else None

    def defines(self, node: Expr) -> bool:
        """Whether the node is shown to have a value at every point."""
        relation = node if isinstance(node, Relation) else Relation("=", node, ZERO)
        return all(
            self.assuming(*obligation.scope)._meets(obligation)
            for obligation in obligations((relation,), self.facts)
        )

    def tree(self, term: "Symbolic") -> Expr | None:
        """The tree of a SymPy term, if it is shown to have a value at every point."""
        tree = tree_of(term)
        return tree if tree is not None and self.defines(tree) else None

    def shows(self, term: "Symbolic", op: Comparison, share: float | None = None) -> bool:
        """Whether a SymPy term is shown to have a value, and to compare so with 0."""
        if term.is_Rational:
            return bool(compare(op, Fraction(term.p)))
        tree = self.tree(term)
        return tree is not None and self.prove(Relation(op, tree, ZERO), share) is not None

    def sign(self, term: "Symbolic", *, strict: bool = True) -> int | None:
        """1 or -1 if the term is shown to keep that sign, where 0 is allowed unless `strict`."""
        if self.shows(term, ">" if strict else ">="):
            return 1
        return -1 if self.shows(term, "<" if strict else "<=") else None

    def conclude(self, argument: str) -> Word:
        """The proof that the work in this context amounts to."""
        return Word(argument, frozenset(self.trusted))

    def _side_share(self) -> float:
        least, most = _SIDE_SECONDS
        left = max(self.search.remaining, least)
        return min(max(_SIDE_SHARE * left, least), most) / left

    def _meets(self, obligation: Obligation) -> bool:
        if obligation.condition is None:
            assert isinstance(obligation.subterm, Sum)
            proof = self.search.converges(self.facts, obligation.subterm, self.search)
            self.trusted.update(proof.rests_on if proof else ())
            return proof is not None
        if any(all(map(self.prove, shortcut)) for shortcut in obligation.shortcuts):
            return True
        return self.assuming(*obligation.case).prove(obligation.condition) is not None
