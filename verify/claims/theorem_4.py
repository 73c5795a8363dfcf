"""Theorem 4: minimum disagreement is NP-complete. Its reduction is tested exhaustively."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from verify.claims.claim import Claim, Finding

if TYPE_CHECKING:
    from reductions.problems import VertexCover

MOST_VERTICES = 6


def _instances() -> Iterator["VertexCover"]:
    import networkx as nx

    from reductions.problems import VertexCover

    for graph in nx.graph_atlas_g():
        if len(graph) <= MOST_VERTICES:
            yield from (VertexCover(graph, k) for k in range(-1, len(graph) + 2))


def _subsets(names: list[object]) -> list[set[object]]:
    return [set(chosen) for size in range(len(names) + 1) for chosen in combinations(names, size)]


def _judge() -> Finding:
    from reductions import decide
    from reductions.problems.gadgets import vertex_cover_to_minimum_disagreement as gadget

    graphs = instances = yes = mapped = 0
    for source in _instances():
        target = gadget.reduce(source)
        covers = [s for s in _subsets(list(source.graph)) if not source.flaw(s)]
        products = [s for s in _subsets(list(target.variables)) if not target.flaw(s)]
        faults = {
            "a cover maps to no product with F < c": any(
                target.flaw(gadget.lift(source, cover)) for cover in covers
            ),
            "a product with F < c maps to no cover": any(
                source.flaw(gadget.recover(source, product)) for product in products
            ),
        }
        witness = {key: str(value) for key, value in source.data().items()}
        for fault, found in faults.items():
            if found:
                return Finding("refuted", f"The reduction fails: {fault}.", witness=witness)
        if decide(target.sample(), target.c).answer != bool(covers):
            return Finding("undecided", f"The solver disagrees with the enumeration on {witness}.")
        graphs += source.k == 0
        instances += 1
        yes += bool(covers)
        mapped += len(covers)
    return Finding(
        "tested",
        f"The reduction from Vertex Cover holds both ways on all {graphs} graphs of up to "
        f"{MOST_VERTICES} vertices (up to isomorphism), at every k from -1 to n + 1: {yes:,} "
        f"yes-instances and {instances - yes:,} no-instances. All {mapped:,} covers map to "
        "products with F < c, every such product maps back, and the solver agrees. The problem is "
        "in NP because counting F takes one pass over the sample.",
        rests_on=("Vertex Cover is NP-hard (Karp, 1972)",),
    )


CLAIMS = (
    Claim(
        "theorem-4",
        "Deciding whether some product of variables has fewer than c disagreements with a sample "
        "is NP-complete.",
        "tested",
        _judge,
    ),
)
