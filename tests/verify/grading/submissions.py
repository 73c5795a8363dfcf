"""Reductions of the kinds that students hand in, as source text."""

from textwrap import dedent, indent

IS_VC, IS_CLIQUE, CLIQUE_VC = (
    "IndependentSet, VertexCover",
    "IndependentSet, Clique",
    "Clique, VertexCover",
)
VC_VC, VC_MD = "VertexCover, VertexCover", "VertexCover, MinimumDisagreement"
RIGHT = "return VertexCover(G, n - k)"
REST = "return set(G) - solution"


def submission(problems, reduce, recover=None):
    """A file whose functions see the graph as G, its order as n, and the bound as k."""
    text = (
        f"import networkx as nx\nfrom reductions.problems import *\nSOURCE, TARGET = {problems}\n"
    )
    on_graph = problems.startswith(("IndependentSet", "VertexCover", "Clique"))
    names = "G, n, k = instance.graph, len(instance.graph), instance.k\n" if on_graph else ""
    for head, body in ("reduce(instance)", reduce), ("recover(instance, solution)", recover):
        if body:
            text += f"def {head}:\n" + indent(names + dedent(body).strip(), "    ") + "\n"
    return text


def right_unless(condition, slip):
    return submission(IS_VC, f"if {condition}:\n    {slip}\n{RIGHT}")


# Those that fail on a small instance, with their fault and that instance's number of vertices,
# variables or elements.
WRONG_EARLY = {
    "keeps k": (submission(IS_VC, "return VertexCover(G, k)"), "no-to-yes", 0),
    "one too many": (submission(IS_VC, "return VertexCover(G, n - k + 1)", REST), "no-to-yes", 0),
    "one too few": (submission(IS_VC, "return VertexCover(G, n - k - 1)"), "yes-to-no", 0),
    "clamps k": (submission(IS_VC, "return VertexCover(G, max(n - k, 0))"), "no-to-yes", 0),
    "counts edges": (submission(IS_VC, "return VertexCover(G, len(G.edges) - k)"), "yes-to-no", 1),
    "no complement": (submission(CLIQUE_VC, RIGHT), "no-to-yes", 2),
    "needless complement": (
        submission(IS_VC, "return VertexCover(nx.complement(G), n - k)"),
        "yes-to-no",
        2,
    ),
    "drops isolated vertices": (
        submission(IS_CLIQUE, "return Clique(nx.complement(nx.Graph(G.edges)), k)"),
        "yes-to-no",
        1,
    ),
    "complement with loops": (
        submission(
            CLIQUE_VC,
            "H = nx.Graph((u, v) for u in G for v in G if not G.has_edge(u, v))\n"
            "return VertexCover(H, n - k)",
        ),
        "yes-to-no",
        1,
    ),
    "new vertex clashes": (
        submission(
            "Clique, Clique",
            "G.add_edges_from([(3, v) for v in G]); G.add_node(3)\nreturn Clique(G, k + 1)",
        ),
        "yes-to-no",
        4,
    ),
    "matching for cover": (
        submission(VC_VC, "return VertexCover(nx.Graph(), k - len(nx.max_weight_matching(G)))"),
        "no-to-yes",
        3,
    ),
    "takes a vertex of degree k": (
        submission(
            VC_VC,
            """
            for v in G:
                if G.degree(v) >= k > 0:
                    G.remove_node(v)
                    return VertexCover(G, k - 1)
            return instance
            """,
        ),
        "yes-to-no",
        3,
    ),
    "c is not strict": (
        submission(
            VC_MD,
            "rows = [({v}, True) for v in G] + [(e, False, n + 1) for e in G.edges]\n"
            "return MinimumDisagreement(G, rows, k)",
        ),
        "yes-to-no",
        0,
    ),
    "c is not capped": (
        submission(
            VC_MD,
            "rows = [({v}, True) for v in G] + [(e, False, n + 1) for e in G.edges]\n"
            "return MinimumDisagreement(G, rows, k + 1)",
            "return solution",
        ),
        "bad-recovery",
        2,
    ),
    "recover forgets the complement": (
        submission(IS_VC, RIGHT, "return solution"),
        "bad-recovery",
        1,
    ),
    "recover keeps a helper": (
        submission(
            VC_VC, "G.add_edge('s', 't')\nreturn VertexCover(G, k + 1)", "return solution - {'s'}"
        ),
        "bad-recovery",
        0,
    ),
    "recover expects a minimal cover": (
        submission(
            VC_VC, "return instance", "return {v for v in solution if set(G[v]) - solution}"
        ),
        "bad-recovery",
        2,
    ),
    "recover returns nothing": (submission(IS_VC, RIGHT, "set(G) - solution"), "bad-recovery", 0),
    "returns its source": (submission(IS_VC, "return IndependentSet(G, n - k)"), "wrong-type", 0),
    "returns a pair": (submission(IS_VC, "return G, n - k"), "wrong-type", 0),
    "swaps the arguments": (submission(IS_VC, "return VertexCover(n - k, G)"), "wrong-type", 0),
    "divides k": (submission(IS_VC, "return VertexCover(G, (2 * n - 2 * k) / 2)"), "wrong-type", 0),
    "spoils k afterwards": (
        submission(VC_VC, "instance.k = None\nreturn instance"),
        "wrong-type",
        0,
    ),
    "changes what it loops over": (
        submission(VC_VC, "for v in G:\n    G.add_node((v, 1))\nreturn instance"),
        "crash",
        1,
    ),
    "no conflict edges": (
        submission(
            "ThreeSAT, IndependentSet",
            "cliques = [nx.complete_graph(len(c)) for c in instance.clauses]\n"
            "return IndependentSet(nx.disjoint_union_all([nx.Graph(), *cliques]), len(cliques))",
        ),
        "no-to-yes",
        1,
    ),
    "does not transpose": (
        submission(
            "SetCover, HittingSet",
            "return HittingSet(instance.universe, instance.sets, instance.k)",
        ),
        "yes-to-no",
        0,
    ),
    "four colours": (
        submission(
            "ThreeColouring, IndependentSet",
            "G = instance.graph\n"
            "return IndependentSet(nx.cartesian_product(G, nx.complete_graph(4)), len(G))",
        ),
        "no-to-yes",
        4,
    ),
}

