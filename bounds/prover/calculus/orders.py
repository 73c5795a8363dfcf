"""How a term behaves as the variable T falls to 0, with the kernel's proof.

A term is like `factor*exp(scale)`. The scale of a product is the sum of the scales, and two scales
are compared by finding how their difference behaves. That ends at the levels 1/T, ln(1/T),
ln(ln(1/T)) and so on, each of which is the scale of the one before. Where leading parts cancel,
l'Hopital's rule finds the next. SymPy's `limit`, which is known to err, has no part in it.
"""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.calculus import everywhere, limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import (
    ONE,
    ZERO,
    Stuck,
    assumed,
    function_of,
    gap,
    is_identity,
    parts,
    restated,
    stated,
    supply,
    use,
    with_values,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.calculus import continuity, derivative
from bounds.kernel.logic import connect, rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.definedness import obligations
from bounds.logic.formulas import size
from bounds.logic.fragments import scalar_part
from bounds.logic.relevance import related
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Operator,
    Relation,
    Variable,
    free_variables,
    number,
)
from bounds.prover.calculus.scales import (
    LEVELS,
    coefficients,
    collected,
    is_nought,
    law,
    level_grows,
    moves,
    of_levels,
    respelled_limit,
    simplified,
)
from bounds.prover.sums.context import Context, tree_of, tried

_X, _Y, _Z = Variable("#x"), Variable("#y"), Variable("#z")
_MINUS_ONE, _TWO = number(-1), number(2)
_POSITIVE = Relation(">", T, ZERO)
_MOST_DERIVATIVES = 5
_MOST_SYMBOLS = 400
_MOST_REMEMBERED = 1024


_limits: dict[Hashable, Theorem] = {}


class Order(NamedTuple):
    """The proof that `term/exp(scale)` approaches `factor`. With a factor of 0, it is a bound."""

    term: Expr
    scale: Expr
    proof: Theorem

    @property
    def factor(self) -> Expr:
        return limit_in(self.proof)

    def letters(self, term: str = "f", scale: str = "phi", factor: str = "a") -> dict[str, Expr]:
        """Values for the letters of a lemma."""
        return {term: self.term, scale: self.scale, factor: self.factor}


def limit_of(term: Expr, context: Context, kind: "type[Orders] | None" = None) -> Theorem | None:
    """That a term in T approaches some finite value, from the facts."""
    key = (term, related(context.facts, free_variables(term)))
    if key not in _limits:
        if (found := tried(lambda: context.close((kind or Orders)(context).limit(term)))) is None:
            return None
        if len(_limits) > _MOST_REMEMBERED:
            _limits.clear()
        _limits[key] = found
    return _limits[key] if _limits[key].hypotheses <= set(context.facts) else None


