"""`noisypac bounds` and `noisypac suffices`, as scripts and readers see them."""

import re
from fractions import Fraction

import pytest

SETTING = ("--eps", "0.01", "--delta", "1/20", "--eta", "1e-1", "--rules", "2^20")


def rows(outcome):
    return {row["name"]: row for row in outcome.json["bounds"]}


def test_bounds_as_json(cli):
    outcome = cli("bounds", *SETTING, "--dim", 5, "--clauses", 6, "--json")
    assert (outcome.status, outcome.json["recommended"]) == (0, "chernoff")
    table = rows(outcome)
    assert [table[name]["value"] for name in ("theorem-2", "two-rule-floor")] == [548_495, 377]
    assert (table["many-rule-floor"]["value"], table["many-rule-floor"]["standing"]) == (
        2671,
        "floor",
    )
    ratios = (outcome.json["times_floor"], outcome.json["times_best_floor"])
    assert ratios == pytest.approx((4207 / 377, 4207 / 2671), rel=1e-5)
    for row in table.values():
        assert row["formula"] and (row["value"] is None) != (row["reason"] is None)
        assert row["counts"] in {"examples", "noise-estimate", "points", "labels"}
        assert row["standing"] in {"proved", "floor", "cited"}


def test_bounds_opens_with_the_recommendation(cli):
    out = cli("bounds", *SETTING).out
    opening = " ".join(out.split("\n\n")[0].split())
    assert "4,207 examples (chernoff)" in opening and "1.58 times the floor" in opening
    assert "that outputs one of the rules can promise fewer than 2,671" in opening
    assert max(map(len, out.splitlines())) <= 80


def test_a_dimension_alone_gives_a_cited_size_and_no_recommendation(cli):
    setting = ("--eps", 0.1, "--delta", 0.01, "--dim", 10)
    assert "Cited, not proved here: 2,198 examples" in cli("bounds", *setting).out
    assert cli("bounds", *setting, "--json").json["recommended"] is None


def test_bounds_backwards(cli):
    table = rows(cli("bounds", *SETTING[2:], "--samples", 4207, "--json"))
    assert table["chernoff"]["value"] == pytest.approx(0.01, rel=1e-3)
    assert "m" in table["chernoff"]["closed_form"]


def test_a_delta_below_the_floats_is_not_written_as_zero(cli):
    row = rows(cli("bounds", "--eps", 0.5, "--rules", 2, "--samples", "1e7", "--json"))["chernoff"]
    assert row["value"] > 0 and row["digits"].endswith("e-3010300")


def test_latex_needs_no_setting(cli):
    lines = cli("bounds", "--latex").out.splitlines()
    assert lines[0] == "% theorem-1 (proved)"
    assert all(line.startswith(r"\[") for line in lines[1::2]) and r"\frac" in lines[1]


@pytest.mark.slow
def test_plot(cli, tmp_path):
    options = ("--dim", 3, "--plot", tmp_path / "a.SVG", "--against", "eta")
    assert cli("bounds", *SETTING, *options).status == 0
    picture = (tmp_path / "a.SVG").read_text()
    assert all(name in picture for name in ("two-rule-floor", "many-rule-floor", "vc-consistent"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--eps", 0.1), "give two of --eps, --delta and --samples"),
        ((*SETTING, "--samples", 9), "give two of"),
        (("--eps", 0.1, "--delta", 0.1, "--eta", 0.5), "0 <= eta < 1/2"),
        ((*SETTING, "--plot", "sizes.txt"), ".png"),
    ],
)
def test_bounds_refuses_bad_input(cli, arguments, message):
    outcome = cli("bounds", *arguments, "--json")
    assert outcome.status == 2 and message in outcome.json["error"]


def test_a_witness_is_written_out_in_digits(cli):
    outcome = cli("suffices", "100*ln(1/delta)/(eps*(1-2*eta)^2)", "--time-limit", 120, "--json")
    witness = outcome.json["witness"]
    assert (outcome.status, outcome.json["verdict"]) == (1, "refuted")
    assert list(witness) == ["eps", "delta", "eta", "N", "m", "failure"]
    assert all(re.fullmatch(r"\d+(/\d+)?", value) for value in witness.values())
    assert Fraction(witness["failure"]) > Fraction(witness["delta"])


def test_a_witness_has_the_names_of_the_question(cli):
    options = ("--let", "d = n + 1", "--log-base", 2, "--time-limit", 120, "--json")
    witness = cli("suffices", "9*(n + log(1/delta))/eps", *options).json["witness"]
    assert list(witness) == ["eps", "delta", "eta", "d", "n", "m", "failure"]
    assert int(witness["d"]) == int(witness["n"]) + 1


@pytest.mark.parametrize(
    ("formula", "status", "words"),
    [
        ("2*ln(N/delta)/(eps*(1-2*eta)^2)", 0, "suffice by theorem-2/chernoff"),
        ("-N", 1, "the formula is not positive there"),
        ("ln(eta)", 1, "ln(eta) has no value at"),
    ],
)
def test_suffices_in_the_terminal(cli, formula, status, words):
    outcome = cli("suffices", formula, "--time-limit", 120)
    assert outcome.status == status and words in " ".join(outcome.out.split())
