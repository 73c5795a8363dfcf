"""Certificates of the sign of a term as it is written, given some comparisons of its subterms."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from bounds.export import polynomials
from bounds.export.certificates import (
    ZERO,
    Certificate,
    anything,
    conclude,
    given,
    numerically,
    square,
)
from bounds.export.counts import spelt_out
from bounds.export.exponentials import LARGEST_EXPONENT, exp_bound, near_ln, root_bound, rounded
from bounds.export.laws import (
    equation,
    inverts,
    power,
    power_of_power,
    unfolded,
    wholeness,
    with_part,
)
from bounds.export.printing import Unsupported
from bounds.export.proofs import COMPARISONS, Proof, Word, by
from bounds.export.spans import Absurd, Bound, Span, plus, spanned, times, towards
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Comparison,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Sum,
    children,
    free_variables,
    number,
)

_PRECISIONS = (0, 16, 48, 128)
"""In bits. At 0, nothing is approximated, which is enough for most and cheapest to check."""

_HIGHEST_ROOT = 12
_ZERO = Fraction(0)


class Ranges:
    """The facts are hypotheses. They have to include the needs of a term that are not evident."""

    def __init__(self, facts: Iterable[Relation]) -> None:
        known: defaultdict[Expr, list[Bound]] = defaultdict(list)
        for fact in facts:
            gap = given(Proof(fact))
            known[gap.term].append((_ZERO, gap))
            if isinstance(fact.right, Number):
                known[fact.left].append((fact.right.value, gap))
            if isinstance(fact.left, Number):
                known[fact.right].append((fact.left.value, gap * -1))
        self._passes = [_Pass(known, bits) for bits in _PRECISIONS]

    def sign(self, term: Expr, op: str) -> Certificate:
        """A certificate that the term compares so with 0, or one with no sign."""
        for each in self._passes:
            try:
                if (found := each.of(term).sign).shows(op):
                    return found
            except Absurd as absurd:
                return absurd.certificate
        raise Unsupported("has a sign that the exporter's intervals do not show")

    def prove(self, term: Expr, op: Comparison) -> Proof:
        """That the term compares so with 0."""
        return conclude(Relation(op, term, number(0)), self.sign(term, op))


def _bound(term: Expr, op: Comparison, value: Fraction | int, *words: Word) -> Bound:
    """The bound that a lemma gives."""
    return Fraction(value), given(by(Relation(op, term, number(value)), *words))


def _proved(proof: Proof | None) -> Proof:
    assert proof is not None
    return proof


class _Pass:
    """The spans of terms, at one precision."""

    def __init__(self, known: dict[Expr, list[Bound]], bits: int) -> None:
        self._known, self._bits = known, bits
        self._found: dict[Expr, Span] = {}

    def of(self, node: Expr) -> Span:
        if node not in self._found:
            self._found[node] = spanned(node, [*self._known.get(node, ()), *self._bounds(node)])
        return self._found[node]

    def _bounds(self, node: Expr) -> Iterator[Bound]:  # noqa: C901
        if (value := polynomials.constant(polynomials.expand(node))) is not None:
            yield value, ZERO
        if same := unfolded(node):
            yield from self._as(same)
        match node:
            case Negation(a):
                yield from self.of(a).negated().bounds()
            case Binary("+" | "-" as op, a, b):
                yield from plus(self.of(a), self.of(b) if op == "+" else self.of(b).negated())
            case Binary("*", a, b):
                yield from times(self.of(a), self.of(b))
            case Binary("^", a, b) if not same:
                yield from self._power(node, self.of(a), self.of(b))
            case Constant("pi"):
                yield Fraction(3), given(by(Relation("<", number(3), node), "pi_above")) * -1
                yield _bound(node, "<=", 4, "PI_4")
            case Call("exp", (a,)):
                yield from self._exp(node, self.of(a))
            case Call("ln", (a,)):
                yield from self._ln(node, self.of(a))
            case Call("log2", (a,)):
                yield from self._log2(node, self.of(a))
            case Call("min" | "max" as name, (a, b)):
                yield from self._extreme(node, name, self.of(a), self.of(b))
            case Call("abs", (a,)):
                yield from self._abs(node, self.of(a))
            case Call("floor", (a,)):
                yield from self._floor(node, self.of(a))
            case Call("factorial" | "binomial"):
                yield from self._counted(node, range(len(children(node))))
            case Sum() if not free_variables(node) and node.upper != INFINITY:
                yield from self._counted(node, (1, 2))
            case Call("ceil", (a,)):
                floor = Negation(Call("floor", (Negation(a),)))
                yield from self._as(by(equation(node, floor), "eq_refl", node))

    def _as(self, same: Proof) -> Iterator[Bound]:
        """Those of the left side of an equation, from its right side."""
        for value, gap in self.of(children(same.claim)[1]).bounds():
            yield value, given(same) + gap

    def _power(self, node: Expr, base: Span, exponent: Span) -> Iterator[Bound]:
        a, b = base.term, exponent.term
        if not isinstance(b, Number) and (k := exponent.point):
            yield from self._as(with_part(node, 1, conclude(equation(b, number(k.value)), k.gap)))
        elif (count := polynomials.natural_exponent(node)) is not None:
            yield from self._natural_power(base, count)
        elif b == number(-1):
            yield from self._reciprocal(node, base)
        elif unsigned := base.compared(">="):
            yield _bound(node, ">=", 0, "power_unsigned", a, b, unsigned)
            if positive := base.compared(">"):
                yield _bound(node, ">", 0, "power_positive", a, b, positive)
            if isinstance(b, Number) and 1 < b.value.denominator <= _HIGHEST_ROOT:
                yield from self._root(node, a, b.value, unsigned)
            elif positive:
                same = equation(node, Call("exp", (Binary("*", b, Call("ln", (a,))),)))
                yield from self._as(by(same, "power_of_positive", a, b, positive))
        if not isinstance(b, Number):
            yield from self._small_power(node, base, exponent)

    def _small_power(self, node: Expr, base: Span, exponent: Span) -> Iterator[Bound]:
        above, below = base.compared(">=", -1), base.compared("<=", 1)
        rising, unit = exponent.compared(">="), base.compared("=", -1)
        if above and below and (reason := rising or unit):
            either = ("(or_introl" if rising else "(or_intror", reason, ")")
            words = ("(power_small", base.term, exponent.term, above, below, *either, ")")
            yield _bound(node, ">=", -1, "proj1", *words)
            yield _bound(node, "<=", 1, "proj2", *words)

    def _natural_power(self, base: Span, count: int) -> Iterator[Bound]:
        if count == 1:
            yield from base.bounds()
        elif count % 2:
            yield from times(base, self.of(power(base.term, count - 1)))
        elif count:
            half = self.of(power(base.term, count // 2))
            yield from times(half, half)
            yield _ZERO, square(half.term)

    def _reciprocal(self, node: Expr, base: Span) -> Iterator[Bound]:
        if not (nonzero := base.compared("!=")):
            return
        one = given(inverts(base.term, nonzero))
        if point := base.point:
            yield 1 / point.value, (one - anything(node) * point.gap) * (1 / point.value)
            return
        # It is the base times its own square.
        is_nonzero = given(
            by(Relation("!=", node, number(0)), "inverse_nonzero", base.term, nonzero)
        )
        sign = (base.sign * square(node) - anything(node) * one) & is_nonzero
        yield _ZERO, sign
        for side, value, _ in base.ends():
            if value and (end := base.end(side)):  # 1/x - 1/c = (1/x)*(c - x)/c
                yield 1 / value, (one - sign * end.gap * side) * (1 / value)

    def _root(self, node: Expr, base: Expr, k: Fraction, unsigned: Proof) -> Iterator[Bound]:
        raised, degree = self.of(power(base, k.numerator)), number(k.denominator)
        undone = given(power_of_power(base, k, k.denominator, unsigned))
        signed = by(Relation(">=", node, number(0)), "power_unsigned", base, number(k), unsigned)
        for side, value, is_open in raised.ends():
            c = root_bound(value, k.denominator, side, self._bits)
            op = towards(side, is_open or c**k.denominator != value)
            gap = raised.gap(op, c**k.denominator)
            assert gap is not None
            powers = conclude(
                Relation(op, *(Binary("^", x, degree) for x in (node, number(c)))), undone + gap
            )
            yield _bound(
                *(node, op, c, "power_reflects", COMPARISONS[op], node, number(c), degree, signed),
                numerically(Relation(">=", number(c), number(0))),
                numerically(Relation(">", degree, number(0))),
                powers,
            )

    def _exp(self, node: Expr, x: Span) -> Iterator[Bound]:
        yield _bound(node, ">", 0, "exp_pos", x.term)
        for side, value, is_open in x.ends():
            reach = LARGEST_EXPONENT if self._bits else 0
            if side * value >= -reach:
                at = rounded(side * min(side * value, Fraction(reach)), side, self._bits + 16)
                op = towards(side, is_open or at != value)
                claim = Relation(op, node, Call("exp", (number(at),)))
                order = _proved(x.compared(op, at))
                kept = by(claim, "exp_keeps", COMPARISONS[op], x.term, number(at), order)
                c, gap = exp_bound(at, side, self._bits)
                yield c, given(kept) + gap * side

    def _ln(self, node: Expr, x: Span) -> Iterator[Bound]:
        if not (positive := x.compared(">")):
            return
        for side, value, _ in x.ends():
            near = [near_ln(value, side, self._bits)] if self._bits and value > 0 else []
            for c in (c for c in (_ZERO, *near) if abs(c) <= LARGEST_EXPONENT):
                at, beyond = exp_bound(c, -side, self._bits + 4)
                if gap := x.gap(towards(side, True), at) or x.gap(towards(side, False), at):
                    gap += beyond * side
                    op = towards(side, gap.shows("!="))
                    order = conclude(Relation(op, x.term, Call("exp", (number(c),))), gap)
                    words = ("ln_meets", COMPARISONS[op], x.term, number(c), positive, order)
                    yield _bound(node, op, c, *words)

    def _log2(self, node: Expr, x: Span) -> Iterator[Bound]:
        if (point := x.point) and point.value > 0:
            k = point.value.numerator.bit_length() - point.value.denominator.bit_length()
            raised = power(number(2), k)
            if gap := self.of(Binary("-", x.term, raised)).gap("=", 0):
                same = conclude(equation(x.term, raised), gap)
                yield _bound(node, "=", k, "log2_of_power", x.term, number(k), same)

    def _extreme(self, node: Expr, name: str, x: Span, y: Span) -> Iterator[Bound]:
        for part, suffix in ((x, "l"), (y, "r")):
            side, sides = (1, (part.term, node)) if name == "max" else (-1, (node, part.term))
            if end := part.end(side):
                beyond = by(Relation("<=", *sides), f"R{name}_{suffix}", x.term, y.term)
                yield side * end.value, (end.gap - given(beyond)) * side
        for side, value, _ in (*x.ends(), *y.ends()):
            for op in (towards(side, True), towards(side, False)):
                if (first := x.compared(op, value)) and (second := y.compared(op, value)):
                    terms = x.term, y.term, number(value)
                    words = (f"{name}_meets", COMPARISONS[op], *terms, first, second)
                    yield _bound(node, op, value, *words)

    def _abs(self, node: Expr, x: Span) -> Iterator[Bound]:
        yield _ZERO, given(by(Relation("<=", number(0), node), "Rabs_pos", x.term)) * -1
        if nonzero := x.compared("!="):
            yield _bound(node, "!=", 0, "Rabs_no_R0", x.term, nonzero)
        larger = Call("max", (x.term, Negation(x.term)))
        yield from self._as(by(equation(node, larger), "abs_is_max", x.term))

    def _counted(self, node: Expr, positions: Iterable[int]) -> Iterator[Bound]:
        """A factorial, a binomial or a sum, if the parts at these positions are known numbers."""
        for position in positions:
            x = self.of(children(node)[position])
            if not (point := x.point) or point.value.denominator != 1:
                return
            if x.term != number(point.value):
                same = _proved(x.compared("=", point.value))
                yield from self._as(with_part(node, position, same))
                return
        if value := spelt_out(node):
            yield from self._as(value)

    def _floor(self, node: Expr, x: Span) -> Iterator[Bound]:
        for side, value, is_open in x.ends():
            n = math.ceil(value) - 1 if is_open and side < 0 else math.floor(value)
            words: tuple[Word, ...] = (number(n), x.term, wholeness(number(n)))
            if side > 0 and (gap := x.gap(">=", n)):
                order = conclude(Relation("<=", number(n), x.term), gap * -1)
                floor = by(Relation("<=", number(n), node), "floor_at_least", *words, order)
                yield Fraction(n), given(floor) * -1
            elif gap := x.gap("<", n + 1):
                order = conclude(Relation("<", x.term, Binary("+", number(n), number(1))), gap)
                yield _bound(node, "<=", n, "floor_at_most", *words, order)
