"""Inputs on which a release gave a firm, wrong verdict."""

import json

import pytest

from benchmarks.steps import FOLDER

ROWS = [json.loads(line) for line in (FOLDER / "wrong.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "row",
    [pytest.param(r, id=r["id"], marks=[pytest.mark.slow] * (r["suffix"] == ".pac")) for r in ROWS],
)
def test_no_forbidden_verdict(row, cli, tmp_path):
    path = tmp_path / f"input{row['suffix']}"
    path.write_text(row["text"], encoding="utf-8")
    result = cli("check", path, "--json", "--time-limit", 6).json
    assert result["steps"][-1]["verdict"] not in row["never"]
    assert result["established"] == row.get("established", result["established"])
