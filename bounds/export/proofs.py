"""Proofs as data. They are cheap to make, and only those that are used are written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bounds.export.polynomials import order
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Expr, Formulas, Variable, free_variables


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """A proof of `claim`: its first word applied to the others. With none, it is a hypothesis."""

    claim: Expr
    words: tuple["Word", ...] = ()


class Assuming(NamedTuple):
    """A proof for all values of some variables that meet some hypotheses.

    An integer variable brings the hypothesis that it is whole. `first` are proved before `body`.
    """

    variables: tuple[Variable, ...]
    hypotheses: Formulas
    body: Proof | Theorem
    first: tuple[Proof | Theorem, ...] = ()


class Computed(NamedTuple):
    """A statement about some real letters, and the lemma that gives it after a computation."""

    statement: str
    lemma: str
    letters: tuple[str, ...] = ()


class Closed(NamedTuple):
    """A theorem of the kernel, for all values of its variables."""

    theorem: Theorem


Word: TypeAlias = (
    str | Expr | Proof | Theorem | Assuming | Computed | Closed | Callable[[], tuple["Word", ...]]
)
"""A function gives words that are worked out only if the proof is written."""

COMPARISONS = {
    "<": "Below",
    "<=": "AtMost",
    "=": "Equal",
    "!=": "Unequal",
    ">=": "AtLeast",
    ">": "Above",
}


def by(claim: Expr, *words: Word) -> Proof:
    """The proof of the claim that applies the first word to the others."""
    return Proof(claim, words)


def variables_of(*formulas: Expr) -> tuple[Variable, ...]:
    """The free variables, in the order of their names."""
    return tuple(sorted(free_variables(*formulas), key=lambda x: (x.name, x.sort)))


def parameters(theorem: Theorem) -> tuple[tuple[Variable, ...], Formulas]:
    """The variables and the hypotheses of a theorem, in the order in which Coq is given them."""
    hypotheses = tuple(sorted(theorem.hypotheses, key=order))
    return variables_of(theorem.conclusion, *hypotheses), hypotheses
