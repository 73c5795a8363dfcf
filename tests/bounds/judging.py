"""Short ways to write the formulas that the tests of the judge use."""

from fractions import Fraction

from bounds.language.plain import read_expression, read_statement
from bounds.language.tree import Variable
from bounds.prover.verdict import judge

VARIABLES = {name: Variable(name) for name in ("x", "y", "z", "a", "p", "q", "eps", "delta")}
VARIABLES |= {name: Variable(name, integer=True) for name in ("n", "m", "N")}


def expression(text):
    return read_expression(text, VARIABLES.values())


def statement(text):
    return read_statement(text, VARIABLES.values()) if text else ()


def point(**values):
    return {VARIABLES[name]: Fraction(value) for name, value in values.items()}


def judged(assume, claim, seconds=120):
    """The limit is generous, so that a busy machine gives the same verdicts."""
    return judge(statement(assume), statement(claim), seconds)