# Those that need a larger or a rare instance.
WRONG_LATE = {
    "greedy": (
        submission(
            IS_VC,
            """
            while G:
                v = min(G, key=G.degree)
                G.remove_nodes_from([v, *G[v]])
                k -= 1
            return VertexCover(G, -k)
            """,
        ),
        "yes-to-no",
        None,
    ),
    "one-digit names": (
        submission(
            VC_VC,
            "return VertexCover(nx.relabel_nodes(G, lambda v: f'v{v}'), k)",
            "return {int(v[1]) for v in solution}",
        ),
        "bad-recovery",
        11,
    ),
    "vertex 100 is fresh": (
        submission(VC_VC, "G.add_edge(100, 101)\nreturn VertexCover(G, k + 1)"),
        "no-to-yes",
        101,
    ),
    "eight vertices": (right_unless("n >= 8", "k += 1"), "yes-to-no", 8),
    "exactly thirteen": (right_unless("n == 13", "k -= 1"), "no-to-yes", 13),
    "exactly seventeen": (right_unless("n == 17", "k += 1"), "yes-to-no", 17),
    "a clique beside an isolated vertex": (
        right_unless(
            "n > 7 and nx.number_of_isolates(G) and sum(nx.triangles(G).values()) >= 30", "k += 1"
        ),
        "yes-to-no",
        8,
    ),
    "thirty vertices": (right_unless("n >= 30", "G.remove_node(n - 1)"), "no-to-yes", 30),
    "high degree": (
        right_unless("max(dict(G.degree).values(), default=0) > 11", "k += 1"),
        "yes-to-no",
        13,
    ),
    "many edges": (right_unless("len(G.edges) > 60", "k -= 1"), "no-to-yes", 12),
    "k above n, late": (right_unless("k > n > 8", "k = n"), "no-to-yes", 9),
    "k of zero, late": (right_unless("k == 0 and n > 8", "k = n"), "yes-to-no", 9),
    "large k": (right_unless("k > 12", "k = 12"), "no-to-yes", 12),
    "seven-cycle": (
        right_unless("nx.is_isomorphic(G, nx.cycle_graph(7))", "k -= 1"),
        "no-to-yes",
        7,
    ),
    "cubic, late": (
        right_unless("n > 7 and all(d == 3 for _, d in G.degree)", "k += 1"),
        "yes-to-no",
        None,
    ),
    "one labelled graph": (
        right_unless("n == 5 and set(G.edges) == {(0, 3), (1, 2), (1, 4), (2, 4)}", "k += 1"),
        "yes-to-no",
        5,
    ),
    "crashes late": (right_unless("n > 9 and nx.number_of_isolates(G)", "G[n]"), "crash", 10),
    "cuts long clauses short": (
        submission(
            "SAT, ThreeSAT",
            "return ThreeSAT(instance.variables, [c[:3] for c in instance.clauses])",
        ),
        "yes-to-no",
        None,
    ),
    "shares the new variables": (
        submission(
            "SAT, ThreeSAT",
            """
            n, clauses = instance.variables, []
            for clause in instance.clauses:
                y = n
                while len(clause) > 3:
                    y += 1
                    clauses.append((*clause[:2], y))
                    clause = (-y, *clause[2:])
                clauses.append(clause)
            return ThreeSAT(n + 9, clauses)
            """,
        ),
        "yes-to-no",
        None,
    ),
    "recover fails on big covers": (
        submission(VC_VC, "return instance", "return sorted(solution)[:8]"),
        "bad-recovery",
        None,
    ),
}

