"""Runs Coq on a text."""

import subprocess

import pytest


@pytest.fixture
def coqc(tmp_path):
    def call(text):
        (tmp_path / "steps.v").write_text(text, encoding="utf-8")
        return subprocess.run(["coqc", "steps.v"], cwd=tmp_path, capture_output=True, text=True)

    return call


@pytest.fixture
def accepts(coqc):
    def call(text):
        done = coqc(text)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return call
