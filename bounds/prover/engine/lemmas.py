"""The library of named estimates of ln and exp.

None is taken on trust: the tests have the prover show each one without the library.
"""

from functools import cache
from typing import NamedTuple

from bounds.algebra.signs import Constraint
from bounds.algebra.terms import Term, unknown
from bounds.algebra.trees import to_constraint, to_term
from bounds.language.plain import read_expression, read_statement
from bounds.logic.terms import Variable

_U = Variable("u")
U = unknown(_U)


class Lemma(NamedTuple):
    """A bound on a function of u, which holds wherever it has a value and `when` holds."""

    function: str
    op: str
    bound: str
    when: str = ""

    @property
    def statement(self) -> str:
        """The inequality in plain notation."""
        return f"{self.function}(u) {self.op} {self.bound}"


# Lower bounds on ln(u) are these at 1/u.
LEMMAS = (
    Lemma("ln", "<=", "u - 1"),
    Lemma("ln", "<=", "u/e"),
    Lemma("ln", "<=", "(u - 1)*(u + 5)/(4*u + 2)"),
    Lemma("ln", "<=", "2*(u - 1)/(u + 1)", "u <= 1"),
    Lemma("ln", "<=", "2*sqrt(u) - 2"),
    Lemma("ln", "<=", "(u - 1)/sqrt(u)", "u >= 1"),
    Lemma("ln", "<=", "2*sqrt(u)/e"),
    Lemma("ln", "<=", "3*(u^2 - 1)/(u^2 + 4*u + 1)", "u <= 1"),
    Lemma("exp", ">=", "1 + u"),
    Lemma("exp", ">=", "e*u"),
    Lemma("exp", ">=", "1 + u + u^2/2", "u >= 0"),
    Lemma("exp", ">=", "1 + u + u^2/2 + u^3/6"),
    Lemma("exp", ">=", "(2 + u)/(2 - u)", "u <= 0"),
    Lemma("exp", "<=", "1/(1 - u)", "u < 1"),
    Lemma("exp", "<=", "1 + u + u^2/2", "u <= 0"),
    Lemma("exp", "<=", "-1/(e*u)", "u < 0"),
    Lemma("exp", "<=", "1/(1 - u + u^2/2)", "u <= 0"),
    Lemma("exp", "<=", "1 + u + (e - 2)*u^2", "u <= 1"),
    Lemma("exp", "<=", "(2 + u)/(2 - u)", "0 <= u < 2"),
    Lemma("exp", "<=", "1 + u + u^2/(2 - 2*u/3)", "0 <= u < 3"),
)


@cache
def parsed(lemma: Lemma) -> tuple[Term, tuple[Constraint, ...]]:
    """The bound and the conditions, as terms in U."""
    when = read_statement(lemma.when, [_U]) if lemma.when else ()
    return to_term(read_expression(lemma.bound, [_U])), tuple(map(to_constraint, when))
