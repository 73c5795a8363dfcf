"""How a term behaves as the variable T falls to 0, with the kernel's proof.

A term is like `factor*exp(scale)`. The scale of a product is the sum of the scales, and two scales
are compared by finding how their difference behaves. That ends at the levels 1/T, ln(1/T),
ln(ln(1/T)) and so on, each of which is the scale of the one before. Where leading parts cancel,
l'Hopital's rule finds the next. SymPy's `limit`, which is known to err, has no part in it.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import sympy

from bounds.algebra.symbolic import to_sympy
from bounds.algebra.trees import to_term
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
    times,
    total,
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
from bounds.logic.symbols import SYMBOLS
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
    substitute,
)
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.places import replaced, swapped

LEVELS: list[Expr] = [Binary("/", ONE, T)]
for _ in range(7):
    LEVELS.append(Call("ln", (LEVELS[-1],)))

_X, _Y, _Z = Variable("#x"), Variable("#y"), Variable("#z")
_MINUS_ONE, _TWO = number(-1), number(2)
_POSITIVE = Relation(">", T, ZERO)
_FUNCTIONS = ("f", "g", "h", "phi", "psi")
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


def law(name: str, *proofs: Theorem, **values: Expr) -> Theorem:
    """A lemma whose functions are terms in T, without the hypotheses that are proved."""
    letters = {x: function_of(T, v) if x in _FUNCTIONS else v for x, v in values.items()}
    return supply(use(name, **letters), *proofs)


def at_infinity(term: Expr, x: Variable) -> Expr:
    """The term as x grows."""
    return substitute(term, {x: LEVELS[0]})


def is_nought(constant: Expr) -> bool:
    """Whether the constant is 0 by simplification."""
    return not to_term(constant)


def coefficients(scale: Expr) -> dict[Expr, Expr]:
    """The scale as a sum of constants times terms. Its constant part goes with 1."""
    if not _moves(scale):
        return {ONE: scale}
    weighted: list[tuple[Expr, Callable[[Expr], Expr]]]
    match scale:
        case Negation(a):
            weighted = [(a, Negation)]
        case Binary("+" | "-" as op, a, b):
            weighted = [(a, lambda c: c), (b, Negation if op == "-" else lambda c: c)]
        case Binary("*" | "/" as op, a, b) if not _moves(b):
            weighted = [(a, lambda c: Binary(op, c, b))]
        case Binary("*", a, b) if not _moves(a):
            weighted = [(b, lambda c: Binary("*", a, c))]
        case _:
            return {scale: ONE}
    found: dict[Expr, Expr] = {}
    for part, weigh in weighted:
        for basis, c in coefficients(part).items():
            found[basis] = Binary("+", found[basis], weigh(c)) if basis in found else weigh(c)
    return found


def limit_of(term: Expr, context: Context) -> Theorem | None:
    """That a term in T approaches some finite value, from the facts."""
    key = (term, related(context.facts, free_variables(term)))
    if key not in _limits:
        if (found := tried(lambda: context.close(Orders(context).limit(term)))) is None:
            return None
        if len(_limits) > _MOST_REMEMBERED:
            _limits.clear()
        _limits[key] = found
    return _limits[key] if _limits[key].hypotheses <= set(context.facts) else None


class Orders:
    """Its theorems assume what they need of the constants, and it raises `Stuck` at its limits."""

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
            self._found[term] = self._order(term)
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
        while moving := [h for h in fact.hypotheses - {_POSITIVE, _above(guard)} if _moves(h)]:
            (need,) = scalar_part([max(moving, key=lambda h: (size(h), repr(h)))])
            plain = tried(arithmetic, need, gap(need), assumed(_POSITIVE))
            if plain and need not in plain.hypotheses:
                fact = supply(fact, plain)
                continue
            order = self.of(need.left if need.right == ZERO else gap(need))
            if self.context.sign(_plain(order.factor)) == -1:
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

    def between(self, term: Expr, low: Theorem, high: Theorem) -> Order:
        """The order of a term from `low <= term` and `term <= high`."""
        ends = self._aligned(self.of(stated(low).left), self.of(stated(high).right))
        if not is_nought(Binary("-", ends[0].factor, ends[1].factor)):
            ends = [self.on_scale(end, Binary("+", end.scale, LEVELS[4])) for end in ends]
        low = restated(_below(ends[0].term, term), low)
        high = restated(_below(term, ends[1].term), high)
        both = connect(Call("and", (low.conclusion, high.conclusion)), low, high)
        letters = {**ends[0].letters("g"), "psi": ends[1].term, "b": ends[1].factor, "f": term}
        proof = self.soon("a squeeze", both, *(end.proof for end in ends), **letters)
        return Order(term, ends[0].scale, proof)

    def _order(self, term: Expr) -> Order:
        if not _moves(term):
            return _of_limit(term, use("a constant's limit", c=term))
        if term == T:
            return Order(T, Negation(LEVELS[1]), parts(use("the order of t"))[0])
        if term in LEVELS[:-1]:
            grows = _grows(LEVELS.index(term))
            return Order(
                term, Call("ln", (term,)), law("the order of a growing term", grows, f=term)
            )
        match term:
            case Binary("+" | "-" as op, a, b):
                first, second = self._aligned(self.of(a), self.of(b))
                letters = {**first.letters(), "g": b, "b": second.factor}
                proof = law(f"the order of f {op} g", first.proof, second.proof, **letters)
                return self._refined(Order(term, first.scale, proof))
            case Binary("*" | "/" as op, a, b):
                return _product(op, self.of(a), self.of(b))
            case Binary("^", base, p) if not _moves(p):
                order = self.of(base)
                proof = law("the order of a power", order.proof, p=p, **order.letters())
                return Order(term, Binary("*", p, order.scale), proof)
            case Binary("^", base, exponent):
                return self._of_power(term, base, exponent)
            case Call(function, (argument,)) if function not in ("sqrt", "log2"):
                return self._of_call(term, function, argument)
            case Call("min" | "max" as function, (a, b)):
                is_first = (self.context.sign(self.of(gap(_below(a, b))).factor) == -1) == (
                    function == "min"
                )
                choice = use(f"{function} takes the {'first' if is_first else 'second'}", a=a, b=b)
                return self.equal(term, self.of(stated(choice).right), choice)
        return self.equal(term, self.of(_respelled(term)))

    def _of_power(self, term: Expr, base: Expr, exponent: Expr) -> Order:
        if _moves(base) or self.context.prove(_above(base)):
            equation = use("a power of a positive number", a=base, b=exponent)
            return self.equal(term, self.of(stated(equation).right), equation)
        most: Expr = Call("abs", (base,))
        if not self.context.prove(_above(most)):
            is_small = self.context.prove(_below(most, ONE))
            most = Binary("/", Binary("+", most, ONE), _TWO if is_small else ONE)
        return self.between(term, *parts(use("the size of a power", a=base, b=most, x=exponent)))

    def _of_call(self, term: Expr, function: str, argument: Expr) -> Order:
        if function == "exp":
            return Order(term, argument, law("the order of exp", f=argument))
        if function in ("floor", "ceil"):
            below, above = parts(use(function, a=argument))
            if function == "floor":
                below, above = restated(_below(Binary("-", argument, ONE), term), above), below
            else:
                below, above = above, restated(_below(term, Binary("+", argument, ONE)), below)
            return self.between(term, below, above)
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
        if inner := tried(self.limit, argument):
            return self._refined(_of_limit(term, _composed(Call(function, (_X,)), argument, inner)))
        if not SYMBOLS[function].lemmas or function == "factorial":
            raise Stuck("the function's order is unknown")
        return self.between(term, *parts(use(function, a=argument))[:2])

    def _exp_limit(self, scale: Expr) -> Theorem:
        if not _moves(scale):
            return self._tidied(use("a constant's limit", c=Call("exp", (scale,))))
        weights, equation = _collected(scale)
        if not any(map(_moves, weights)):
            known = use("a constant's limit", c=Call("exp", (stated(equation).right,)))
            return self._tidied(_respelled_limit(scale, known, equation))
        if known_by_levels := _of_levels(weights):
            return _respelled_limit(scale, known_by_levels, equation)
        order = self._of_scale(scale)
        if grows := self._growth(order):
            if not self.context.prove(Relation("<", _plain(order.factor), ZERO)):
                raise Stuck("the term may be unbounded")
            return law("exp vanishes", order.proof, grows, **order.letters())
        return self._tidied(_composed(Call("exp", (_X,)), scale, self._limit_of(order)))

    def _limit_of(self, order: Order) -> Theorem:
        size = self.exp_limit(order.scale)
        found = law("a limit by its order", order.proof, size, b=limit_in(size), **order.letters())
        return self._tidied(found)

    def _of_scale(self, scale: Expr) -> Order:
        _, equation = _collected(scale)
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
            return tried(self._by_derivative, order) or order
        finally:
            self._derivatives -= 1

    def _by_derivative(self, order: Order) -> Order:
        unit = Call("exp", (order.scale,))
        small = Binary("/", order.term, unit)
        if is_identity(order.term, ZERO):
            return self.equal(
                order.term, self.of(Binary("*", ZERO, Call("exp", (Negation(LEVELS[0]),))))
            )
        smooth, value = parts(derivative(small, T, T))
        slope = self.of(tree_of(sympy.factor(to_sympy(stated(value).right))))
        p = _plain(Binary("-", ONE, coefficients(slope.scale).get(LEVELS[1], ZERO)))
        slope = self.on_scale(slope, Binary("*", Binary("-", ONE, p), LEVELS[1]))
        same = self._identity(stated(value).right, slope.term)
        value = rewrite(Relation("=", stated(value).left, slope.term), value, same)
        fact = connect(Call("and", (smooth.conclusion, value.conclusion)), smooth, value)
        letters = {"f": small, "g": slope.term, "a": slope.factor, "p": p}
        proof = self.soon(
            "l'Hopital's rule", fact, self._tidied(order.proof), slope.proof, **letters
        )
        refined = Order(small, Negation(Binary("*", p, LEVELS[1])), proof)
        return self.equal(order.term, _product("*", refined, self.of(unit)))

    def _identity(self, left: Expr, right: Expr) -> Theorem:
        """That two terms are equal, assuming that they have values."""
        claim = Relation("=", left, right)
        if is_identity(left, right):
            return arithmetic(claim, ZERO)
        needs = [o.shortcuts[0][0] if o.case else o.condition for o in obligations((claim,), ())]
        domain = scalar_part(need for need in needs if need and _moves(need))
        return self.context.assuming(_POSITIVE, *domain).show(claim)

    def _tidied(self, limit: Theorem) -> Theorem:
        """The same limit, with its value simplified."""
        value, claim = limit_in(limit), limit.conclusion
        assert isinstance(claim, Binder)
        if (plain := _plain(value)) == value:
            return limit
        goal = replace(claim, upper=plain)
        return rewrite(goal, limit, assumed(Relation("=", value, plain)))


def _moves(node: Expr) -> bool:
    return T in free_variables(node)


def _above(term: Expr) -> Relation:
    return Relation(">", term, ZERO)


def _below(low: Expr, high: Expr) -> Relation:
    return Relation("<=", low, high)


@lru_cache(maxsize=1 << 12)
def _plain(constant: Expr) -> Expr:
    return tree_of(to_sympy(constant))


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


@lru_cache(maxsize=1 << 10)
def _collected(scale: Expr) -> tuple[dict[Expr, Expr], Theorem]:
    """The coefficients that are not 0, and that the scale is the sum that they make."""
    weights = coefficients(scale)
    kept = {basis: plain for basis, c in weights.items() if (plain := _plain(c)) != ZERO}
    letters: dict[Expr, Expr] = {
        basis: Variable(f"#scale{i}") for i, basis in enumerate(weights) if basis != ONE
    }
    facts = {b: Relation("=", c, _plain(c)) for b, c in weights.items()}
    facts = {basis: fact for basis, fact in facts.items() if not is_identity(fact.left, fact.right)}
    form = total([Binary("*", gap(fact), letters.get(b, ONE)) for b, fact in facts.items()])
    plain = total([times(c, letters.get(basis, ONE)) for basis, c in kept.items()])
    claim = Relation("=", swapped(scale, letters), plain)
    equation = arithmetic(claim, form, *map(assumed, facts.values()))
    return kept, with_values(
        equation, {x: b for b, x in letters.items() if isinstance(x, Variable)}
    )


def _of_levels(weights: dict[Expr, Expr]) -> Theorem | None:
    """That exp of a level's opposite vanishes, even with a later level added."""
    signs = {to_sympy(c): LEVELS.index(b) for b, c in weights.items() if b in LEVELS}
    if len(signs) < len(weights) or not set(signs) <= {1, -1}:
        return None
    if signs.get(1, len(LEVELS)) < signs.get(-1, len(LEVELS)):
        raise Stuck("the term is unbounded")
    return _slower(signs[-1], signs[1]) if 1 in signs else _grows(signs[-1])


