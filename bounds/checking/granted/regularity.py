"""What an author takes for granted of limits: that they commute, and that slopes add up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bounds.checking.granted import Meaning
from bounds.kernel.syntax import is_given
from bounds.language.derivation import Premise
from bounds.language.printing import to_text
from bounds.logic.binders import limits_of
from bounds.logic.formulas import as_universal, is_call
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)


def regularity(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """Those that bear on a step. Of explicit terms no exchange is granted: it can be worked out."""
    free = free_variables(*formulas)
    parts = dict.fromkeys(part for formula in formulas for part in subterms(formula))
    nested = [(a, b) for a in parts if _word(a) for b in _terms(_body(a)) if _word(b)]
    orders = {(_word(outer), _word(inner)) for outer, inner in nested}
    for outer, inner in nested:
        is_fixed = (
            isinstance(inner, Binder) and _is_apart(inner, outer) and not is_scalar(inner.term)
        )
        if is_fixed and free_variables(outer) <= free and (_word(inner), _word(outer)) in orders:
            swapped = _around(inner, _around(outer, _body(inner)))
            text = f"the {_word(outer)} and the {_word(inner)} may change places"
            yield text, Relation("=", _around(outer, inner), swapped)
    for part in parts:
        if isinstance(part, Binder) and part.kind == "integral" and free_variables(part) <= free:
            yield from _along_a_line(part, premises)


def _word(node: Expr) -> str:
    match node:
        case Call("E", (term,)) if not is_given(term):
            return "expectation"
        case Sum() if node.upper == INFINITY:
            return "series"
        case Binder(kind="integral" | "lim" as kind):
            return "limit" if kind == "lim" else kind
    return ""


def _body(node: Expr) -> Expr:
    return node.term if isinstance(node, Binder) else children(node)[0]


def _around(node: Expr, body: Expr) -> Expr:
    return replace(node, term=body) if isinstance(node, Binder) else Call("E", (body,))


def _terms(node: Expr) -> list[Expr]:
    is_sum = isinstance(node, Binary) and node.op in "+-"
    return [term for part in children(node) for term in _terms(part)] if is_sum else [node]


def _is_apart(inner: Binder, outer: Expr) -> bool:
    """Whether neither's range depends on what the other runs over."""
    own = free_variables(inner.lower, inner.upper, *inner.where)
    if not isinstance(outer, Binder):
        return not any(x.random for x in own)
    return outer.index not in own and inner.index not in free_variables(outer) | {outer.index}


def _along_a_line(total: Binder, premises: Sequence[Premise]) -> Iterator[Meaning]:
    """The change of f along a segment is the integral of its slope."""
    t = total.index
    for term in dict.fromkeys(subterms(total.term)) if limits_of(total) else ():
        if not (isinstance(term, Apply) and is_call(term.head, "grad") and len(term.args) == 1):
            continue
        f, path = children(term.head)[0], _written_out(term.args[0], premises)
        if _degree(path, t) == 1 and t not in free_variables(f) and total.upper != INFINITY:
            zero, one, low, high = (
                substitute(path, {t: x}) for x in (number(0), number(1), total.lower, total.upper)
            )
            slope = Call("inner", (term, Binary("-", one, zero)))
            change = Binary("-", Apply(f, (high,)), Apply(f, (low,)))
            text = f"{to_text(f)} is continuously differentiable on the segment"
            yield text, Relation("=", replace(total, term=slope), change)


def _written_out(point: Expr, premises: Sequence[Premise]) -> Expr:
    for formula in (f for premise in premises if premise.defines for f in premise.statement):
        match as_universal(formula), point:
            case ((t,), _, Relation("=", Apply(head, (s,)), value)), Apply(own, (place,)) if (
                head == own and s == t
            ):
                return substitute(value, {t: place})
    return point


def _degree(node: Expr, t: Variable) -> int:
    """That in t, or 2 for anything beyond a line."""
    if t not in free_variables(node) or node == t:
        return int(node == t)
    degrees = [_degree(part, t) for part in children(node)]
    match node:
        case Negation() | Binary("+" | "-"):
            return max(degrees)
        case Binary("*"):
            return sum(degrees)
    return degrees[0] if isinstance(node, Binary) and node.op == "/" and not degrees[1] else 2
