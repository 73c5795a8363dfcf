"""Instances of the lemmas that stand in the table of symbols."""

from collections.abc import Iterator

from bounds.elaborate.steps import parts, use
from bounds.kernel.theorem import Theorem
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Binder, Call, Expr, children


def table_lemmas(*nodes: Expr) -> Iterator[Theorem]:
    """The lemmas of each call that stands outside all binders. They assume that it has a value."""
    for node in nodes:
        if not isinstance(node, Binder):
            yield from table_lemmas(*children(node))
        if isinstance(node, Call) and SYMBOLS[node.function].lemmas:
            yield from parts(use(node.function, **dict(zip("ab", node.args, strict=False))))
