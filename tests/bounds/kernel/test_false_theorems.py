"""Derivations of something false that come close to going through. Each has to be rejected."""

import pytest

from bounds.elaborate.steps import function_of, use
from bounds.kernel.arithmetic import arithmetic, evaluate, integer
from bounds.kernel.logic import assume, congruence, cut, generalise, instance, specialise, surely
from bounds.kernel.statement import Certified, Claim, demands, granted
from bounds.kernel.syntax import FALSE, whole
from bounds.kernel.theorem import Rejected, Sequent
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Call, Relation, Sum, Variable, bind, number
from tests.bounds.kernel.test_rules import given, said, shown, term

F = Variable("f", Sort.FUNCTION)
X, Y, Z = (Variable(name, random=True) for name in "XYZ")
ZERO, ONE = number(0), number(1)


def mean(operand):
    return Call("E", (operand,))


def test_a_function_of_a_number_cannot_see_other_outcomes():
    """Else X = 0 at one outcome would give E(X) = E(0)."""
    at_a_value = congruence(said("f(X) = f(0)"), given("X = 0"))
    assert shown(instance(at_a_value, F, function_of(term("x"), term("x^2"))))
    with pytest.raises(Rejected):
        instance(at_a_value, F, function_of(Y, mean(Y)))


def test_a_value_cannot_make_an_average_conditional():
    """Else E(Y | Z) would have one value at all outcomes."""
    is_constant = surely(assume(Relation("=", mean(X), ZERO)))
    assert instance(is_constant, X, Y)
    with pytest.raises(Rejected):
        instance(is_constant, X, Call("given", (Y, Z)))


def test_an_equation_cannot_make_an_average_conditional():
    conditional = Call("given", (Y, Z))
    hidden = Binary("+", conditional, ZERO)
    same = surely(arithmetic(Relation("=", hidden, conditional), ZERO))
    for sides in ((hidden, conditional), (conditional, hidden)):
        with pytest.raises(Rejected):
            congruence(Relation("=", *map(mean, sides)), same)


def test_a_value_for_a_random_integer_is_whole_at_every_outcome():
    count = Variable("N", Sort.INTEGER, random=True)
    theorem = instance(surely(integer(count)), count, X)
    assert theorem.hypotheses == {theorem.conclusion} == {Call("surely", (whole(X),))}


@pytest.mark.parametrize("relation", ["sim", "perp", "eqdist"])
def test_a_statement_about_distributions_is_not_one_about_values(relation):
    goal = Relation("=", Call(relation, (X, Y)), Call(relation, (ZERO, Y)))
    assert congruence(goal, assume(Call("surely", (said("X = 0"),))))
    with pytest.raises(Rejected):
        congruence(goal, given("X = 0"))


@pytest.mark.parametrize("inverse", [term("1/A"), Binary("^", term("A"), number(-1))])
def test_the_inverse_of_a_matrix_may_be_zero(inverse):
    """The matrix may be the number 0, and 1/0 = 0 by a lemma."""
    assert use("reciprocals multiply", a=ZERO, b=number(2)).hypotheses == set()
    size = Call("abs", (inverse,))
    with pytest.raises(Rejected):
        arithmetic(Relation("!=", size, ZERO), size)


@pytest.mark.parametrize(
    "parts", [("sum", (FALSE,)), ("prod", ())], ids=["a condition", "a product"]
)
def test_only_a_plain_sum_is_evaluated_as_one(parts):
    """`dataclasses.replace` makes such nodes."""
    assert evaluate(Relation("=", Sum(ONE, term("k"), ONE, number(3)), number(3)))
    with pytest.raises(Rejected):
        evaluate(Relation("=", Sum(ONE, term("k"), ONE, number(3), *parts), number(3)))


def test_a_sequent_is_no_theorem():
    wish = Sequent(frozenset(), FALSE)
    with pytest.raises(Rejected):
        cut(wish)
    with pytest.raises(Rejected):
        Certified((), (), (), {}, (wish,))


def first_demand(claim, *facts):
    return next(demands(facts, [Claim((), (claim,))], (), presupposes=False))


def test_the_index_of_a_sum_does_not_capture_a_quantified_name():
    """Under that capture the divisor would be k' - k' + 1."""
    k, other = term("k"), Variable("k'", Sort.INTEGER)
    divisor = Binary("+", Binary("-", k, other), ONE)
    total = bind("sum", Binary("/", ONE, divisor), k, ONE, term("n"))
    _, need = first_demand(bind("forall", Relation("=", total, total), other), said("k > 0"))
    with pytest.raises(Rejected):
        arithmetic(need, ONE)


def test_a_quantifier_does_not_capture_a_name_in_its_limits():
    """Under that capture its range would be k + 1 <= k, in which all has a value."""
    claim = bind("forall", said("1/k = 1/k"), term("k"), term("k + 1"))
    (guard,), _ = first_demand(claim)
    with pytest.raises(Rejected):
        arithmetic(guard.negated(), ONE)


@pytest.mark.parametrize(
    ("fact", "presupposed"),
    [("1/x > 2", True), ("x = 0 or 1/x > 2", False), ("for all x: x/x <= 1", False)],
)
def test_only_a_comparison_presupposes_its_values(fact, presupposed):
    assert (said("x != 0") in granted((said(fact),), (), presupposes=True)) == presupposed


def test_a_maximum_is_granted_a_value_only_in_its_own_case():
    """For n = 0 its range is empty, and then every number would be above it."""
    bounded = "maximum(f(k), k, -oo, oo, 1 <= k, k <= n) <= 1"
    assert len(granted((), (said(bounded),), presupposes=False)) == 2
    assert not granted((), (said(f"n < 1 or {bounded}"),), presupposes=False)
    guarded = granted((), (said(f"n >= 1 implies {bounded}"),), presupposes=False)
    assert [each.args[0] for each in guarded] == [said("n >= 1")] * 2


INNER = "transposes make an inner product"


@pytest.mark.parametrize("value", ["0*u + 1", "exp(0*u)", "transpose(u)*u", "u*u", "transpose(u)"])
def test_a_term_that_may_be_a_number_is_no_vector(value):
    """Else transpose(1)*v = inner(1, v) would make every vector a number."""
    with pytest.raises(Rejected):
        use(INNER, u=term(value))


@pytest.mark.parametrize("value", ["x*u - v/2", "(A + 1)^(-1)*u", "(A + u*transpose(u))*v"])
def test_a_linear_term_is_a_vector(value):
    assert use(INNER, u=term(value)).conclusion.right.args[0] == term(value)


def test_a_matrix_that_was_taken_for_one_does_not_become_a_row():
    theorem = use(INNER, u=term("A*u"))
    assert instance(theorem, term("A"), term("transpose(B) + 2"))
    with pytest.raises(Rejected):
        instance(theorem, term("A"), term("transpose(u)"))
    with pytest.raises(Rejected):
        specialise(generalise(bind("forall", theorem.conclusion, term("A")), theorem), term("u"))
