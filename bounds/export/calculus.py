"""The rules `derivative` and `continuity`, with one lemma for each operation in the term."""

from bounds.export.certificates import numerically
from bounds.export.laws import equation, wholeness
from bounds.export.printing import Unsupported, paired
from bounds.export.proofs import Proof, Word
from bounds.export.ranges import Ranges
from bounds.kernel.syntax import FUNCTION, put
from bounds.logic.terms import (
    Binary,
    Call,
    Comparison,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
)

_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "^": "raised"}


class Elementary:
    """Proves that terms in `x` have their slopes, if `smooth`, or are continuous, at a point."""

    def __init__(self, x: Variable, at: Expr, ranges: Ranges, *, smooth: bool) -> None:
        self._x, self._at, self._ranges, self._smooth = x, at, ranges, smooth
        self._family = "slope" if smooth else "continuous"

    def words(self, node: Expr) -> tuple[Word, ...]:
        """The proof, in brackets. Coq works out the slope, in the form that the kernel gives it."""
        name, *rest = self._lemma(paired(node))
        return (f"({self._family}_{name}", *rest, ")")

    def _lemma(self, node: Expr) -> tuple[Word, ...]:
        if node == self._x:
            return "variable", self._at
        if self._x not in free_variables(node):
            return "constant", node, self._at
        if isinstance(node, Binary) and node.op == "^" and isinstance(node.right, Number):
            return self._power(node.left, node.right)
        parts = [word for part in children(node) for word in self.words(part)]
        match node:
            case Negation():
                return "opp", *parts
            case Binary("/", _, divisor):
                return "over", *parts, self._need(divisor, "!=")
            case Binary("^", base):
                return "raised", *parts, self._need(base, ">")
            case Binary(op):
                return _OPERATIONS[op], *parts
            case Call(name, (a,)) if name in ("ln", "log2") or (name == "sqrt" and self._smooth):
                return name, *parts, self._need(a, ">")
            case Call(name):
                return name, *parts
        raise Unsupported("differentiates a term that is not elementary")

    def _need(self, term: Expr, op: Comparison) -> Proof:
        return self._ranges.prove(put(term, {self._x: self._at}, set()), op)

    def _power(self, base: Expr, exponent: Number) -> tuple[Word, ...]:
        k, lower = exponent.value, number(exponent.value - 1)
        if self._smooth and k == 0:
            return "power_0", bind(FUNCTION, base, self._x), self._at
        either: tuple[Word, ...]
        if k >= 0:
            order = Relation("<=", number(0), lower if self._smooth else exponent)
            either = ("(or_intror", numerically(order), ")")
        else:
            either = ("(or_introl", self._need(base, "!="), ")")
        if not self._smooth:
            return "power", exponent, *self.words(base), *either
        if k.denominator == 1:
            either = ("(or_intror (conj", wholeness(lower), *either, "))")
        else:
            either = ("(or_introl", self._need(base, ">"), ")")
        step = numerically(equation(exponent, Binary("+", lower, number(1))))
        return "power", exponent, lower, *self.words(base), step, *either
