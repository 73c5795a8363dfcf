"""Vectors and matrices are compared by their coordinates, and their products are multiplied out."""

from collections.abc import Iterator

from bounds.elaborate.steps import supply, use
from bounds.kernel.logic import generalise
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Call, Expr, Relation, bind, children
from bounds.prover.atoms import PLACE
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import Linear, around, expand

_COORDINATE = Linear(
    around(lambda u: Call("coordinate", (u, PLACE))),
    lambda u, v: use("coordinates add", U=u, V=v, t=PLACE),
    lambda c, u: use("coordinates scale", c=c, U=u, t=PLACE),
)


def is_array(term: Expr) -> bool:
    """Whether the term is a vector or a matrix."""
    return sort_of(term) in (Sort.VECTOR, Sort.MATRIX)


def by_coordinates(formula: Expr) -> Relation | None:
    """What a comparison of vectors or matrices says of an arbitrary coordinate."""
    if not isinstance(formula, Relation) or formula.op == "!=":
        return None
    sides = children(formula)
    if not (any(map(is_array, sides)) and all(is_array(x) or is_number(x) for x in sides)):
        return None
    return formula.map(lambda side: Call("coordinate", (side, PLACE)))


def _coordinate(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Call("coordinate", (u, place)) if place == PLACE:
            return (
                use("a number's coordinate", c=u, t=PLACE)
                if is_number(u)
                else expand(_COORDINATE, u)
            )
    return None


def _product(term: Expr, _: Context) -> Theorem | None:
    if not (isinstance(term, Binary) and term.op == "*" and all(map(is_array, children(term)))):
        return None
    left, right = term.left, term.right
    if found := expand(_factor("left", right), left) or expand(_factor("right", left), right):
        return found
    match right:
        # The product of two vectors may be a dot product, which does not associate.
        case Binary("*", v, w) if all(
            Sort.MATRIX in map(sort_of, two) for two in ((left, v), (v, w))
        ):
            return use("products associate", U=left, V=v, W=w)
    return None


def _factor(side: str, other: Expr) -> Linear:
    return Linear(
        around(lambda u: Binary("*", *(u, other)[:: 1 if side == "left" else -1])),
        lambda u, v: use(f"products add on the {side}", U=u, V=v, W=other),
        lambda c, u: use(f"products scale on the {side}", c=c, U=u, W=other),
    )


def _coordinates_of_facts(problem: Problem, _: Context) -> Iterator[Theorem]:
    for fact in problem.facts:
        if isinstance(claim := fact.conclusion, Relation) and by_coordinates(claim):
            law = use(f"coordinates keep {claim.op}", U=claim.left, V=claim.right, t=PLACE)
            yield supply(law, fact)


def _each_coordinate(goal: Expr, context: Context) -> Theorem | None:
    if not (isinstance(goal, Relation) and (each := by_coordinates(goal))):
        return None
    proof = context.prove(each, context.shared.tiers)
    law = use(f"coordinates show {goal.op}", U=goal.left, V=goal.right)
    return proof and supply(law, generalise(bind("forall", each, PLACE), proof))


THEORY = Theory([_coordinate, _product], [(0, _coordinates_of_facts)], openers=[_each_coordinate])
