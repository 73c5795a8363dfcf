"""Instance files as people save or type them."""

from io import BytesIO

import pytest

from reductions.errors import DataError
from reductions.problems import SAT, HittingSet, SetCover, ThreeColouring, ThreeSAT
from reductions.problems.catalogue import problem_named
from reductions.problems.instances import source as source_module
from reductions.problems.instances.reading import read_instance
from reductions.problems.instances.source import Source


def read(text, problem=None, name="file", **options):
    source = Source.read(name, BytesIO(text if isinstance(text, bytes) else text.encode()))
    return read_instance(source, problem, **options), source.warnings


def edges(instance):
    return {frozenset(edge) for edge in instance.graph.edges}


PATH = {frozenset((1, 2)), frozenset((2, 3))}


@pytest.mark.parametrize(
    "text",
    [
        "p edge 3 2\ne 1 2\ne 2 3\n",
        "c a comment\np col 3 2 7\ne 1 2\nc another\ne 2 3",
        "p td 3 2\n1 2\n2 3\n",
        "p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "\ufeffMy graph\r\n\r\nP EDGE 3 2  \r\nE 1\t2 # first\r\nE 2 3\r\n",
        "p,edge,3,2\ne,1,2,\n,,,\ne,2,3,\n",
        b"c Fran\xe7ois\np edge 3 2\ne 1 2\ne 2 3\n",
        "1 2\r2 3\r",
        "# nodes\n% more\nc a DIMACS comment\n1\t2\n\n2\t3 // last\n",
        "sep=;\nFrom;To\n1;2\n2;3\n",
        'target,source\n"2","1"\n3.0,2.0\n',
        ",1,2,\n,2,3,\n",
        "1 -- 2;\n2->3;\n",
        "1-2\n2 - 3\n",
        "(1, 2),\n(2, 3)\n",
        "1 2 {}\n2 3 {'weight': 2}\n",
        "```\n1 2\n2 3\n```\n",
    ],
)
def test_a_path_however_it_is_written(text):
    instance, warnings = read(text)
    assert (list(instance.graph), edges(instance), warnings) == ([1, 2, 3], PATH, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("p edge 3 5\ne 1 2\ne 2 3\n", "counts 5 edges, and the file has 2"),
        ("p edge 3 2\nn 1 9\nn 2 9\ne 1 2\ne 2 3\n", "line 2: the vertex weights"),
        ("p edge 3 2\ne 1 2 9\ne 2 3 9\n", "what follows"),
        ("1 2 0.5\n2 3 1e3\n", "what follows"),
        ("The roads of Kent\n1 2\n2 3\n", "title"),
        ("u,v\n1,2\n2,3\n", "title"),
        (",weight,source,target\n0,9,1,2\n1,n/a,2,3\n", "only 'source' and 'target'"),
    ],
)
def test_what_is_passed_over_is_named(text, warning):
    instance, warnings = read(text)
    assert edges(instance) == PATH
    assert len(warnings) == 1
    assert warning in warnings[0]


@pytest.mark.parametrize(
    ("text", "vertices"),
    [
        ("0 1\n1 2\n", [0, 1, 2]),
        ("p edge 3 1\ne 0 1\n", [0, 1, 2]),
        ("p edge 4 1\ne 2 2\n", [1, 2, 3, 4]),
        ("p edge 0 0\n", []),
        ("p edge 3 2\ne x y\ne y z\n", ["x", "y", "z"]),
        ("c d\ne f\np q\nc p\n", ["c", "d", "e", "f", "p", "q"]),
        (
            "New York,Boston\nBoston,St. Paul-Minneapolis\n",
            ["New York", "Boston", "St. Paul-Minneapolis"],
        ),
        ('"New York" Boston\n<b>x Boston\n', ["New York", "Boston", "<b>x"]),
        ("source target\nsource middle\n", ["source", "target", "middle"]),
        ("hub 1\n1 2\nhub 2\n", ["hub", "1", "2"]),
        ("007 7\n", ["007", "7"]),
        ("Zoë a\nZoe\u0308 b\n", ["Zoë", "a", "b"]),
        ("C# F#\nF# #1\n", ["C#", "F#", "#1"]),
    ],
)
def test_vertices_keep_their_names(text, vertices):
    assert list(read(text)[0].graph) == vertices


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("3 2\n1 2\n2 3\n", "if these are counts"),
        ("person,friend\nAnn,Bob\nBob,Cy\n", "if it is a title or a heading"),
        ("Ann Bob\nBob ANN\n", "'Ann' and 'ANN' are taken as different"),
        ("p edge 2 1\ne 0 1\n", "0 to 1"),
    ],
)
def test_a_doubtful_reading_is_announced(text, warning):
    assert warning in " ".join(read(text)[1])


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 3 2\n1 -2 0\n2 3 0\n",
        "p cnf 3 2\n1\n-2 0 2\nc between\n3 0",
        "c SATLIB\np cnf 3  2 \n 1 -2 0\n2 3 0\n%\n0\n\n",
        "Homework 3\r\nP CNF 3 2\r\n+1, −2, 0\r\n2, 3, 0\r\n0\r\n",
    ],
)
def test_a_formula_however_it_is_written(text):
    assert read(text)[0] == ThreeSAT(3, [(1, -2), (2, 3)])


