"""Finds and replaces the sums, binomials and factorials in a formula."""

from collections.abc import Iterator, Mapping

from bounds.logic.terms import Binder, Call, Expr, Relation, Sum, children, map_children


def is_call(node: Expr, *functions: str) -> bool:
    """Whether the node is one of these functions at some arguments."""
    return isinstance(node, Call) and node.function in functions


def outermost(*nodes: Expr) -> list[Expr]:
    """The sums, binomials and factorials that no other one contains, each once."""
    return list(dict.fromkeys(found for node in nodes for found in _outermost(node)))


def _outermost(node: Expr) -> Iterator[Expr]:
    if isinstance(node, Sum) or is_call(node, "binomial", "factorial"):
        yield node
    else:
        yield from outermost(*children(node))


def unbound(node: Expr) -> Iterator[Expr]:
    """The subterms that stand in no binder, outer ones first."""
    yield node
    for child in () if isinstance(node, Binder) else children(node):
        yield from unbound(child)


def inner_sums(term: Expr) -> list[Sum]:
    """The sums in a term that no other sum contains."""
    return [part for part in dict.fromkeys(unbound(term)) if isinstance(part, Sum)]


def swapped(node: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """The node with some of its subterms replaced, outside all binders."""
    if node in values or isinstance(node, Binder):
        return values.get(node, node)
    return map_children(node, lambda child: swapped(child, values))


def replaced(claim: Relation, values: Mapping[Expr, Expr]) -> Relation:
    """The same for a comparison."""
    return claim.map(lambda side: swapped(side, values))
