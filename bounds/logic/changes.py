"""Small changes of terms and comparisons, for the search. The kernel relies on none of them."""

from collections.abc import Mapping

from bounds.logic.terms import Comparison, Expr, map_children

MIRRORED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
WEAKER: dict[Comparison, Comparison] = {"<": "<=", ">": ">="}


def exchanged(node: Expr, parts: Mapping[Expr, Expr]) -> Expr:
    """The node with some subterms replaced, also under binders, whose indices it may capture."""
    return parts.get(node) or map_children(node, lambda child: exchanged(child, parts))
