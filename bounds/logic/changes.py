"""Small changes of terms and comparisons, for the search. The kernel relies on none of them."""

from collections.abc import Mapping
from functools import lru_cache

from bounds.logic.terms import Comparison, Expr, map_children, number

MIRRORED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
WEAKER: dict[Comparison, Comparison] = {"<": "<=", ">": ">="}


def exchanged(node: Expr, parts: Mapping[Expr, Expr]) -> Expr:
    """The node with some subterms replaced, also under binders, whose indices it may capture."""
    return parts.get(node) or map_children(node, lambda child: exchanged(child, parts))


@lru_cache(maxsize=1 << 14)
def shell(node: Expr) -> Expr:
    """What is left of the node without its parts."""
    return map_children(node, lambda _: number(0))
