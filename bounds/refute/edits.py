"""The small edits that mend most slips: a constant, a sign, a direction, a power, a letter."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    map_children,
    number,
)

Edit = Callable[[Expr], Sequence[Expr]]

_ONE, _TWO = number(1), number(2)
_TURNED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}


def edits(claim: Relation) -> Iterator[Relation]:
    """The claim after one edit, the likeliest kinds first, and the right side before the left."""
    letters = sorted(_letters(claim), key=lambda v: v.name)

    def letter(node: Expr) -> list[Expr]:
        is_letter = isinstance(node, Variable) and node in letters
        return [v for v in letters if v != node] if is_letter else []

    seen = {claim}
    for edit in (_constant, _sign, None, _power, _factor, _reciprocal, letter):
        if edit is None:
            found = [Relation(_TURNED.get(claim.op, claim.op), claim.left, claim.right)]
        else:
            found = [Relation(claim.op, claim.left, x) for x in _anywhere(claim.right, edit)]
            found += [Relation(claim.op, x, claim.right) for x in _anywhere(claim.left, edit)]
        for edited in found:
            if edited not in seen:
                seen.add(edited)
                yield edited


def _letters(node: Expr) -> frozenset[Variable]:
    if isinstance(node, Apply):
        return frozenset().union(*map(_letters, node.args))
    if isinstance(node, Binary | Negation | Call | Relation):
        return frozenset().union(*map(_letters, children(node)))
    return frozenset(v for v in free_variables(node) if v.sort.is_number)


def _anywhere(node: Expr, edit: Edit) -> Iterator[Expr]:
    yield from edit(node)
    # An edit inside an expectation, say, makes a term of which nothing is known.
    is_closed = isinstance(node, Binder) and not is_scalar(node)
    is_closed |= isinstance(node, Call) and node.function in ("Pr", "E", "Var", "Cov")
    parts = () if is_closed else children(node)
    for i in range(isinstance(node, Apply), len(parts)):
        for changed in _anywhere(parts[i], edit):
            fresh = iter((*parts[:i], changed, *parts[i + 1 :]))
            yield _rebuilt(node, fresh)


def _rebuilt(node: Expr, parts: Iterator[Expr]) -> Expr:
    match rebuilt := map_children(node, lambda _: next(parts)):
        case Binary("*", Number(Fraction(numerator=1, denominator=1)), factor):
            return factor
        case Binary("/" | "^", base, Number(Fraction(numerator=1, denominator=1))):
            return base
    return rebuilt


def _constant(node: Expr) -> list[Expr]:
    if not isinstance(node, Number):
        return []
    x = node.value
    near = (x - 1, x + 1, 2 * x, x / 2)
    return [Number(y) for y in near if y > 0 and (y.denominator == 1 or x.denominator > 1)]


def _sign(node: Expr) -> list[Expr]:
    match node:
        case Negation(operand):
            return [operand]
        case Binary("+" | "-" as op, left, right):
            dropped = [left] if right == _ONE else []
            return [Binary("-" if op == "+" else "+", left, right), *dropped]
        case Binary("^", base, exponent) if not isinstance(exponent, Negation):
            return [Binary("^", base, Negation(exponent))]
        case Call("exp", (exponent,)) if not isinstance(exponent, Negation):
            return [Call("exp", (Negation(exponent),))]
    return []


def _power(node: Expr) -> list[Expr]:
    match node:
        case Call("sqrt", (radicand,)):
            return [radicand]
        case Variable() | Apply() | Call() | Binary("+" | "-" | "/"):
            return [Binary("^", node, _TWO), Call("sqrt", (node,))]
    return []


def _factor(node: Expr) -> list[Expr]:
    if isinstance(node, Variable):
        return [Binary("*", _TWO, node), Binary("/", node, _TWO), *_beside(node)]
    if isinstance(node, Number):
        return []
    return [Binary("*", _TWO, node), Binary("/", node, _TWO), Negation(node)]


def _beside(node: Expr) -> list[Expr]:
    return [Binary("+", node, _ONE), Binary("-", node, _ONE), Negation(node)]


def _reciprocal(node: Expr) -> list[Expr]:
    match node:
        case Binary("/", top, bottom):
            return [Binary("/", bottom, top), Binary("*", top, bottom)]
        case Binary("*", left, right):
            return [Binary("/", left, right), Binary("/", right, left), Binary("+", left, right)]
        case Binary("+" | "-", left, right):
            return [Binary("*", left, right)]
    return []
