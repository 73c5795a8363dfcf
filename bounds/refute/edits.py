"""The small edits that mend most slips: a constant, a sign, a direction, a power, a letter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product

from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import size
from bounds.logic.fragments import is_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import MOMENTS
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Number,
    Operator,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    map_children,
    number,
    subterms,
)

Edit = Callable[[Expr], Sequence[Expr]]

_ONE, _TWO = number(1), number(2)
_SCALINGS: tuple[Operator, ...] = ("*", "/")
_PAIRS = (("min", "max"), ("floor", "ceil"), ("minimum", "maximum"), ("inf", "sup"), ("sin", "cos"))
_CONFUSED = {"abs": "sqrt"} | dict(_PAIRS) | {second: first for first, second in _PAIRS}


def edits(
    claim: Relation, *, inside: bool = False, others: frozenset[Variable] | None = None
) -> Iterator[Relation]:
    """The claim after one edit, the right side before the left, and the likeliest kinds first.

    Only with `inside` does it edit within a sum over a sequence, an average or the like. With
    some `others` among the letters, or none, it also makes the rarer edits.
    """
    letters = sorted(_letters(claim, inside), key=lambda v: v.name)
    one_sided = free_variables(claim.left) ^ free_variables(claim.right)

    def letter(node: Expr) -> list[Expr]:
        if not (isinstance(node, Variable) and node in letters):
            return []
        others = (v for v in letters if v != node and _is_like(v, node))
        # Many swaps make an inequality trivial. A real slip leaves a letter on one side only.
        return [v for v in others if claim.op == "=" or not one_sided.isdisjoint((v, node))]

    def coefficient(node: Expr) -> list[Expr]:
        is_factor = isinstance(node, Binary) and node.op in "*/"
        counts = [v for v in letters if v.sort.is_number] * is_factor
        first, second = children(node) if is_factor else (node, node)
        found = [_rebuilt(node, iter((v, second))) for v in counts if isinstance(first, Number)]
        return found + [
            _rebuilt(node, iter((first, v))) for v in counts if isinstance(second, Number)
        ]

    def other_end(node: Expr) -> list[Expr]:
        ends = ((b.lower, b.upper) for b in subterms(claim) if isinstance(b, Sum))
        others = {x: y for pair in ends if INFINITY not in pair for x, y in (pair, pair[::-1])}
        if not (isinstance(node, Apply) and node.indexed and node.args[0] in others):
            return []
        return [replace(node, args=(others[node.args[0]], *node.args[1:]))]

    def anywhere(edit: Edit) -> Edit:
        return lambda side: list(_anywhere(side, edit, inside))

    def missing(side: Expr) -> list[Expr]:
        factors = (v for v in letters if v.sort.is_number and v not in children(claim))
        return [Binary(op, side, v) for v in factors for op in _SCALINGS]

    kinds = [*map(anywhere, (_constant, _sign)), None]
    kinds += map(anywhere, (_power, _factor, _reciprocal, _function, letter))
    kinds += [anywhere(_throughout(edit, inside)) for edit in (_constant, _power, letter)]
    kinds += [anywhere(coefficient), missing, anywhere(other_end)] * inside
    rarer = [] if others is None else [anywhere(partial(_rarely, claim, others))]
    seen = {claim, graded := _with_gradients(claim)}
    if inside and graded != claim:
        yield graded
    for is_right, kind in (*product((True, False), kinds), *product((True, False), rarer)):
        if kind is None:
            found = [Relation(MIRRORED.get(claim.op, claim.op), claim.left, claim.right)]
            found += [claim.map(lambda side: number(0) if side == _ONE else side)]
        elif is_right:
            found = [Relation(claim.op, claim.left, x) for x in kind(claim.right)]
        else:
            found = [Relation(claim.op, x, claim.right) for x in kind(claim.left)]
        for edited in found:
            if edited not in seen and cancelling(edited) <= cancelling(claim):
                seen.add(edited)
                yield edited


def _with_gradients(claim: Relation) -> Relation:
    """The claim with a ∇ wherever a function's value stands for a vector."""

    def graded(node: Expr, *, is_vector: bool = False) -> Expr:
        match node:
            case Apply(f, (x,), False, Sort.REAL) if is_vector and sort_of(x) is Sort.VECTOR:
                return Apply(Call("grad", (f,)), (x,), sort=Sort.VECTOR)
            case Call("inner", _):
                is_vector = True
            case Call("norm", (x, *order)):
                return Call("norm", (graded(x, is_vector=True), *order))
            case _:
                is_vector &= isinstance(node, Binary) and node.op in "+-"
        return map_children(node, partial(graded, is_vector=is_vector))

    return claim.map(graded)


@lru_cache(maxsize=1 << 12)
def cancelling(node: Expr) -> int:
    """How many terms such as `x - x`, `0*x`, `E(c)` or `sup(y, x)` it has. One mends any step."""
    is_one = isinstance(node, Binary) and node.op == "/" and node.left == node.right
    if isinstance(node, Binary) and node.op in "+-":
        is_one = (node.op == "+", node.right) in _subtracted(node.left)
    is_zero = isinstance(node, Binary) and node.op in "*/" and number(0) in children(node)
    is_idle = isinstance(node, Binder) and node.index not in free_variables(node.term)
    if isinstance(node, Call) and node.function in MOMENTS:
        is_idle = not any(x.random for x in free_variables(node))
    return is_one + is_zero + is_idle + sum(map(cancelling, children(node)))


def _subtracted(node: Expr) -> list[tuple[bool, Expr]]:
    """The terms of a sum, each with whether it is taken away."""
    if isinstance(node, Binary) and node.op in "+-":
        return [*_subtracted(node.left), (node.op == "-", node.right)]
    return [(True, node.operand) if isinstance(node, Negation) else (False, node)]


