"""The kernel's estimates of ln and exp, in normal form."""

import re
from functools import cache
from typing import NamedTuple

from bounds.algebra.signs import Constraint
from bounds.algebra.terms import Term, unknown
from bounds.algebra.trees import to_constraint, to_term
from bounds.elaborate.steps import stated
from bounds.kernel.lemmas import lemma as kernel_lemma
from bounds.kernel.table.numbers import ESTIMATES
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import Relation, Variable, number

_A = Variable("a")
U = unknown(_A)


class Lemma(NamedTuple):
    """A bound on a function of one variable."""

    function: str
    op: str
    bound: str

    @property
    def name(self) -> str:
        """What the kernel calls it."""
        return f"{self.function}(a) {self.op} {self.bound}"

    @property
    def statement(self) -> str:
        """The inequality in plain notation, in a letter that few users take."""
        return re.sub(r"\ba\b", "u", self.name)


LEMMAS = tuple(Lemma(*re.findall(r"\|- (\w+)\(a\) (\S+) (.*)", text)[0]) for text in ESTIMATES)


@cache
def parsed(lemma: Lemma) -> tuple[Term, tuple[Constraint, ...]]:
    """The bound, and the conditions beyond that it has a value, as terms in U."""
    theorem = kernel_lemma(lemma.name)
    when = theorem.hypotheses - {Relation(">", _A, number(0))}
    conditions = sorted(map(to_constraint, scalar_part(when)), key=lambda c: c.term.key)
    return to_term(stated(theorem).right), tuple(conditions)