class Orders:
    """Its theorems assume what they need of the constants, and it raises `Stuck` at its limits."""

    slack: Expr = LEVELS[4]
    """What is added to a scale to make a bounded quotient vanish."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._found: dict[Expr, Order] = {}
        self._sizes: dict[Expr, Theorem | None] = {}
        self._derivatives = 0

    def limit(self, term: Expr) -> Theorem:
        """That the term approaches some finite value."""
        return self._limit_of(self.of(term))

    def exp_limit(self, scale: Expr) -> Theorem:
        """That `exp(scale)` approaches some finite value."""
        if scale not in self._sizes:
            self._sizes[scale] = tried(self._exp_limit, scale)
        if (found := self._sizes[scale]) is None:
            raise Stuck("the term may be unbounded")
        return found

    def of(self, term: Expr) -> Order:
        """The order of a term."""
        if term not in self._found:
            if self.context.search.remaining <= 0 or size(term) > _MOST_SYMBOLS:
                raise Stuck("the term is too large for the time")
            self._found[term] = self.rule(term)
        return self._found[term]

    def on_scale(self, order: Order, scale: Expr) -> Order:
        """The same term on a scale that is no smaller."""
        if order.scale == scale:
            return order
        ratio = self.exp_limit(Binary("-", order.scale, scale))
        letters = {**order.letters(), "psi": scale, "b": limit_in(ratio)}
        return Order(order.term, scale, law("another scale", order.proof, ratio, **letters))

    def soon(self, name: str, fact: Theorem, *proofs: Theorem, **values: Expr) -> Theorem:
        """A lemma that needs a fact for all small T, which holds once its hypotheses on T do."""
        guard, tends, fact = self.eventually(fact)
        lemma = law(name, tends, *proofs, h=guard, d=limit_in(tends), **values)
        return supply(lemma, everywhere(lemma, T, fact))

    def eventually(self, fact: Theorem) -> tuple[Expr, Theorem, Theorem]:
        """A guard, its positive limit, and the fact from `T > 0` and `guard > 0` alone."""
        guard: Expr = ONE
        tends = use("a constant's limit", c=ONE)
        while moving := [h for h in fact.hypotheses - {_POSITIVE, _above(guard)} if moves(h)]:
            (need,) = scalar_part([max(moving, key=lambda h: (size(h), repr(h)))])
            plain = tried(arithmetic, need, gap(need), assumed(_POSITIVE))
            if plain and need not in plain.hypotheses:
                fact = supply(fact, plain)
                continue
            order = self.of(need.left if need.right == ZERO else gap(need))
            if self.context.sign(simplified(order.factor)) == -1:
                order = self.of(Negation(order.term))
            own = Binary("/", order.term, Call("exp", (order.scale,)))
            limits = {"a": limit_in(tends), "b": order.factor}
            tends = law("the limit of a min", tends, order.proof, f=guard, g=own, **limits)
            both = [with_values(half, {_X: guard, _Y: own}) for half in _both_positive()]
            fact = supply(fact, both[0], supply(_by_guard(need, order), both[1]))
            guard = Call("min", (guard, own))
        return guard, tends, fact

    def equal(self, term: Expr, order: Order, equation: Theorem | None = None) -> Order:
        """The order of a term that in the end equals another, by default as an identity."""
        if term == order.term:
            return order
        equation = equation or self._identity(term, order.term)
        letters = {**order.letters("g"), "f": term}
        proof = self.soon("the order of equal terms", equation, order.proof, **letters)
        return Order(term, order.scale, proof)

    def ends(self, term: Expr) -> tuple[Theorem, Theorem] | None:
        """That `low <= term` and `term <= high`, for a term that may jump or swing."""
        match term:
            case Call("floor", (a,)):
                below, above = parts(use("floor", a=a))
                return restated(_below(Binary("-", a, ONE), term), above), below
            case Call("ceil", (a,)):
                below, above = parts(use("ceil", a=a))
                return above, restated(_below(term, Binary("+", a, ONE)), below)
            case Call("sin" | "cos" | "arctan" as function, (a,)) if not tried(self.limit, a):
                low, high, *_ = parts(use(function, a=a))
                return low, high
            case Binary("^", a, x) if moves(x) and not moves(a):
                if self.context.prove(_above(a)):
                    return None
                most: Expr = Call("abs", (a,))
                if not self.context.prove(_above(most)):
                    is_small = self.context.prove(_below(most, ONE))
                    most = Binary("/", Binary("+", most, ONE), _TWO if is_small else ONE)
                low, high = parts(use("the size of a power", a=a, b=most, x=x))
                return low, high
        return None

    def _between(self, term: Expr, low: Theorem, high: Theorem) -> Order:
        ends = self._aligned(self.of(stated(low).left), self.of(stated(high).right))
        if not is_nought(Binary("-", ends[0].factor, ends[1].factor)):
            ends = [self.on_scale(end, Binary("+", end.scale, self.slack)) for end in ends]
        low = restated(_below(ends[0].term, term), low)
        high = restated(_below(term, ends[1].term), high)
        both = connect(Call("and", (low.conclusion, high.conclusion)), low, high)
        letters = {**ends[0].letters("g"), "psi": ends[1].term, "b": ends[1].factor, "f": term}
        proof = self.soon("a squeeze", both, *(end.proof for end in ends), **letters)
        return Order(term, ends[0].scale, proof)

    def rule(self, term: Expr) -> Order:
        """The order of a term, from those of its parts."""
        if not moves(term):
            return _of_limit(term, use("a constant's limit", c=term))
        if term == T:
            return Order(T, Negation(LEVELS[1]), parts(use("the order of t"))[0])
        if term in LEVELS[:-1]:
            grows = level_grows(LEVELS.index(term))
            return Order(
                term, Call("ln", (term,)), law("the order of a growing term", grows, f=term)
            )
        if ends := self.ends(term):
            return self._between(term, *ends)
        match term:
            case Binary("+" | "-" as op, a, b):
                first, second = self._aligned(self.of(a), self.of(b))
                letters = {**first.letters(), "g": b, "b": second.factor}
                proof = law(f"the order of f {op} g", first.proof, second.proof, **letters)
                return self._refined(Order(term, first.scale, proof))
            case Binary("*" | "/" as op, a, b):
                return _product(op, self.of(a), self.of(b))
            case Binary("^", base, p) if not moves(p):
                order = self.of(base)
                proof = law("the order of a power", order.proof, p=p, **order.letters())
                return Order(term, Binary("*", p, order.scale), proof)
            case Binary("^", base, exponent):
                equation = use("a power of a positive number", a=base, b=exponent)
                return self.equal(term, self.of(stated(equation).right), equation)
            case Call(function, (argument,)) if function not in ("sqrt", "log2"):
                return self._of_call(term, function, argument)
            case Call("min" | "max" as function, (a, b)):
                is_less = self.context.sign(self.of(Binary("-", a, b)).factor) == -1
                is_first = is_less == (function == "min")
                choice = use(f"{function} takes the {'first' if is_first else 'second'}", a=a, b=b)
                return self.equal(term, self.of(stated(choice).right), choice)
        return self.equal(term, self.of(_respelled(term)))

    def _of_call(self, term: Expr, function: str, argument: Expr) -> Order:
        if function == "exp":
            return Order(term, argument, law("the order of exp", f=argument))
        order = self.of(argument)
        if function == "abs":
            proof = law("the order of a size", order.proof, **order.letters())
            return Order(term, order.scale, proof)
        if function == "ln":
            scale = self._of_scale(order.scale)
            if grows := self._growth(scale):
                letters = {**order.letters(), "psi": scale.scale, "b": scale.factor}
                proof = law("the order of ln", order.proof, scale.proof, grows, **letters)
                return Order(term, scale.scale, proof)
        inner = _composed(Call(function, (_X,)), argument, self.limit(argument))
        return self._refined(_of_limit(term, inner))

    def _exp_limit(self, scale: Expr) -> Theorem:
        if not moves(scale):
            return self._tidied(use("a constant's limit", c=Call("exp", (scale,))))
        weights, equation = collected(scale)
        if not any(map(moves, weights)):
            known = use("a constant's limit", c=Call("exp", (stated(equation).right,)))
            return self._tidied(respelled_limit(scale, known, equation))
        if known_by_levels := of_levels(weights):
            return respelled_limit(scale, known_by_levels, equation)
        order = self._of_scale(scale)
        if grows := self._growth(order):
            if not self.context.prove(Relation("<", simplified(order.factor), ZERO)):
                raise Stuck("the term may be unbounded")
            return law("exp vanishes", order.proof, grows, **order.letters())
        return self._tidied(_composed(Call("exp", (_X,)), scale, self._limit_of(order)))

    def _limit_of(self, order: Order) -> Theorem:
        size = self.exp_limit(order.scale)
        found = law("a limit by its order", order.proof, size, b=limit_in(size), **order.letters())
        return self._tidied(found)

    def _of_scale(self, scale: Expr) -> Order:
        _, equation = collected(scale)
        return self.equal(scale, self.of(stated(equation).right), equation)

    def _growth(self, order: Order) -> Theorem | None:
        """That the order's scale grows without bound, if it does."""
        vanishes = tried(self.exp_limit, Negation(order.scale))
        return vanishes if vanishes and limit_in(vanishes) == ZERO else None

    def _aligned(self, first: Order, second: Order) -> list[Order]:
        """Both on the larger of their scales."""
        if moved := tried(self.on_scale, second, first.scale):
            return [first, moved]
        return [self.on_scale(first, second.scale), second]

    def _refined(self, order: Order) -> Order:
        """A sharper order, if the leading parts have cancelled."""
        if not is_nought(order.factor) or self._derivatives >= _MOST_DERIVATIVES:
            return order
        self._derivatives += 1
        try:
            return tried(self._by_algebra, order) or tried(self._by_derivative, order) or order
        finally:
            self._derivatives -= 1

    def _by_algebra(self, order: Order) -> Order | None:
        """Like parts may cancel outright, and logarithms once they are joined or split."""
        if self._derivatives > 1:
            return None
        term = to_sympy(order.term)
        joined = sympy.Add(*(sympy.logcombine(c, force=True) * m for m, c in _by_power(term)))
        split = sympy.expand_mul(sympy.expand_log(term, force=True))
        for guess in dict.fromkeys((joined, split)):
            found = tried(self.of, tree) if (tree := tree_of(guess)) != order.term else None
            if found and not is_nought(found.factor):
                return self.equal(order.term, found)
        return None

    def _by_derivative(self, order: Order) -> Order:
        """A term that does not vanish is first divided by its scale."""
        if is_identity(order.term, ZERO):
            nothing = Binary("*", ZERO, Call("exp", (Negation(LEVELS[0]),)))
            return self.equal(order.term, self.of(nothing))
        is_small = tried(self.exp_limit, order.scale)
        if not is_small and LEVELS[2] in collected(order.scale)[0]:
            raise Stuck("a logarithm does not go away by differentiation")
        unit = ONE if is_small else Call("exp", (order.scale,))
        bound = _product("/", order, self.of(unit))
        small = simplified(bound.term)
        vanishes = self._limit_of(self.equal(small, bound))
        smooth, value = parts(derivative(small, T, T))
        slope = self.of(tree_of(sympy.factor(to_sympy(stated(value).right))))
        p = simplified(Binary("-", ONE, coefficients(slope.scale).get(LEVELS[1], ZERO)))
        if not self.context.prove(_above(p)):
            raise Stuck("the derivative is not like a power")
        slope = self.on_scale(slope, Binary("*", Binary("-", ONE, p), LEVELS[1]))
        same = self._identity(stated(value).right, slope.term)
        value = rewrite(Relation("=", stated(value).left, slope.term), value, same)
        fact = connect(Call("and", (smooth.conclusion, value.conclusion)), smooth, value)
        letters = {"f": small, "g": slope.term, "a": slope.factor, "p": p}
        proof = self.soon("l'Hopital's rule", fact, vanishes, slope.proof, **letters)
        refined = Order(small, Negation(Binary("*", p, LEVELS[1])), proof)
        return self.equal(order.term, _product("*", refined, self.of(unit)))

    def _identity(self, left: Expr, right: Expr) -> Theorem:
        """That two terms are equal, assuming that they have values."""
        claim = Relation("=", left, right)
        if is_identity(left, right):
            return arithmetic(claim, ZERO)
        needs = [o.shortcuts[0][0] if o.case else o.condition for o in obligations((claim,), ())]
        domain = scalar_part(need for need in needs if need and moves(need))
        return self.context.assuming(_POSITIVE, *domain).show(claim)

    def _tidied(self, limit: Theorem) -> Theorem:
        """The same limit, with its value simplified."""
        value, claim = limit_in(limit), limit.conclusion
        assert isinstance(claim, Binder)
        if (plain := simplified(value)) == value:
            return limit
        goal = replace(claim, upper=plain)
        return rewrite(goal, limit, assumed(Relation("=", value, plain)))