def _rarely(claim: Relation, others: frozenset[Variable], node: Expr) -> list[Expr]:
    """A letter from elsewhere, a lost factor or square, and a comparison or a 1 that is wrong."""
    found: list[Expr] = [Binary(op, node, x) for x in _factors_in(claim) for op in _SCALINGS]
    match node:
        case Variable():
            own = (x for x in free_variables(claim) if x.sort is node.sort)
            found += sorted({*own, *(x for x in others if _is_like(x, node))} - {node}, key=repr)
        case Number(value):
            return [Negation(node), *[number(0)] * (value == 1)]
        case Binary("*" | "^") | Binder():
            found += [Binary("^", node, _TWO), Call("sqrt", (node,))]
        case Call(function, (Relation(op) as event, *rest)) if op in MIRRORED:
            found.append(Call(function, (replace(event, op=MIRRORED[op]), *rest)))
    return found


@lru_cache(maxsize=1)
def _factors_in(claim: Relation) -> list[Number]:
    numbers = (part for part in subterms(claim) if isinstance(part, Number))
    return [x for x in dict.fromkeys(numbers) if x.value > 2][:3]


def _letters(node: Expr, inside: bool) -> frozenset[Variable]:
    if isinstance(node, Apply):
        return frozenset().union(*(_letters(arg, inside) for arg in node.args))
    if isinstance(node, Binary | Negation | Call | Relation) or (
        inside and isinstance(node, Binder)
    ):
        found = frozenset().union(*(_letters(child, inside) for child in children(node)))
        return found & free_variables(node)
    return frozenset(v for v in free_variables(node) if v.sort.is_number or inside)


def _is_like(a: Variable, b: Variable) -> bool:
    return a.random == b.random and (a.sort is b.sort or (a.sort.is_number and b.sort.is_number))


def _places(node: Expr, inside: bool) -> range:
    """The children that may be edited. To unknown numbers, an edited average is a new unknown."""
    is_closed = isinstance(node, Binder) and not is_scalar(node)
    is_closed |= isinstance(node, Call) and node.function in MOMENTS
    return range(isinstance(node, Apply), 0 if is_closed and not inside else len(children(node)))


def _anywhere(node: Expr, edit: Edit, inside: bool) -> Iterator[Expr]:
    if node in (INFINITY, MINUS_INFINITY):
        return
    if sort_of(node) not in (Sort.EVENT, Sort.ELEMENT, Sort.FUNCTION):
        yield from edit(node)
    parts = children(node)
    for i in _places(node, inside):
        for changed in _anywhere(parts[i], edit, inside):
            if not (getattr(node, "indexed", False) and isinstance(changed, Negation)):
                yield _rebuilt(node, iter((*parts[:i], changed, *parts[i + 1 :])))


def _throughout(edit: Edit, inside: bool) -> Edit:
    """One edit of a part, in each of the places where a term repeats it, as copying does."""

    def parts_of(node: Expr) -> Iterator[Expr]:
        yield node
        for i in _places(node, inside):
            yield from parts_of(children(node)[i])

    def replaced(node: Expr, old: Expr, new: Expr) -> Expr:
        if node == old:
            return new
        own = _places(node, inside)
        parts = enumerate(children(node))
        return _rebuilt(node, (replaced(x, old, new) if i in own else x for i, x in parts))

    def everywhere(node: Expr) -> list[Expr]:
        counts = Counter(part for part in parts_of(node) if len(children(part)) <= 2)
        repeated = (old for old, count in counts.items() if count > 1 and size(old) <= 3)
        changes = ((old, new) for old in repeated for new in _anywhere(old, edit, inside))
        return [replaced(node, old, new) for old, new in changes]

    return everywhere


def _rebuilt(node: Expr, parts: Iterator[Expr]) -> Expr:
    match rebuilt := map_children(node, lambda _: next(parts)):
        case Binary("*", Number(Fraction(numerator=1, denominator=1)), factor):
            return factor
        case Binary("/" | "^", base, Number(Fraction(numerator=1, denominator=1))):
            return base
        case Binary("/", Number(top), Number(bottom)) if bottom and (top / bottom).numerator < top:
            ratio = top / bottom
            lowest = number(ratio.numerator), number(ratio.denominator)
            return Binary("/", *lowest) if ratio.denominator > 1 else lowest[0]
    return rebuilt


def _constant(node: Expr) -> list[Expr]:
    if isinstance(node, Binder) and node.lower == _ONE:
        return [replace(node, lower=number(0))]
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
        case Binary("*", left, Binary("/", top, bottom)):
            return [Binary("*", left, Binary("/", bottom, top))]
        case Binary("*", left, right):
            return [Binary("/", left, right), Binary("/", right, left), Binary("+", left, right)]
        case Binary("+" | "-", left, right):
            return [Binary("*", left, right)]
    return []


def _function(node: Expr) -> list[Expr]:
    match node:
        case Call(function, args) if function in _CONFUSED:
            return [Call(_CONFUSED[function], args)]
        case Binder(kind=kind) if kind in _CONFUSED:
            return [replace(node, kind=_CONFUSED[kind])]
        case Call("Pr", (event,)):
            opposite = (
                event.negated() if isinstance(event, Relation) else Call("complement", (event,))
            )
            is_plain = not (isinstance(event, Call) and event.function == "given")
            return [Call("Pr", (opposite,))] * is_plain
        case Call("norm", (v, _)):
            return [Call("norm", (v, p)) for p in (_ONE, _TWO, INFINITY)]
    return []
