"""The value of a `lim`, and whether a term stays bounded."""

from collections.abc import Iterator

from bounds.elaborate.calculus import limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import (
    ZERO,
    Stuck,
    assumed,
    function_of,
    gap,
    parts,
    stated,
    supply,
    use,
    with_values,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import connect, rewrite
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Variable,
    substitute,
    subterms,
)
from bounds.prover.calculus.counting import COUNTER, Counting, turned
from bounds.prover.calculus.orders import Orders, limit_of
from bounds.prover.calculus.scales import LEVELS, moves, simplified
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.merging import linear_form
from bounds.prover.sums.places import swapped, unbound
from bounds.prover.sums.summation import Side

LEFT_END = Negation(LEVELS[0])
_X = Variable("#argument")


def approaching(term: Expr, context: Context) -> Theorem:
    """That a term in T approaches some finite value, from the facts."""
    if limit := limit_of(term, context, _kind(term)):
        return limit
    raise Stuck("no limit is found")


def bounded(term: Expr, context: Context) -> Theorem:
    """That a term in T stays bounded, since it lies between two that have limits."""
    kind = _kind(term)
    orders = kind(context)
    if limit_of(term, context, kind):
        low, high = _itself(term, ">="), _itself(term, "<=")
    else:
        low, high = (_envelope(term, side, orders) for side in (">=", "<="))
    least, most = (approaching(stated(end).right, context) for end in (low, high))
    low = turned(low)
    both = connect(Call("and", (low.conclusion, high.conclusion)), low, high)
    terms = {"f": term, "g": stated(low).left, "psi": stated(high).right}
    letters = {**terms, "a": limit_in(least), "b": limit_in(most)}
    return context.close(orders.soon("a term between two limits", both, least, most, **letters))


def _kind(term: Expr) -> type[Orders]:
    return Counting if COUNTER in subterms(term) else Orders


def _envelope(term: Expr, side: Side, orders: Orders) -> Theorem:
    """That the term is `side` the one with bounds for the parts that jump or swing."""
    for node in (part for part in unbound(term) if part != COUNTER and moves(part)):
        if (ends := orders.ends(node)) and (form := linear_form(term, [node])):
            factor = tree_of(form[0][0])
            is_positive = orders.context.sign(simplified(orders.of(factor).factor)) == 1
            end = ends[1] if is_positive == (side == "<=") else turned(ends[0])
            rest = _envelope(swapped(term, {node: stated(end).right}), side, orders)
            sign = assumed(Relation(">=" if is_positive else "<=", factor, ZERO))
            tree = Binary("+", Binary("*", factor, gap(end)), gap(rest))
            return arithmetic(Relation(side, term, stated(rest).right), tree, end, sign, rest)
    return _itself(term, side)


def _itself(term: Expr, side: Side) -> Theorem:
    return with_values(arithmetic(Relation(side, _X, _X), ZERO), {_X: term})


def value_of_limit(node: Binder, context: Context) -> Theorem:
    """The equation of a `lim` with its value."""
    f = function_of(_X, substitute(node.term, {node.index: _X}))
    for name, paths in _ways(node):
        found = [tried(approaching, substitute(node.term, {node.index: p}), context) for p in paths]
        if len(limits := [limit for limit in found if limit]) == len(paths):
            letters = dict(zip("cd", map(limit_in, limits), strict=False))
            place = {"a": node.upper} if node.upper not in (INFINITY, MINUS_INFINITY) else {}
            for law in parts(supply(use(name, f=f, **letters, **place), *limits)):
                if canonical(stated(law).left) == canonical(node):
                    return context.close(rewrite(Relation("=", node, stated(law).right), law))
    raise Stuck("no limit is found")


def _ways(node: Binder) -> Iterator[tuple[str, list[Expr]]]:
    right, left = (Binary(op, node.upper, T) for op in ("+", "-"))
    if node.upper == INFINITY:
        yield "a limit at infinity", [LEVELS[0]]
        if node.index.integer:
            yield "the limit of a sequence", [COUNTER]
    elif node.upper == MINUS_INFINITY:
        yield "a limit at minus infinity", [LEFT_END]
    elif not node.where:
        yield "a limit at a point", [right, left]
    elif node.where == (Relation(">", node.index, node.upper),):
        yield "a limit from the right", [right]
    else:
        yield "a limit from the left", [left]