def _by_power(term: Symbolic) -> Iterable[tuple[Symbolic, Symbolic]]:
    """The term's parts, with the logarithms that share a factor added up."""
    groups: dict[Symbolic, Symbolic] = {}
    for part in sympy.Add.make_args(sympy.expand_mul(term)):
        factor, logarithms = part.as_independent(sympy.log, as_Add=False)
        weight, rest = factor.as_coeff_Mul()
        groups[rest] = groups.get(rest, 0) + weight * logarithms
    return groups.items()


def _above(term: Expr) -> Relation:
    return Relation(">", term, ZERO)


def _below(low: Expr, high: Expr) -> Relation:
    return Relation("<=", low, high)


def _of_limit(term: Expr, limit: Theorem) -> Order:
    return Order(term, ZERO, law("the order of a limit", limit, f=term, a=limit_in(limit)))


def _product(op: Operator, first: Order, second: Order) -> Order:
    letters = {**first.letters(), **second.letters("g", "psi", "b")}
    proof = law(f"the order of f {op} g", first.proof, second.proof, **letters)
    scale = Binary("+" if op == "*" else "-", first.scale, second.scale)
    return Order(Binary(op, first.term, second.term), scale, proof)


def _composed(outer: Expr, argument: Expr, inner: Theorem) -> Theorem:
    """The limit of a function of `_X` at an argument that has a limit."""
    letters = {"f": function_of(_X, outer), "g": function_of(T, argument), "a": limit_in(inner)}
    lemma = use("a limit inside a continuous term", **letters)
    return supply(lemma, inner, continuity(outer, _X, limit_in(inner)))


