"""Unannotated fragments whose truth is known: none may be judged wrongly."""

from collections import Counter

import pytest

from benchmarks.check_fragments import SETS, judge, load, standing

pytestmark = pytest.mark.slow

# Equations for their letters, which the words give out as derived, just as they would an identity.
FALSE_ALARMS = {"turn-21", "turn-34"}


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_fragment_is_judged_wrongly(path):
    rows = load(path)
    found = {r["id"]: standing(r, steps) for r, steps in zip(rows, judge(rows), strict=True)}
    assert [name for name in found if found[name] == "wrong"] == []
    assert {name for name in found if found[name] == "suspected"} <= FALSE_ALARMS

    scalar = [r for r in rows if r["truth"] in ("true", "false")]
    scalar = [r for r in scalar if r["needs"] in ("prose", "atoms", "context")]
    outcomes = Counter(found[row["id"]] for row in scalar)
    assert outcomes["decided"] >= 0.8 * len(scalar)
