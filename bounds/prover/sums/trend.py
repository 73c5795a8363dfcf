"""Whether a claim is monotone in one of its sums or binomials, so that a bound can replace it."""

from bounds.elaborate.steps import ZERO
from bounds.logic.terms import Binary, Call, Comparison, Expr, Negation, Relation, children, number
from bounds.prover.sums.context import Context
from bounds.prover.sums.places import outermost
from bounds.prover.sums.summation import Side

_RISING = ("ln", "log2", "exp", "sqrt", "floor", "ceil", "min", "max")


def side_needed(claim: Relation, part: Expr, context: Context) -> Side | None:
    """The side from which a bound can stand for `part`, if the claim seems monotone in it."""
    if claim.op in ("=", "!="):
        return None
    trend = _trend(Binary("-", claim.left, claim.right), part, context)
    if trend is None:
        return None
    return "<=" if (trend > 0) == (claim.op in ("<", "<=")) else ">="


def _trend(node: Expr, part: Expr, context: Context) -> int | None:
    """1 or -1 if, wherever it has a value, the node never falls or never rises with `part`."""
    if node == part:
        return 1
    weights = _weights(node, [part in outermost(child) for child in children(node)], context)
    trends = set()
    for child, weight in zip(children(node), weights, strict=False):
        if part in outermost(child):
            inner = _trend(child, part, context) if weight else None
            trends.add(inner and weight and inner * weight)
    return trends.pop() if len(trends) == 1 else None


def _weights(node: Expr, moving: list[bool], context: Context) -> tuple[int | None, ...]:
    """The node's trend in each of its children."""
    match node:
        case Negation():
            return (-1,)
        case Binary("+" | "-" as op):
            return (1, 1 if op == "+" else -1)
        case Call(function) if function in _RISING:
            return (1,) * len(moving)
        case Binary("*" | "/", _, fixed) if not moving[1]:
            return (_sign(fixed, context), None)
        case Binary("*", fixed, _) if not moving[0]:
            return (None, _sign(fixed, context))
        case Binary("/", fixed, _) if not moving[0]:
            return (None, _sign(Negation(fixed), context))
        case Binary("^", _, fixed) if not moving[1]:
            return (_sign(fixed, context), None)
        case Binary("^", base, _) if not moving[0] and context.prove(Relation(">", base, ZERO)):
            return (None, _sign(Binary("-", base, number(1)), context))
    return ()


def _sign(node: Expr, context: Context) -> int | None:
    """The proof comes later, so a sign that is not refuted will do."""
    ops: dict[Comparison, int] = {">=": 1, "<=": -1}
    return next((ops[op] for op in ops if not context.refutes(Relation(op, node, ZERO))), None)
