"""The 33 public instances, whose optima two independent solvers agree on."""

import json
from functools import cache

import pytest

from reductions import Sample, decide, minimize, native
from reductions.bitsets import from_flags


@cache
def columns_of(path):
    """Every cell of these files is one digit, so a column is a slice of the digits."""
    lines = path.read_bytes().splitlines()[path.suffix == ".csv" :]
    digits = b"".join(lines).translate(None, b" ,")
    width = len(digits) // len(lines)
    return [from_flags(digits[column::width]) for column in range(width)]


@pytest.mark.parametrize("kernel", ["present", "absent"])
def test_optimum_and_the_decisions_on_both_sides(shared_data, monkeypatch, kernel):
    if kernel == "absent":
        monkeypatch.setattr(native, "kernel", None)
    lines = (shared_data / "tables" / "optima.jsonl").read_text().splitlines()
    assert len(lines) == 33
    for known in map(json.loads, lines):
        columns = list(columns_of(shared_data / "tables" / known["file"]))
        labels = columns.pop(0 if known["label"] == "first" else -1)
        if known["positive"] == "0":
            labels ^= (1 << known["rows"]) - 1
        sample = Sample.from_columns(columns, labels, known["rows"])
        best = minimize(sample)
        assert (best.disagreements, best.optimal) == (known["optimum"], True), known
        assert decide(sample, known["optimum"]).answer is False, known
        assert decide(sample, known["optimum"] + 1).answer is True, known
