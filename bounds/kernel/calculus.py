"""The rules of continuity and of derivatives. The mean value theorem is among the lemmas."""

from bounds.kernel.arithmetic import open_needs
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import is_number, put
from bounds.kernel.theorem import Rejected, Sequent, require, rule
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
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

_ZERO, _ONE, _HALF = number(0), number(1), Binary("/", number(1), number(2))


@rule
def continuity(term: Expr, x: Variable, at: Expr) -> Sequent:
    """Infer that an elementary term is continuous in x at a point inside its domain."""
    needs: set[Expr] = set()
    _slope(term, x, needs, smooth=False)
    return Sequent(_at(needs, x, at), bind("continuous", term, x, upper=at))


@rule
def derivative(term: Expr, x: Variable, at: Expr) -> Sequent:
    """Infer that an elementary term is differentiable at a point, and what its derivative is."""
    needs: set[Expr] = set()
    slope = put(_slope(term, x, needs, smooth=True), {x: at}, set())
    value = Relation("=", bind("diff", term, x, upper=at), slope)
    return Sequent(
        _at(needs, x, at), Call("and", (bind("differentiable", term, x, upper=at), value))
    )


def _at(needs: set[Expr], x: Variable, at: Expr) -> frozenset[Expr]:
    require(x.sort is Sort.REAL and not x.random and is_number(at), "expected a real variable")
    placed = {put(need, {x: at}, set()) for need in needs}
    relations = frozenset(need for need in placed if isinstance(need, Relation))
    inner = (need for relation in relations for need in normal(relation.left).needs)
    return open_needs(relations.union(inner))


def _slope(node: Expr, x: Variable, needs: set[Expr], smooth: bool) -> Expr:  # noqa: C901
    """The derivative, where the needs hold. Unless it has to be `smooth`, it means nothing."""
    require(is_number(node), "expected a number")
    if node == x or x not in free_variables(node):
        return number(node == x)
    require(isinstance(node, Negation | Binary | Call), "expected an elementary term")
    slopes = [_slope(part, x, needs, smooth) for part in children(node)]
    da, db = slopes[0], slopes[-1]
    match node:
        case Negation():
            return Negation(da)
        case Binary("+" | "-" as op):
            return Binary(op, da, db)
        case Binary("*", a, b):
            return Binary("+", Binary("*", da, b), Binary("*", a, db))
        case Binary("/", a, b):
            needs.add(Relation("!=", b, _ZERO))
            return Binary("/", Binary("-", da, Binary("*", node, db)), b)
        case Binary("^", a, Number(k)):
            if k.denominator != 1 and (smooth or k < 0):  # a root is 0 to the left of 0
                needs.add(Relation(">", a, _ZERO))
            elif k < 0:
                needs.add(Relation("!=", a, _ZERO))
            return (
                Binary("*", Binary("*", number(k), Binary("^", a, number(k - 1))), da)
                if k
                else _ZERO
            )
        case Binary("^", a, b):
            needs.add(Relation(">", a, _ZERO))
            by_base = Binary("/", Binary("*", b, da), a)
            return Binary("*", node, Binary("+", Binary("*", db, Call("ln", (a,))), by_base))
        case Call("sqrt", (a,)):
            needs.update([Relation(">", a, _ZERO)] * smooth)
            return Binary("/", Binary("*", _HALF, da), node)
        case Call("exp"):
            return Binary("*", node, da)
        case Call("ln" | "log2" as function, (a,)):
            needs.add(Relation(">", a, _ZERO))
            unit = Call("ln", (number(2),)) if function == "log2" else _ONE
            return Binary("/", da, Binary("*", a, unit))
        case Call("sin", args):
            return Binary("*", Call("cos", args), da)
        case Call("cos", args):
            return Negation(Binary("*", Call("sin", args), da))
        case Call("abs" | "min" | "max") if not smooth:
            return _ZERO
    raise Rejected("expected an elementary term")
