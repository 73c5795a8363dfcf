from html import unescape

import pytest

import verify
from reductions import Sample, minimize
from tests.conftest import ROOT


def test_outside_a_notebook_a_result_is_printed(capsys):
    verify.show(minimize(Sample.from_arrays([[1], [0], [0]], [1, 0, 1])))
    assert "disagreements  1" in capsys.readouterr().out


def test_what_is_no_result_is_refused():
    with pytest.raises(ValueError, match="result is a dict"):
        verify.show({})


@pytest.mark.slow
def test_the_example_notebook_runs_and_shows_html():
    nbclient = pytest.importorskip("nbclient", reason="needs the dev extra")
    import nbformat

    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=ROOT / "examples")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    pages = [unescape(output.data["text/html"]) for output in outputs if "data" in output]
    derivation, sizes, rule, validated, audit = pages
    printed = "".join(output.get("text", "") for output in outputs)
    assert "<math" in derivation
    assert 'class="verdict refuted"' in derivation
    assert "548,495" in sizes
    assert "income >= 32000" in rule
    assert "in 5 folds" in validated
    assert '[True]\n"income"' in printed
    assert "held-out accuracy: 8" in printed
    assert "m = 351" in audit
