"""The claim theorem-4 is computed, and can fail."""

from dataclasses import replace

import pytest

from reductions.problems.gadgets import vertex_cover_to_minimum_disagreement as gadget
from verify.claims import theorem_4

(CLAIM,) = theorem_4.CLAIMS


def test_the_reduction_holds(monkeypatch):
    monkeypatch.setattr(theorem_4, "MOST_VERTICES", 4)
    finding = CLAIM.judge()
    assert finding.verdict == CLAIM.expected == "tested"
    assert "all 19 graphs" in finding.evidence


@pytest.mark.parametrize(("slip", "fault"), [(1, "maps to no cover"), (-1, "maps to no product")])
def test_a_slip_in_c_is_refuted(monkeypatch, slip, fault):
    right = gadget.reduce
    monkeypatch.setattr(gadget, "reduce", lambda i: replace(right(i), c=right(i).c + slip))
    finding = CLAIM.judge()
    assert finding.verdict == "refuted"
    assert fault in finding.evidence
    assert set(finding.witness) == {"vertices", "edges", "k"}
