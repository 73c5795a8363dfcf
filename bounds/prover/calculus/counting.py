"""Orders of terms in a growing integer, which may hold sums, factorials and binomials."""

from itertools import islice

from bounds.elaborate.calculus import limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import (
    Stuck,
    assumed,
    function_of,
    restated,
    stated,
    supply,
    use,
    with_values,
)
from bounds.kernel.logic import congruence, rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import exchanged
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binder,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    number,
    substitute,
)
from bounds.prover.calculus.orders import Order, Orders
from bounds.prover.calculus.scales import LEVELS, moves
from bounds.prover.sums.context import Context
from bounds.prover.sums.estimates import closed_form
from bounds.prover.sums.integral import by_integral
from bounds.prover.sums.places import is_call, outermost, swapped
from bounds.prover.sums.summation import Side, Summation

COUNTER = Call("floor", (LEVELS[0],))
"""An integer that grows as T falls."""

_N, _X = Variable("#n", Sort.INTEGER), Variable("#argument")
_LARGE = Relation(">=", _N, number(100))
_MOST_GUESSES = 8
_STIRLING = (
    "factorial(n) >= sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n + 1))",
    "factorial(n) <= sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n))",
)


def turned(theorem: Theorem) -> Theorem:
    """The comparison with its sides exchanged."""
    claim, y = stated(theorem), Variable("#other")
    plain = Relation(claim.op, _X, y)
    goal = Relation("<=" if ">" in claim.op else ">=", y, _X)
    law = with_values(restated(goal, assumed(plain)), {_X: claim.left, y: claim.right})
    return supply(law, theorem)


class Counting(Orders):
    """A term with none of those is studied in a real variable, where it can be differentiated."""

    slack = exchanged(Orders.slack, {LEVELS[0]: COUNTER})

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._real = Orders(context)
        self._exact: dict[Expr, Theorem | None] = {}

    def exp_limit(self, scale: Expr) -> Theorem:
        return _along_integers(self._real.exp_limit(exchanged(scale, {COUNTER: LEVELS[0]})))

    def rule(self, term: Expr) -> Order:
        nodes = [node for node in outermost(term) if moves(node)]
        if not nodes:
            order = self._real.of(exchanged(term, {COUNTER: LEVELS[0]}))
            return Order(
                term, exchanged(order.scale, {LEVELS[0]: COUNTER}), _along_integers(order.proof)
            )
        if equations := [*filter(None, map(self._value, nodes))]:
            plain = swapped(term, {stated(e).left: stated(e).right for e in equations})
            same = congruence(Relation("=", term, plain), *equations)
            return self.equal(term, self.of(plain), same)
        return super().rule(term)

    def ends(self, term: Expr) -> tuple[Theorem, Theorem] | None:
        if isinstance(term, Sum):
            return turned(self._bound(term, ">=")), self._bound(term, "<=")
        if is_call(term, "factorial"):
            low, high = (use(name, n=children(term)[0]) for name in _STIRLING)
            return turned(low), high
        return super().ends(term)

    def _value(self, node: Expr) -> Theorem | None:
        if is_call(node, "binomial"):
            return use("a binomial by factorials", **dict(zip("nk", children(node), strict=True)))
        if isinstance(node, Sum) and node not in self._exact:
            found = closed_form(self._sum(node))
            self._exact[node] = _about(node, found.theorem) if found and found.theorem else None
        return self._exact.get(node)

    def _bound(self, node: Sum, side: Side) -> Theorem:
        for guess in islice(by_integral(self._sum(node), side), _MOST_GUESSES):
            if guess.theorem:
                return _about(node, guess.theorem)
        raise Stuck("the sum has no bound")

    def _sum(self, node: Sum) -> Summation:
        counted = exchanged(node, {COUNTER: _N})
        if not isinstance(counted, Sum) or moves(counted):
            raise Stuck("the sum is not in a growing integer")
        return Summation.of(counted, self.context.assuming(_LARGE))


def _about(node: Sum, theorem: Theorem) -> Theorem:
    found = with_values(theorem, {_N: COUNTER})
    return rewrite(Relation(stated(found).op, node, stated(found).right), found)


def _along_integers(limit: Theorem) -> Theorem:
    assert isinstance(limit.conclusion, Binder)
    term = substitute(limit.conclusion.term, {limit.conclusion.index: T})
    f = function_of(_X, exchanged(term, {LEVELS[0]: _X}))
    return supply(use("a limit along the integers", f=f, c=limit_in(limit)), limit)