def _respelled(term: Expr) -> Expr:
    """The term by operations that have a rule."""
    match term:
        case Negation(a):
            return Binary("*", _MINUS_ONE, a)
        case Call("sqrt", (a,)):
            return Binary("^", a, number(Fraction(1, 2)))
        case Call("log2", args):
            return Binary("/", Call("ln", args), Call("ln", (_TWO,)))
        case Call("min" | "max" as function, args):
            return reduce(lambda a, b: Call(function, (a, b)), args)
    raise Stuck("the term's order is unknown")


@cache
def _both_positive() -> list[Theorem]:
    """That `_X` is positive, and `_Y`, if the lesser is."""
    least = assumed(_above(Call("min", (_X, _Y))))
    return [
        arithmetic(_above(x), Binary("-", gap(least), gap(bound)), least, bound)
        for x, bound in zip((_X, _Y), parts(use("min", a=_X, b=_Y)), strict=True)
    ]


def _by_guard(need: Relation, order: Order) -> Theorem:
    """The need, where `order.term/exp(scale)` is positive. That term is plus or minus its gap."""
    left, right = _X, (ZERO if need.right == ZERO else _Y)
    plain = Relation(need.op, left, right)
    term = left if right == ZERO else gap(plain)
    is_turned = order.term not in (need.left, gap(need))
    unit = Call("exp", (_Z,))
    guard = Binary("/", Negation(term) if is_turned else term, unit)
    form = Binary("*", guard, Negation(unit) if is_turned else unit)
    law_of_signs = arithmetic(plain, form, assumed(_above(guard)))
    return with_values(law_of_signs, {_X: need.left, _Y: need.right, _Z: order.scale})
