"""What goes without saying of the norms, traces and determinants of matrices."""

from collections.abc import Iterator, Sequence
from itertools import product

from bounds.checking.granted import Meaning
from bounds.language.printing import to_text
from bounds.logic.formulas import is_call, joined
from bounds.logic.fragments import shape_of, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Formulas,
    Relation,
    children,
    free_variables,
    number,
    subterms,
)

_TWO = number(2)
_FROBENIUS = ("F", "Frob", "fro")
_OVER_THE_2_NORM = ("2", "op", *_FROBENIUS)


def matrices(formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """Those of the step's terms that stand under no binder."""
    free = free_variables(*formulas)
    parts = dict.fromkeys(part for formula in formulas for part in subterms(formula))
    calls = [part for part in parts if isinstance(part, Call) and free_variables(part) <= free]
    norms = [call for call in calls if call.function == "norm"]
    found = [*_bounds(norms), *_frobenius(calls), *_traces(calls), *_determinants(calls)]
    for text in dict.fromkeys(text for text, _ in found):
        yield text, joined("and", [law for words, law in found if words == text])


def _is_matrix(term: Expr) -> bool:
    return shape_of(term) is Sort.MATRIX


def _bounds(norms: Sequence[Call]) -> Iterator[Meaning]:
    for first, second in product(norms, repeat=2):
        (matrix, *order), (operand, *inside) = first.args, second.args
        outside = _order_of_image(tuple(order), tuple(inside))
        if _is_matrix(matrix) and first != second and outside is not None:
            image = Call("norm", (Binary("*", matrix, operand), *outside))
            if any(n.args[1:] == outside and _could_be(n, image) for n in norms):
                law = Relation("<=", image, Binary("*", first, second))
                yield f"{to_text(first)} bounds how far the matrix stretches", law


def _order_of_image(order: Formulas, inside: Formulas) -> Formulas | None:
    """The norm of `A*x` that these norms of A and x bound."""
    match order:
        case [Call("tuple", (p, q))]:
            return (q,) if inside == (p,) else None
        case [name] if to_text(name) in _OVER_THE_2_NORM and inside in ((), (_TWO,)):
            return inside
    return inside if order == inside else None


def _could_be(norm: Call, image: Call) -> bool:
    return free_variables(norm) >= free_variables(image)


def _frobenius(calls: Sequence[Call]) -> Iterator[Meaning]:
    text = "matrices have the Frobenius norm and inner product"
    has_trace = any(call.function == "trace" for call in calls)
    for call in calls:
        match call:
            case Call("norm", (u, name)) if to_text(name) in _FROBENIUS and _is_matrix(u):
                term, v = Binary("^", call, _TWO), u
                yield text, Relation("=", term, Call("inner", (u, u)))
            case Call("inner", (u, v)) if _is_matrix(u) and _is_matrix(v):
                pass
            case _:
                continue
        if has_trace:
            trace = Call("trace", (Binary("*", Call("transpose", (u,)), v),))
            yield text, Relation("=", Call("inner", (u, v)), trace)


def _traces(calls: Sequence[Call]) -> Iterator[Meaning]:
    """The trace of `x' A y`, and that of `A y x'`, is that number."""
    text = "a number is a matrix of one entry"
    for trace in (call for call in calls if call.function == "trace"):
        factors = _factors(trace.args[0])
        rows = [i for i, x in enumerate(factors) if is_call(x, "transpose") and _is_vector(x)]
        if len(rows) == 1 and _is_vector(factors[rows[0] - 1]) and factors[1:]:
            first, *rest = *factors[rows[0] :], *factors[: rows[0]]
            if all(map(_is_matrix, rest[:-1])):
                for factor in rest:
                    first = Binary("*", first, factor)
                yield text, Relation("=", trace, first)


def _is_vector(term: Expr) -> bool:
    inside = children(term)[0] if is_call(term, "transpose") else term
    return sort_of(inside) is Sort.VECTOR


def _factors(term: Expr) -> list[Expr]:
    if isinstance(term, Binary) and term.op == "*":
        return [*_factors(term.left), *_factors(term.right)]
    return [term]


def _determinants(calls: Sequence[Call]) -> Iterator[Meaning]:
    """Only where the step has the determinant of a factor too, which is then square."""
    for call in calls:
        match call:
            case Call("det", (Binary("*", u, v),)) if _is_matrix(u) and _is_matrix(v):
                parts = Call("det", (u,)), Call("det", (v,))
                if any(part in calls for part in parts):
                    yield "the factors are square", Relation("=", call, Binary("*", *parts))
