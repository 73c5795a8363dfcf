"""Short ways to write the formulas that the tests of the judge use."""

import time
from fractions import Fraction

from bounds.language.plain import read_expression, read_statement
from bounds.logic.sorts import Sort
from bounds.logic.terms import Variable
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication
from bounds.prover.verdict import decide

VARIABLES = {name: Variable(name) for name in ("x", "y", "z", "a", "p", "q", "eps", "delta")}
VARIABLES |= {name: Variable(name, Sort.INTEGER) for name in ("n", "m", "N")}


def expression(text):
    return read_expression(text, VARIABLES.values())


def statement(text):
    return read_statement(text, VARIABLES.values()) if text else ()


def point(**values):
    return {VARIABLES[name]: Fraction(value) for name, value in values.items()}


def judged(assume, claim):
    """One pass in this process, with so much time that a busy machine gives the same verdict."""
    effort = Effort(time.monotonic() + 120)
    return decide(statement(assume), [Implication((), statement(claim))], effort)
