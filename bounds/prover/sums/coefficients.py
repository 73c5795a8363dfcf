"""Values and bounds for one binomial or factorial. The bounds are listed in `rests_on`."""

from collections.abc import Iterator

from bounds.algebra.symbolic import to_sympy
from bounds.elaborate.steps import ZERO, stated, use
from bounds.kernel.logic import rewrite
from bounds.kernel.table.counting import BOUNDS
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Binary, Call, Expr, Relation, children
from bounds.prover.sums.context import Context
from bounds.prover.sums.summation import Estimate, Side


def coefficient_bounds(node: Call, side: Side, context: Context) -> Iterator[Estimate]:
    """The classical bounds from one side."""
    names = [text.partition("|- ")[2] for text in BOUNDS]
    names = [name for name in names if name.startswith(node.function) and f") {side} " in name]
    for letters, same in _readings(node):
        for name in names:
            yield _estimate(node, name, use(name, **letters), same, context)


def out_of_range(node: Call, context: Context) -> Iterator[Estimate]:
    """A binomial is 0 there."""
    for letters, same in _readings(node) if node.function == "binomial" else ():
        if not context.refutes(Relation("<", letters["k"], ZERO)):
            law = use("a binomial out of range", **letters)
            yield _estimate(node, "the binomial is out of range", law, same, context)


def _readings(node: Expr) -> Iterator[tuple[dict[str, Expr], list[Theorem]]]:
    """Values for a lemma's n and k, and that the node is the term which they give."""
    letters = dict(zip("nk", children(node), strict=False))
    yield letters, []
    if "k" in letters and to_sympy(letters["n"]) != 2 * to_sympy(letters["k"]):
        others = Binary("-", letters["n"], letters["k"])
        yield {**letters, "k": others}, [use("a binomial is symmetric", **letters)]


def _estimate(
    node: Expr, argument: str, law: Theorem, same: list[Theorem], context: Context
) -> Estimate:
    claim = Relation(stated(law).op, node, stated(law).right)
    side: Side = "=" if claim.op == "=" else "<=" if claim.op == "<=" else ">="
    return Estimate(
        side, to_sympy(claim.right), argument, lambda: rewrite(claim, law, *same), context
    )
