"""The library takes nothing on trust: each lemma is proved without it."""

import time

import pytest

from bounds.algebra.trees import to_constraint
from bounds.prover.engine.lemmas import LEMMAS
from bounds.prover.engine.problem import Subgoal
from bounds.prover.engine.search import Searcher
from bounds.prover.ranking import TACTICS
from bounds.prover.tactics.estimates import library_bounds
from tests.bounds.prover.tactics.oracle import goal


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.statement)
def test_lemma_is_proved_without_the_library(lemma):
    stated = goal(f"| {lemma.when} | {lemma.statement}")
    subgoal = Subgoal(tuple(map(to_constraint, stated.facts)), to_constraint(stated.claim))
    others = [tactic for tactic in TACTICS if tactic.rule is not library_bounds]
    assert Searcher(others, iter([subgoal]), time.monotonic() + 120).run(120) is not None
