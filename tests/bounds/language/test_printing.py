import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings

from bounds.documents.reader import read_document
from bounds.language.limits import Budget
from bounds.language.plain import read_expression, read_statement
from bounds.language.printing import to_latex, to_mathml, to_text
from bounds.language.source import ReadError
from bounds.logic.terms import Binary, Number, Variable, subterms
from tests.bounds.trees import expressions, relations

NAMES = ("x", "eps", "eta_hat_b", "gap", "N", "p'", "x_1")
VARIABLES = [Variable(name) for name in NAMES]
RELATIONS = relations(expressions(VARIABLES, infinite=True))


def is_readable(relation):
    """The readers refuse huge numbers, and the strategy may prime a sum's index."""
    try:
        Budget().admit(relation, 0)
    except ReadError:
        return False
    return all(getattr(node, "name", "") != "k'" for node in subterms(relation))


@settings(max_examples=200)
@given(RELATIONS)
def test_every_notation_reads_back_as_the_same_tree(relation):
    assume(is_readable(relation))
    assert read_statement(to_text(relation), VARIABLES) == (relation,)
    document = f"% pac: real {', '.join(NAMES)}\n\\[ {to_latex(relation)} \\]"
    (step,) = read_document(document).entries
    assert getattr(step, "claim", step) == (relation,)
    assert ElementTree.fromstring(to_mathml(relation)).tag == "math"


@pytest.mark.parametrize(
    ("value", "text"),
    [(-2, "x^(-2)"), ("1/3", "x^(1/3)"), ("-1/3", "x^(-1/3)"), ("1/8", "x^0.125")],
)
def test_any_rational_is_printed_exactly(value, text):
    assert to_text(Binary("^", Variable("x"), Number(Fraction(value)))) == text


def test_a_statement_is_printed_as_a_chain_where_it_is_one():
    assert to_text(read_statement("0 < x, x < 1, N >= 1", VARIABLES)) == "0 < x < 1, N >= 1"


def test_latex_looks_as_people_write_it():
    tree = read_expression("2/(eps^2*(1 - 2*eta_hat_b))*ln(2*N/gap)", VARIABLES)
    assert to_latex(tree) == (
        r"\frac{2}{\varepsilon^{2} (1 - 2 \hat{\eta}_{b})} \ln\left(\frac{2 N}{\mathrm{gap}}\right)"
    )


def test_mathml_escapes_names_and_signs():
    (relation,) = read_statement("x < 1", VARIABLES)
    tree = ElementTree.fromstring(to_mathml(relation.map(lambda _: Variable("<b>&"))))
    assert "".join(tree.itertext()) == "<b>&<<b>&"


@pytest.mark.parametrize(
    ("name", "latex", "shown"),
    [
        ("x_t_plus_1", "x_{t+1}", "xt+1"),
        ("w_t_i", "w_{t,i}", "wt,i"),
        ("x_star", "x^{*}", "x∗"),
        ("x_bf_hat", r"\hat{\mathbf{x}}", "\N{MATHEMATICAL BOLD SMALL X}^"),
        ("H_cal", r"\mathcal{H}", "\N{SCRIPT CAPITAL H}"),
    ],
)
def test_a_name_is_typeset_as_it_was_written(name, latex, shown):
    assert to_latex(Variable(name)) == latex
    assert re.sub("<.*?>", "", to_mathml(Variable(name))) == shown
