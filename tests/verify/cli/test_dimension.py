"""`noisypac dimension`"""

import pytest

FIGURES = ("teaching_dimension", "xtd", "optimal_queries", "optimal_mean_queries")


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("two-rules", (1, 1, 1, "1")),
        ("thresholds:7", (2, 2, 3, "3")),
        ("cnf:2:2", (4, 4, 4, "4")),
    ],
)
def test_known_classes(cli, name, figures):
    outcome = cli("dimension", name, "--time-limit", 600, "--json")
    assert outcome.status == 0
    assert tuple(outcome.json[key] for key in FIGURES) == figures


def test_singletons_are_hardest_for_a_labelling_that_is_no_rule(cli, tmp_path):
    table = tmp_path / "rules.csv"
    table.write_text("rule,[b]a,b,c,d\n[red]w,1,0,0,0\nx,0,1,0,0\ny,0,0,1,0\nz,0,0,0,1\n")
    result = cli("dimension", table, "--json").json
    assert (result["teaching_dimension"], result["xtd"]) == (1, 3)
    assert result["teaching_set"]["points"] == ["[b]a"]
    assert (result["specifying_set"]["rule"], result["specifying_set"]["labels"]) == (None, [0] * 3)
    assert '"[red]w"' in cli("dimension", table).out


def test_out_of_time(cli):
    outcome = cli("dimension", "rectangles:4", "--time-limit", "1e-9", "--json")
    assert outcome.status == 3
    assert [outcome.json[key] for key in FIGURES] == [None] * 4


@pytest.mark.parametrize("name", ["sphere:3", "thresholds:100000", "monomials:40"])
def test_refusals(cli, name):
    outcome = cli("dimension", name)
    assert outcome.status == 2
    assert "would work" in outcome.err


@pytest.mark.parametrize(
    ("name", "size"), [("thresholds:9", 1), ("intervals:6", 2), ("rectangles:3", 4), ("cnf:2:2", 4)]
)
def test_vc_dimension(cli, name, size):
    result = cli("dimension", name, "--json").json
    assert result["vc_dimension"] == len(result["shattered_set"]) == size
