"""Vectors and matrices are compared by their coordinates, and their products are multiplied out."""

from collections.abc import Iterator, Sequence

from bounds.elaborate.connectives import right_of
from bounds.elaborate.steps import ONE, function_of, gap, supply, total, use
from bounds.kernel.logic import generalise, rewrite
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import size
from bounds.logic.fragments import shape_of, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Expr,
    Negation,
    Relation,
    Sum,
    Variable,
    bind,
    children,
)
from bounds.prover.atoms import PLACE
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import Linear, around, combination, expand
from bounds.prover.theories.ranges import is_sum, law
from bounds.prover.theories.unknowns import unknowns

_COORDINATE = Linear(
    around(lambda u: Call("coordinate", (u, PLACE))),
    lambda u, v: use("coordinates add", U=u, V=v, t=PLACE),
    lambda c, u: use("coordinates scale", c=c, U=u, t=PLACE),
)
_TRANSPOSE = Linear(
    around(lambda u: Call("transpose", (u,))),
    lambda u, v: use("transposes add", U=u, V=v),
    lambda c, u: use("transposes scale", c=c, U=u),
)


def is_array(term: Expr) -> bool:
    """Whether the term is a vector or a matrix."""
    return sort_of(term) in (Sort.VECTOR, Sort.MATRIX)


def factors(term: Expr) -> list[Expr]:
    """The factors of a product of matrices, the last of which may be a vector."""
    match term:
        case Binary("*", left, right) if shape_of(left) is Sort.MATRIX and is_array(right):
            return [*factors(left), *factors(right)]
    return [term]


def product_of(chain: Sequence[Expr]) -> Expr:
    """The product in its normal form, with the brackets to the right."""
    return Binary("*", chain[0], product_of(chain[1:])) if chain[1:] else chain[0]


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
        case Call("coordinate", (Sum(inner, index, m, n), place)) if is_array(inner):
            return use("coordinates enter a sum", F=function_of(index, inner), m=m, n=n, t=place)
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
    if isinstance(right, Sum) and is_sum(right) and sort_of(left) is Sort.MATRIX:
        return law("products enter a sum", right, U=left, F=right.term)
    match left:
        case Call("transpose", (u,)) if sort_of(u) is sort_of(right) is Sort.VECTOR:
            return use("transposes make an inner product", u=u, v=right)
        # The product of two vectors may be a dot product, which does not associate.
        case Binary("*", u, v) if all(Sort.MATRIX in map(sort_of, x) for x in ((u, v), (v, right))):
            return use("products associate", U=u, V=v, W=right)
    return None


def _transpose(term: Expr, context: Context) -> Theorem | None:
    if not (isinstance(term, Call) and term.function == "transpose"):
        return None
    for fact in context.facts:
        if fact.conclusion == Relation("=", term, term.args[0]):
            return fact
    match operand := term.args[0]:
        case _ if is_number(operand):
            return use("transposes keep a number", c=operand)
        case Call("transpose", (u,)):
            return use("transposes cancel", U=u)
        # A matrix times a vector stays one vector, for an inner product.
        case Binary("*", u, v) if is_array(u) and sort_of(v) is Sort.MATRIX:
            return use("transposes turn a product", U=u, V=v)
    return expand(_TRANSPOSE, operand)


def _factor(side: str, other: Expr) -> Linear:
    return Linear(
        around(lambda u: Binary("*", *(u, other)[:: 1 if side == "left" else -1])),
        lambda u, v: use(f"products add on the {side}", U=u, V=v, W=other),
        lambda c, u: use(f"products scale on the {side}", c=c, U=u, W=other),
    )


def _coordinates_of_facts(problem: Problem, _: Context) -> Iterator[Theorem]:
    for fact in problem.facts:
        if isinstance(claim := fact.conclusion, Relation) and by_coordinates(claim):
            kept = use(f"coordinates keep {claim.op}", U=claim.left, V=claim.right, t=PLACE)
            yield supply(kept, fact)


def _each_coordinate(goal: Expr, context: Context) -> Theorem | None:
    if not (isinstance(goal, Relation) and (each := by_coordinates(goal))):
        return None
    proof = context.prove(each, context.shared.tiers)
    shown = use(f"coordinates show {goal.op}", U=goal.left, V=goal.right)
    return proof and supply(shown, generalise(bind("forall", each, PLACE), proof))


def _by_solving(goal: Expr, context: Context) -> Theorem | None:
    """Solve an equation between vectors for one that the goal has, and put that in."""
    present = {x for x in unknowns(goal) if isinstance(x, Variable | Apply) and is_array(x)}
    equations = (f for fact in context.known if isinstance(f := fact.conclusion, Relation))
    for equation in (f for f in equations if present and f.op == "=" and by_coordinates(f)):
        weights = combination(gap(equation))
        names = sorted(present & weights.keys(), key=lambda x: (size(weights[x]), repr(x)))
        for name in names[:1] if weights.keys() - {ONE} - {*names[:1]} else ():
            weight = Negation(weights.pop(name))
            value = total([Binary("*", Binary("/", c, weight), x) for x, c in weights.items()])
            solved = context.prove(Relation("=", name, value), 2)
            if solved and (step := (inside := context.knowing(solved)).normal(goal)):
                proof = inside.prove(right_of(step), context.shared.tiers)
                return proof and rewrite(goal, proof, step)
    return None


THEORY = Theory(
    [_coordinate, _product, _transpose],
    [(0, _coordinates_of_facts)],
    [_by_solving],
    [_each_coordinate],
)
