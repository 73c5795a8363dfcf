"""The kernel's estimates of ln and exp follow from its other lemmas."""

import time

import pytest

from bounds.algebra.trees import to_constraint
from bounds.kernel.lemmas import lemma
from bounds.prover.engine.lemmas import LEMMAS
from bounds.prover.engine.problem import Subgoal
from bounds.prover.engine.search import Searcher
from bounds.prover.ranking import TACTICS
from bounds.prover.tactics.estimates import library_bounds


@pytest.mark.parametrize("name", [each.name for each in LEMMAS])
def test_an_estimate_is_proved_without_the_estimates(name):
    stated = lemma(name)
    subgoal = Subgoal(
        tuple(map(to_constraint, stated.hypotheses)), to_constraint(stated.conclusion)
    )
    others = [tactic for tactic in TACTICS if tactic.rule is not library_bounds]
    assert Searcher(others, iter([subgoal]), time.monotonic() + 120).run(120) is not None