def test_empty_and_long_clauses():
    assert read("p cnf 4 2\n0\n1 2 3 4 4 0\n")[0] == SAT(4, [(), (1, 2, 3, 4, 4)])
    assert read("p cnf 1 1\n1 0\n", SAT)[0] == SAT(1, [(1,)])


def test_families_of_sets():
    assert read("p hs 3 2\n1 2\n2\n")[0] == HittingSet([1, 2, 3], {1: {1, 2}, 2: {2}}, 0)
    assert read("a b\nb\n", HittingSet)[0] == HittingSet("ab", {1: "ab", 2: "b"}, 0)
    family, _ = read("Universe: 1 2 3\nA = {1, 2}\nB = {}\n", SetCover)
    assert family == SetCover([1, 2, 3], {"A": {1, 2}, "B": ()}, 0)


def test_the_complement_has_no_loops():
    instance, _ = read("p edge 3 2\ne 1 3\ne 1 1\n", complemented=True)
    assert edges(instance) == PATH


@pytest.mark.parametrize(
    ("text", "problem", "message"),
    [
        ("", None, "no edges"),
        ("source,target\n", None, "line 1: there are no edges"),
        ("1 2\n".encode("utf-16"), None, "not UTF-8"),
        ("p edge 3 2\ne 1 2\ne 1 4\n", None, "line 3: vertex 4 is out of range"),
        ("p edge 3 2\ne 0 2\ne 1 3\n", None, "line 2: vertex 0 is out of range"),
        ("p edge 3 2\ne 1 2\ne 1 x\n", None, "line 3: 'x' is not a vertex number"),
        ("p edge 3 2\ne 1 2\ne 1", None, "line 3: an edge needs two"),
        ("p edge 30 3\ne 1 2\ne 1 2", None, "line 3: .* cut off"),
        ("p edge 3 2\n", None, "cut off"),
        ("p edge 3\n", None, "line 1: expected two counts"),
        ("p edge 1000000000000 1\ne 1 2\n", None, "line 1: 1,000,000,000,000 vertices"),
        ("p edge 2 1\np edge 2 1\n", None, "line 2: a second 'p' line"),
        ("e 1 2\np edge 2 1\n", None, "line 1: data comes before"),
        ("4\n3 2\ne 1 2\ne 2 3\n", None, "line 3: .* no 'p' line"),
        ("1 2\n3\n", None, "line 2: an edge needs two"),
        ("1 2\n2 3 4\n", None, "line 2: 3 fields"),
        ("a b\nNew York Boston\n", None, "line 2: 'Boston' after two"),
        ('a,b\n"b,c\n', None, "line 2: a quotation mark"),
        ("0 1 1\n1 0 0\n1 0 0\n", None, "adjacency matrix"),
        ("1 -2 0\n-1 2 0\n", None, "no 'p cnf' line"),
        ("p wcnf 1 1\n", None, "cannot read 'p wcnf'"),
        ("p cnf 2 1\n1 -3 0\n", None, "line 2: the literal -3 is out of range"),
        ("p cnf 2 2\n1 0\n1 2", None, "line 3: the last clause does not end"),
        ("p cnf 2 2\n1 0\n", None, "counts 2 clauses, and the file has 1"),
        ("p cnf 2 1\n1 " + "9" * 5000 + " 0\n", None, "line 2: .* is not a literal"),
        ("p cnf 1000000000000 1\n", None, "limit"),
        ("p cnf 4 1\n1 2 3 4 0\n", ThreeSAT, "line 2: .* use --from sat"),
        ("p cnf 1 0\n", ThreeColouring, "this is a CNF, and 3-Colouring needs a graph"),
        ("p hs 2 1\n3\n", None, "line 2: element 3 is out of range"),
        ("A: 1\nA: 2\n", SetCover, "line 2: line 1 already has the name"),
        ("A = {1, 2\n", SetCover, "line 1: the { is not closed"),
        ("universe: 1\nA: 2\n", SetCover, "line 2: '2' is not in the universe"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(text, problem, message):
    with pytest.raises(DataError, match=f"^file.*{message}"):
        read(text, problem)


def test_size_limits(monkeypatch):
    with pytest.raises(DataError, match="the complement would have 4,498,500 edges"):
        read("p edge 3000 0\n", complemented=True)
    monkeypatch.setattr(source_module, "MAX_BYTES", 5)
    with pytest.raises(DataError, match="larger than the limit"):
        read("1 2\n2 3\n")


def test_problems_go_by_their_usual_spellings():
    assert {problem_named(name) for name in ("3-SAT", "3sat", "ThreeSAT")} == {ThreeSAT}
    assert problem_named("3-coloring") is ThreeColouring
    with pytest.raises(DataError, match="vertex-cover"):
        problem_named("knapsack")


@pytest.mark.parametrize(
    ("path", "sizes", "warnings"),
    [
        ("graphs/jean.col", [80, 254], 0),
        ("graphs/homer.col", [561, 1629], 0),
        ("graphs/keller4.clq", [171, 9435], 1),
        ("graphs/vc-exact_005.gr", [200, 798], 0),
        ("odd/frb30-15-1.gr", [450, 17827], 0),
        ("odd/teste.pcol.clq", [5, 5], 0),
        ("odd/queen5_5.wrongcount.col", [25, 152], 1),
        ("cnf/uuf50-01.cnf", [50, 218], 0),
    ],
)
def test_published_files(shared_data, path, sizes, warnings):
    instance, said = read((shared_data / path).read_bytes())
    assert (list(instance.sizes().values()), len(said)) == (sizes, warnings)
