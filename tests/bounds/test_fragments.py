"""Unannotated fragments whose truth is known: none may be judged wrongly."""

import json
from collections import Counter

import pytest

from benchmarks.check_fragments import SETS, judge, load, standing
from bounds.checking.jobs import Care
from bounds.kernel.certificate import replay

pytestmark = pytest.mark.slow

# Equations for their letters, which the words give out as derived, just as they would an identity.
FALSE_ALARMS = {"turn-21", "turn-34"}


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_fragment_is_judged_wrongly(path):
    rows = load(path)
    results = judge(rows, care=Care(keeps_proofs=True))
    found = {r["id"]: standing(r, steps) for r, steps in zip(rows, results, strict=True)}
    for step in (step for steps in results for step in steps if step.certified):
        assert replay(json.loads(json.dumps(step.stored))).parts, step.file
    assert [name for name in found if found[name] == "wrong"] == []
    assert {name for name in found if found[name] == "suspected"} <= FALSE_ALARMS

    labelled = [row for row in rows if row["truth"] in ("true", "false")]
    outcomes = Counter(found[row["id"]] for row in labelled)
    assert outcomes["decided"] >= 0.75 * len(labelled)  # a busy machine decides fewer
