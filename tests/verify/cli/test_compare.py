"""`noisypac compare`"""

import pytest

QUICK = ("compare", "--eps", "1/4", "--eps", "1/32", "--trials", 1)


def test_every_model_is_measured_beside_its_formula(cli):
    outcome = cli(*QUICK, "--json")
    models = {model["name"]: model["cells"] for model in outcome.json["models"]}
    assert (outcome.status, list(models)) == (0, ["QBC", "perceptron", "A²", "TDA", "passive"])
    for _, fine in models.values():
        assert 0 < fine["labels"]["median"] <= fine["points"]["median"]
    assert models["QBC"][1]["by_formula"]["labels"] == pytest.approx(6.9315, abs=1e-4)
    assert models["QBC"][1]["labels"]["median"] < models["passive"][1]["labels"]["median"]
    assert "1/32" in models["TDA"][0]["reason"]


def test_a_cell_says_when_the_cover_is_too_large(cli):
    outcome = cli(*QUICK, "--dim", 6)
    assert outcome.status == 0
    assert "too large" in outcome.out
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_rectangles(cli):
    models = cli(*QUICK, "--class", "rectangles:3", "--json").json["models"]
    [a2] = [model for model in models if model["learner"] == "a2"]
    assert all(cell["labels"]["median"] > 0 for cell in a2["cells"])


@pytest.mark.parametrize(
    "options",
    [("--dim", 1), ("--dim", 3, "--class", "sphere:3"), ("--eps", 1), ("--class", "two-rules")],
)
def test_bad_input(cli, options):
    assert cli("compare", *options).status == 2


def test_the_page_has_plots_and_typeset_formulas(cli, open_page, tmp_path):
    cli(*QUICK, "--html", tmp_path / "compare.html")
    page = open_page(tmp_path / "compare.html", viewport={"width": 360, "height": 800})
    assert page.locator(".plot svg").count() == 2
    assert page.locator("#formulas math").count() == 8
    assert "no guarantee" in page.locator("#labels").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_a_file_name_stays_text(cli, tmp_path):
    table, page = tmp_path / "<b>.csv", tmp_path / "compare.html"
    table.write_text("0,1\n1,1\n")
    cli(*QUICK, "--class", table, "--html", page)
    assert "&lt;b&gt;.csv" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", [3, 10])
def test_close_learners_tie_whatever_the_seed(cli, seed):
    line = ("compare", "--eps", "1/64", "--seed", seed, "--learner", "qbc")
    line += ("--learner", "perceptron", "--learner", "passive")
    cells = [model["cells"][0] for model in cli(*line, "--json").json["models"]]
    assert [cell["ties"]["labels"] for cell in cells] == [[], ["passive"], ["perceptron"]]
    for cell in cells:
        low, high = cell["labels"]["interval"]
        assert low <= cell["labels"]["median"] <= high
    assert f"21 trials a cell with seed {seed}" in " ".join(cli(*line).out.split())


@pytest.mark.parametrize(
    ("eps", "fitted"), [("1/4 1/64", False), ("1/7 1/8 1/9", False), ("1/4 1/8 1/16", True)]
)
def test_a_slope_needs_enough_cells(cli, eps, fitted):
    options = [part for value in eps.split() for part in ("--eps", value)]
    (model,) = cli("compare", "--learner", "passive", *options, "--json").json["models"]
    assert (model["slopes"]["labels"] is not None) == fitted
