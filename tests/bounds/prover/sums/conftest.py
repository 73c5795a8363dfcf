import time

import pytest

from bounds.language.plain import read_expression, read_statement
from bounds.logic.sorts import Sort
from bounds.logic.terms import Variable
from bounds.prover.goal import Goal
from bounds.prover.prove import afresh
from bounds.prover.sums.context import Context

VARIABLES = [*(Variable(name, Sort.INTEGER) for name in "nmd"), *map(Variable, "aqP")]


class Reader:
    """Formulas in the integers n, m, d and the reals a, q, P."""

    def expression(self, text):
        return read_expression(text, VARIABLES)

    def facts(self, text):
        return read_statement(text, VARIABLES) if text else ()

    def goal(self, facts, claim):
        return Goal(self.facts(facts), *self.facts(claim))

    def context(self, facts):
        search = afresh(time.monotonic() + 120)
        return Context(self.facts(facts), search)


@pytest.fixture
def read():
    return Reader()
