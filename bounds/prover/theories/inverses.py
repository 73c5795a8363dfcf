"""Inverses cancel in products of matrices. Traces and determinants follow their laws."""

from collections.abc import Iterator

from bounds.elaborate.connectives import equal, flipped, rewritten, right_of, then
from bounds.elaborate.steps import ONE, through, use
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import is_call
from bounds.logic.fragments import inverted, shape_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Call, Expr, children
from bounds.prover.theories.arrays import factors, product_of
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import Linear, around, combination, expand
from bounds.prover.theories.unknowns import unknowns

_OF_INVERSES = {
    "transpose": "transposes pass an inverse",
    "det": "a determinant of an inverse",
    "height": "inverses keep the height",
}
_TRACE = Linear(
    around(lambda u: Call("trace", (u,))),
    lambda u, v: use("traces add", U=u, V=v),
    lambda c, u: use("traces scale", c=c, U=u),
)


def _simplified(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Call("trace", (u,)) if shape_of(u) is Sort.MATRIX:
            return expand(_TRACE, u)
        case Call("det", (Call("transpose", (u,)),)) if shape_of(u) is Sort.MATRIX:
            return use("a determinant of a transpose", U=u)
        case Call(function, (u,)) if function in _OF_INVERSES and (inner := inverted(u)):
            return use(_OF_INVERSES[function], U=inner)
        case Call("det", (u,)) if shape_of(u) is Sort.MATRIX:
            return _scaled("a determinant scales", term, u)
    if not (matrix := inverted(term)):
        return None
    if inner := inverted(matrix):
        return use("an inverse of an inverse", U=inner)
    return _scaled("an inverse scales", term, matrix)


def _scaled(law: str, term: Expr, matrix: Expr) -> Theorem | None:
    """The law, if the term's matrix is a multiple of another."""
    match list(combination(matrix).items()):
        case [(core, c)] if c != ONE and not is_number(core):
            scaled = rewritten(term, through(matrix, Binary("*", c, core)))
            return then(scaled, use(law, c=c, U=core))
    return None


def _cancelled(term: Expr, _: Context) -> Theorem | None:
    """A product that starts with a matrix and its inverse, in either order."""
    chain = factors(term)
    for place, factor in enumerate(chain):
        own = factors(matrix) if (matrix := inverted(factor)) else []
        is_left = place == 0 and chain[1 : len(own) + 1] == own
        if matrix and (is_left or chain[:place] == own):
            rest = chain[len(own) + 1 :]
            side = "left" if is_left else "right"
            law = use(f"an inverse cancels on the {side}", U=matrix, W=product_of(rest or [ONE]))
            grouped = children(law.conclusion)[0]
            if not rest:
                pair = Binary("*", *(factor, matrix)[:: 1 if is_left else -1])
                law, grouped = then(through(pair, grouped), law), pair
            return then(flipped(_nested(grouped)), law)
    return None


def _nested(node: Expr) -> Theorem:
    """That a product is the same with its brackets to the right."""
    match node:
        case Binary("*", Binary("*", u, v) as left, w) if factors(left)[1:]:
            step = use("products associate", U=u, V=v, W=w)
            return then(step, _nested(right_of(step)))
        case Binary("*", left, right) if factors(right)[1:]:
            inner = _nested(right)
            return equal(node, Binary("*", left, right_of(inner)), inner)
    return equal(node, node)


def _rotations(problem: Problem, _: Context) -> Iterator[Theorem]:
    """Each trace of the goal is that of its transpose, and of its factors in turn."""
    traced = (children(t)[0] for t in unknowns(problem.goal) if is_call(t, "trace"))
    for matrix in (u for u in traced if shape_of(u) is Sort.MATRIX):
        yield use("traces ignore a transpose", U=matrix)
        chain = factors(matrix)
        for place in range(1, len(chain)):
            yield use("traces cycle", U=product_of(chain[:place]), V=product_of(chain[place:]))


THEORY = Theory([_simplified, _cancelled], [(1, _rotations)])
