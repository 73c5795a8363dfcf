"""A table of rules reads the same however it was saved."""

import pytest

from verify.experiments.classes.table_file import read_table

RULES = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [0, 0, 0]]


@pytest.fixture
def read(tmp_path):
    def call(text, warn=pytest.fail):
        path = tmp_path / "rules.csv"
        path.write_bytes(text.encode())
        return read_table(str(path), warn)

    return call


@pytest.mark.parametrize(
    "text",
    [
        "0,1,1\n1,0,1\n1,1,0\n0,0,0\n",
        "\ufeff0;1;1\r\n\r\n1;0;1\r\n1;1;0\r\n0;0;0",
        "0 1  1\n1 0 1\n1 1 0\n0 0 0\n",
        "011\n101\n110\n000\n",
        "0,1,1,\n1,0,1,\n1,1,0,\n0,0,0,\n",
        "a\tb\tc\n0\t1\t1\n1\t0\t1\n1\t1\t0\n0\t0\t0\n",
        "x,y,z\n0,1,1\n1,0,1\n1,1,0\n0,0,0\n",
        "1,2,3\n0,1,1\n1,0,1\n1,1,0\n0,0,0\n",
        "My rules\n\nrule,a,b,c\np,0,1,1\nq,1,0,1\nr,1,1,0\ns,0,0,0\n",
        "p,0,1,1\nq,1,0,1\nr,1,1,0\ns,0,0,0\n",
        "a,b,c,rule\n0,1,1,p\n1,0,1,q\n1,1,0,r\n0,0,0,s\n",
        "rule,1,2,3\np,0,1,1\nq,1,0,1\nr,1,1,0\ns,0,0,0\n",
        ",0,1,2\n0,0,1,1\n1,1,0,1\n2,1,1,0\n3,0,0,0\n",
        "id,a,b,c\n1,0,1,1\n2,1,0,1\n3,1,1,0\n4,0,0,0\n",
        "FALSE,TRUE,True\n1.0,0.0,1.0\n1,1,-1\nno,no,no\n",
    ],
)
def test_ordinary_forms(read, text):
    assert read(text).cells.astype(int).tolist() == RULES


def test_names_survive_the_dropping_of_repeats(read):
    warnings = []
    table = read("rule,a,b\np,0,1\nq,0,1\nr,1,1\n", warnings.append)
    assert (table.rule_names, table.point_names) == (("p", "r"), ("a", "b"))
    assert "3 rows hold 2 distinct rules" in warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b,c\n", "no row"),
        ("0,1,1\n1,0\n1,1,0\n", "line 2"),
        ("0,1,1\n1,2,1\n", "line 2, column 2: '2'"),
        ("0,1,2\n1,0,1\n", "line 1"),
        ("0,x,1\n1,0,1\n0,0,0\n", "line 1, column 2: 'x'"),
        ("0,1,1\n1,,1\n", "line 2, column 2: ''"),
        ("0,1,1\no,0,1\n1,1,1\n", "line 2, column 1: 'o'"),
        ("0,1,1\n1,0,1\n2,1,1\n", "line 3, column 1: '2'"),
        ("011\n10\n", "line 2"),
    ],
)
def test_a_malformed_table_names_the_place(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)