UNUSUAL = {
    "tuple names": submission(
        IS_VC,
        "return VertexCover(nx.relabel_nodes(G, lambda v: ('v', v)), n - k)",
        "return [v for v in G if ('v', v) not in solution]",
    ),
    "mixed names and a loop": submission(
        IS_VC,
        "G.add_edges_from([('loop', 'loop'), (frozenset(), object())])\n"
        "return VertexCover(G, n - k + 2)",
        "return (v for v in G if v not in solution)",
    ),
    "loops bar and do not count": submission(
        "IndependentSet, IndependentSet", "G.add_edge('x', 'x')\nreturn instance", "return solution"
    ),
    "loops in a clique": submission(
        IS_CLIQUE,
        "H = nx.Graph((u, v) for u in G for v in G if not G.has_edge(u, v))\nreturn Clique(H, k)",
        "return frozenset(solution)",
    ),
    "changes its input": submission(
        IS_VC,
        "H = G.copy()\nG.clear()\ninstance.k = -1\nreturn VertexCover(H, n - k)",
        "G.remove_nodes_from(solution)\nsolution.clear()\nreturn G.nodes",
    ),
    "a multigraph and NumPy": submission(
        IS_VC,
        "import numpy\nH = nx.MultiGraph(G)\nH.add_edges_from(G.edges)\n"
        "return VertexCover(H, numpy.int64(n - k))",
        "import numpy\nreturn numpy.array(sorted(set(G) - solution))",
    ),
    "subdivides": submission(
        VC_VC,
        """
        H = nx.Graph()
        for u, v in G.edges:
            nx.add_path(H, [u, f'{u}>{v}', f'{v}>{u}', v])
        return VertexCover(H, k + len(G.edges))
        """,
    ),
    "doubles": submission(
        IS_VC,
        "return VertexCover(nx.disjoint_union(G, G), 2 * (n - k))",
        "return max([{v for v in G if v + i * n not in solution} for i in (0, 1)], key=len)",
    ),
    "pads with a cube": submission(
        IS_VC, "G.add_nodes_from(range(n, n**3))\nreturn VertexCover(G, n - k)", REST
    ),
    "an assignment as a dict": submission(
        "ThreeSAT, SAT", "return instance", "return {abs(x): x > 0 for x in solution}"
    ),
}

EXPONENTIAL = submission(IS_VC, "G.add_nodes_from(range(n, 2**n))\nreturn VertexCover(G, n - k)")
