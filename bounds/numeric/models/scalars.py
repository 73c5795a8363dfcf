"""Arithmetic on numbers that are rationals while they can be, and scalar trees after that.

A tree may hold an index that was left open, or a name for a ball, such as an integral.
"""

from fractions import Fraction
from typing import TypeAlias

from flint import arb

from bounds.logic.terms import (
    Binary,
    Call,
    Comparison,
    Constant,
    Expr,
    Negation,
    Number,
    Operator,
    Relation,
    Variable,
    children,
    free_variables,
)
from bounds.logic.values import Value
from bounds.numeric.evaluate import NoValue, Unknown, compare, holds, value

Scalar: TypeAlias = Fraction | Expr

ZERO, ONE, TWO = Fraction(0), Fraction(1), Fraction(2)
_MOST_BITS = 2000


def tree(x: Scalar) -> Expr:
    """The number as a term."""
    return Number(x) if isinstance(x, Fraction) else x


class Scalars:
    """If `total`, a function is 0 outside its domain, as in the kernel. Else that is `NoValue`."""

    def __init__(self, *, total: bool = False) -> None:
        self.total = total
        self.balls: dict[Variable, arb] = {}

    def named(self, ball: arb) -> Scalar:
        """A number of which only this enclosure is known."""
        name = Variable(f"#{len(self.balls)}")
        self.balls[name] = ball
        return name

    def is_closed(self, x: Scalar) -> bool:
        """Whether it holds no open index."""
        return isinstance(x, Fraction) or free_variables(x) <= self.balls.keys()

    def enclosed(self, x: Scalar) -> Value:
        """The rational, or a ball around the number."""
        if not self.is_closed(x):
            raise Unknown
        return x if isinstance(x, Fraction) else value(x, self.balls)

    def compare(self, op: Comparison, a: Scalar, b: Scalar) -> bool:
        """Whether `a op b`. Raises `Unknown` for a tie that balls do not show."""
        gap = self.binary("-", a, b)
        if isinstance(gap, Fraction):
            return bool(compare(op, gap))
        if not self.is_closed(gap):
            raise Unknown
        truth = holds(Relation(op, gap, Number(ZERO)), self.balls, algebra=False, most_bits=256)
        if truth is None:
            raise Unknown
        return truth

    def binary(self, op: Operator, a: Scalar, b: Scalar) -> Scalar:
        """One of the five operations."""
        if type(a) is Fraction and type(b) is Fraction and (op in "+-*" or (op == "/" and b)):
            x = a + b if op == "+" else a - b if op == "-" else a * b if op == "*" else a / b
            if x.numerator.bit_length() + x.denominator.bit_length() > _MOST_BITS:
                raise Unknown
            return x
        left, right = (x if type(x) is Fraction else None for x in (a, b))
        if (op == "*" and 0 in (left, right)) or (op == "-" and a == b):
            return ZERO
        if right == (op not in "+-"):
            return a
        if op in "+*" and left == (op == "*"):
            return b
        if op == "^" and right == 2 and isinstance(a, Call) and a.function == "sqrt":
            return a.args[0] if self.is_closed(a) else Binary(op, a, Number(TWO))
        if op == "*" and left == -1:
            return Negation(tree(b))
        node = (
            Binary("^", tree(a), Number(TWO))
            if op == "*" and a == b
            else Binary(op, tree(a), tree(b))
        )
        return node if op in "+-" else self.checked(node)

    def call(self, function: str, *args: Scalar) -> Scalar:
        """A function of numbers from the table of symbols."""
        return self.checked(Call(function, tuple(map(tree, args))))

    def checked(self, node: Expr) -> Scalar:
        """The tree, once it is known to have a value, or that value if it is rational."""
        if not self.is_closed(node):
            return node
        try:
            x = value(node, self.balls)
        except NoValue as lack:
            return self.lacking(lack.subterm, lack.cause)
        return x if isinstance(x, Fraction) else node

    def lacking(self, node: Expr, cause: str) -> Fraction:
        """What stands for a term that has no value."""
        if not self.total:
            raise NoValue(node, cause, {})
        return ZERO

    def slope(self, node: Scalar, x: Variable) -> Scalar:
        """The derivative. Where this tree and the node have values, the node is differentiable."""
        if isinstance(node, Fraction) or x not in free_variables(node):
            return ZERO
        if node == x:
            return ONE
        parts = [part.value if isinstance(part, Number) else part for part in children(node)]
        a, b = parts[0], parts[-1]
        da = self.slope(a, x)
        db = self.slope(b, x) if len(parts) > 1 else ZERO
        do = self.binary
        match node:
            case Negation():
                return do("-", ZERO, da)
            case Binary("+" | "-" as op):
                return do(op, da, db)
            case Binary("*"):
                return do("+", do("*", da, b), do("*", a, db))
            case Binary("/"):
                return do("/", do("-", da, do("*", node, db)), b)
            case Binary("^", _, Number(k)) if k.denominator == 1:
                return do("*", do("*", k, do("^", a, k - 1) if k != 1 else ONE), da)
            case Binary("^", Constant("e")):
                return do("*", node, db)
            case Binary("^"):
                return do("*", node, self.slope(do("*", b, Call("ln", (tree(a),))), x))
            case Call(function) if len(parts) == 1:
                return do("*", self._outer_slope(function, node, a), da)
        raise Unknown

    def _outer_slope(self, function: str, node: Expr, a: Scalar) -> Scalar:
        do = self.binary
        match function:
            case "exp":
                return node
            case "ln":
                return do("/", ONE, a)
            case "log2":
                return do("/", ONE, do("*", a, self.call("ln", TWO)))
            case "sqrt":
                return do("/", ONE / 2, node)
            case "abs":
                return do("/", a, node)
            case "sin":
                return self.call("cos", a)
            case "cos":
                return do("-", ZERO, self.call("sin", a))
            case "arctan":
                return do("/", ONE, do("+", ONE, do("^", a, TWO)))
        raise Unknown
