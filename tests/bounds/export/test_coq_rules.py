"""Each rule of the kernel, written as a proof that Coq accepts."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from bounds.export import certificates, library, rules
from bounds.export.printing import Printer, Unsupported
from bounds.export.proofs import Assuming, parameters
from bounds.export.writer import Writer
from bounds.kernel.arithmetic import arithmetic, evaluate, integer
from bounds.kernel.calculus import continuity, derivative
from bounds.kernel.logic import assume, congruence, connect, rewrite
from bounds.kernel.theorem import Rejected
from bounds.logic.terms import (
    Binary,
    Call,
    Negation,
    Number,
    Relation,
    Variable,
    map_children,
    number,
)
from tests.bounds.export.helpers import by_arithmetic, formula, needs_coq, term


def test_a_wrong_certificate_is_never_written():
    positive = certificates.given(rules.translated(assume(formula("x > 0"))))
    for goal in ("x > 1", "x < 0", "y > 0"):
        proof = certificates.conclude(formula(goal), positive)
        with pytest.raises(Unsupported, match="no certificate"):
            Writer("t", {}).closed(Assuming((), (formula("x > 0"),), proof))


def _theorems():
    """What the prover seldom asks of the kernel's rules."""
    for identity in (
        "sqrt(x)*x^(3/2) = x^2",
        "(x^(1/3))^2*x^(-1/6) = sqrt(x + 0)",
        "exp(x + y)*exp(x - y) = exp(2*x)",
        "exp(ln(x)/2 + 1) = e*sqrt(x)",
        "sqrt(exp(x))*exp(x/2) = exp(x)",
        "log2(x)*ln(2) = ln(x*1)",
        "1/(1/x + 1/y)*(x + y)/(x*y) = 1",
        "min(a + a, b, x) = min(min(2*a, b), x)",
        "sum(1/k, k, 1, n + n) = sum(1/m, m, 1, 2*n)",
        "sqrt(1) + 0^(1/2) + x^(1 + 1) = 1 + x*x",
    ):
        yield by_arithmetic(identity, "0")
    for form, *facts in (
        ("x*y + 7", "x >= -1", "x <= 2", "y >= -3", "y < 3"),
        ("1/x + 1", "x < -1"),
        ("sqrt(x) - 1.41", "x >= 2"),
        ("0.7 - ln(x)", "x > 0", "x <= 2"),
        ("exp(x) - 0.36", "x >= -1"),
        ("abs(x)", "x != 0"),
        ("3 - max(x, y) + min(x, y)", "x > 0", "y > 0", "x < 1", "y <= 2"),
        ("ceil(x) - floor(y) - 1", "x > 1", "y < 1"),
        ("2 + (-1)^n",),
        ("x^4*y^(-2)", "x != 0", "y != 0"),
        ("x + y", "x > 1", "x < 0"),
    ):
        node = term(form)
        plain = [_with_numbers(formula(fact)) for fact in facts]
        yield arithmetic(Relation(">", node, number(0)), _with_numbers(node), *map(assume, plain))
    for claim in (
        "log2(1/8) = -3",
        "sqrt(9/4) = 1.5",
        "2^(1/3) < 1.26",
        "exp(-40) > 4/10^18",
        "e^pi > 20",
        "floor(ln(1000)) = 6",
        "binomial(10, 3) + binomial(2, 5) = factorial(2 + 3)",
        "sum(1/k, k, 1, 4) = 25/12",
    ):
        yield evaluate(formula(claim))
    yield from map(integer, map(term, ("n*(n + 1)/2", "(n^3 - n)*m/6 + floor(x)", "2*(n/2)")))
    smooth = _with_numbers(
        term("-sqrt(x)*x^(-2) + x^0*x^3/log2(x) + x^x - sin(cos(exp(x))) + x^0.5")
    )
    yield derivative(smooth, Variable("x"), Variable("a"))
    yield continuity(
        Binary("+", smooth, term("max(abs(x), 1, min(x, y))")), Variable("x"), number(2)
    )
    p, q, r = map(formula, ("x > 0", "y <= 0", "a != 0"))
    either, every = Call("or", (p, q, r)), Call("and", (p, q, r))
    yield connect(q, *map(assume, (either, p.negated(), r.negated())))
    yield connect(every, *map(assume, (r, q, p)))
    yield connect(p.negated(), assume(Call("implies", (p, q))), assume(q.negated()))
    yield connect(Call("implies", (every, either)))
    same = congruence(Relation("=", p, formula("y > 0")), assume(formula("x = y")))
    yield rewrite(formula("y > 0"), assume(p), same)


def _with_numbers(node):
    """The reader makes -1 a negation, and the prover a number."""
    match node:
        case Negation(Number(value)):
            return number(-value)
    return map_children(node, _with_numbers)


def _random_term(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        small = number(Fraction(rng.randint(-4, 6), rng.choice([1, 1, 2, 3])))
        return rng.choice([Variable("x"), Variable("y"), small])
    a, b = _random_term(rng, depth - 1), _random_term(rng, depth - 1)
    exponent = number(Fraction(rng.choice([-2, -1, 1, 2, 3]), rng.choice([1, 1, 2, 3])))
    function = rng.choice(["exp", "exp", "ln", "sqrt", "abs", "floor", "ceil", "log2"])
    either = Call(rng.choice(["min", "max"]), (a, b))
    operations = [Binary(op, a, b) for op in "++--**/"]
    others = [Binary("^", a, exponent), Call(function, (a,))]
    return rng.choice([*operations, *others * 3, Negation(a), either])


def _random_theorems(seed=0, count=30):
    """Signs and identities that the kernel accepts."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        a, b = _random_term(rng, 3), _random_term(rng, 1)
        bounds = [
            (x, op, rng.randint(-2, 2))
            for x in "xy"
            for op in rng.sample(["<", "<=", ">", ">=", "!="], 2)
        ]
        facts = [assume(Relation(op, Variable(x), number(c))) for x, op, c in bounds]
        product = Binary("*", *(Call("exp", (x,)) for x in (a, b)))
        left, right = rng.choice(
            [
                (Binary("*", Binary("/", a, b), b), a),
                (Call("exp", (Binary("+", b, a),)), product),
                (Binary("*", Call("sqrt", (a,)), Binary("^", a, number(Fraction(1, 2)))), a),
                (Call("ln", (Binary("-", Binary("+", a, b), b),)), Call("ln", (a,))),
            ]
        )
        with suppress(Rejected):
            if len(found) % 3:
                goal = Relation(rng.choice([">", ">=", "<", "!="]), a, number(0))
                theorem = arithmetic(goal, a, *facts)
            else:
                theorem = arithmetic(Relation("=", left, right), number(0))
            found.append(theorem)
    return found


@needs_coq
@pytest.mark.parametrize("theorems", [_theorems, _random_theorems])
def test_coq_accepts_each_use_of_a_rule(accepts, theorems):
    writer, lines = Writer("t", {}), []
    for count, theorem in enumerate(theorems()):
        stated = Printer().sequent(*parameters(theorem), theorem.conclusion)
        proof = writer.closed(Assuming(*parameters(theorem), theorem))
        lines.append(f"Lemma use_{count} : {stated}.\nProof. exact {proof}. Qed.")
    text = "\n".join([*writer.facts, *lines])
    accepts(f"{library.needed_by(text)}\n{text}")