@cache
def _grows(level: int) -> Theorem:
    if level == 0:
        return parts(use("the order of t"))[1]
    return law("a logarithm grows", _grows(level - 1), f=LEVELS[level - 1])


@cache
def _slower(first: int, later: int) -> Theorem:
    step = law("a logarithm grows slowly", _grows(later - 1), f=LEVELS[later - 1])
    if later == first + 1:
        return step
    rest = _slower(first, later - 1)
    letters = {"f": _approaching(rest), "g": _approaching(step), "a": ZERO, "b": ZERO}
    both = law("the limit of a product", rest, step, **letters)
    assert isinstance(both.conclusion, Binder)
    nought = arithmetic(Relation("=", limit_in(both), ZERO), ZERO)
    return rewrite(replace(both.conclusion, upper=ZERO), both, nought)


def _approaching(limit: Theorem) -> Expr:
    assert isinstance(limit.conclusion, Binder)
    return substitute(limit.conclusion.term, {limit.conclusion.index: T})


def _respelled_limit(scale: Expr, limit: Theorem, equation: Theorem) -> Theorem:
    """The limit of `exp(scale)`, from that of an equal product of exponentials of levels."""
    known, term = _approaching(limit), Call("exp", (scale,))
    letters: dict[Expr, Expr] = {level: Variable(f"#level{i}") for i, level in enumerate(LEVELS)}
    middle = Relation("=", known, Call("exp", (stated(equation).right,)))
    same = with_values(
        arithmetic(replaced(middle, letters), ZERO),
        {x: level for level, x in letters.items() if isinstance(x, Variable)},
    )
    same = rewrite(Relation("=", known, term), same, equation)
    one = use("a constant's limit", c=ONE)
    lemma = law(
        "a limit of equal terms", limit, one, f=known, g=term, h=ONE, a=ONE, c=limit_in(limit)
    )
    return supply(lemma, everywhere(lemma, T, same))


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
