"""The bridge to SymPy keeps values, and keeps SymPy away from what it misjudges."""

import pytest
import sympy

from bounds.algebra.symbolic import UntranslatableError, from_sympy, to_sympy
from bounds.language.plain import read_expression
from bounds.language.printing import to_text
from bounds.logic.sorts import Sort
from bounds.logic.terms import Variable

VARIABLES = [Variable("x"), Variable("E"), Variable("N", Sort.INTEGER)]


@pytest.mark.parametrize(
    "text",
    ["2*ln(N/x)/E^2", "1 - sqrt(x)", "max(x, ceil(E))", "sum(x^k, k, 5, N)", "binomial(N, 2)"],
)
def test_round_trip(text):
    assert to_text(from_sympy(to_sympy(read_expression(text, VARIABLES)), VARIABLES)) == text


@pytest.mark.parametrize("text", ["floor(log2(2^31 - 1) + 1)", "sum(k, k, 5, 2)"])
def test_traps_are_not_evaluated(text):
    assert not to_sympy(read_expression(text, [])).doit().is_Integer


@pytest.mark.parametrize("term", [sympy.LambertW(2), sympy.I, sympy.Float(0.1), sympy.Symbol("y")])
def test_terms_outside_the_language_are_refused(term):
    with pytest.raises(UntranslatableError):
        from_sympy(term, VARIABLES)
