"""Finds and replaces the sums and binomials in a formula."""

from collections.abc import Iterator, Mapping

from bounds.logic.terms import Call, Expr, Relation, Sum, children, map_children


def is_binomial(node: Expr) -> bool:
    """Whether the node is a binomial coefficient."""
    return isinstance(node, Call) and node.function == "binomial"


def outermost(*nodes: Expr) -> list[Expr]:
    """The sums and binomials that no other one contains, each once."""
    return list(dict.fromkeys(found for node in nodes for found in _outermost(node)))


def _outermost(node: Expr) -> Iterator[Expr]:
    if isinstance(node, Sum) or (isinstance(node, Call) and is_binomial(node)):
        yield node
    else:
        yield from outermost(*children(node))


def inner_sums(term: Expr) -> list[Sum]:
    """The sums in a term that no other sum contains."""
    if isinstance(term, Sum):
        return [term]
    return [found for child in children(term) for found in inner_sums(child)]


def replaced(claim: Relation, values: Mapping[Expr, Expr]) -> Relation:
    """The claim with outermost sums and binomials replaced."""

    def change(node: Expr) -> Expr:
        if isinstance(node, Sum) or is_binomial(node):
            return values.get(node, node)
        return map_children(node, change)

    return claim.map(change)
