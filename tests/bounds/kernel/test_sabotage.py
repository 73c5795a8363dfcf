"""No false step is proved by a broken prover, even with no search for a counterexample."""

import time

import pytest
import z3

from bounds.algebra import calculus, knowledge, region
from bounds.algebra.signs import ANY, POSITIVE
from bounds.algebra.smt import Encoding
from bounds.elaborate import reasoner
from bounds.prover import attempts, prove
from bounds.prover.attempts import Effort
from bounds.prover.engine import axis, problem, search
from bounds.prover.engine.samples import Samples
from bounds.prover.goal import Goal
from bounds.prover.judgement import Implication
from bounds.prover.questions import Question
from bounds.prover.verdict import decide
from tests.bounds.judging import statement

FALSE_STEPS = [
    ("0 <= x < 1", "ln(1 + x) < x"),
    ("x >= -1", "sqrt(x^2) = x"),
    ("x > -1/2", "ln(1 + x) >= x - x^2/2"),
    ("x >= -3, x != -2", "x + 1/(x + 2) >= 4/3 - 2"),
    ("a > -1, exp(x) <= y", "a*exp(x) <= a*y"),
    ("x >= -1, y >= 0", "sqrt(x^2 + y^2) <= x + y"),
    ("0 < x < 1, m >= -1", "(1 - x)^m <= exp(-m*x)"),
    ("3 <= n <= 9", "n^2 <= 2^n"),
    ("x > 0", "2^ceil(log2(x)) < 1.9*x"),
    ("", "x/x = 1"),
]


def forget():
    attempts._proved.clear()
    prove._conditions.clear()
    region.region_of.cache_clear()
    reasoner.reasoner_of.cache_clear()


def always_unsat(patch):
    patch.setattr(Encoding, "refuted", lambda *_: True)
    patch.setattr(z3.Solver, "check", lambda *_: z3.unsat)


def no_side_conditions(patch):
    """Every tactic keeps only its main subgoal, and takes the proof of that for the others."""
    branch = search.Searcher._branch

    def careless(self, reduction):
        found = branch(self, reduction._replace(subgoals=reduction.subgoals[:1]))
        if found and len(reduction.subgoals) > 1:
            found.reduction = reduction._replace(
                subgoals=reduction.subgoals[:1] * len(reduction.subgoals)
            )
            found.nodes *= len(reduction.subgoals)
        return found

    patch.setattr(search.Searcher, "_branch", careless)


def no_domains(patch):
    for module in (axis, problem, region):
        patch.setattr(module, calculus.conditions.__name__, lambda *_: ())


def hopeful_signs(patch):
    sign = knowledge.Knowledge.sign
    patch.setattr(knowledge.Knowledge, "sign", lambda *a: POSITIVE if sign(*a) == ANY else sign(*a))


@pytest.fixture
def blind(monkeypatch):
    """Counts the proofs that the search believes in."""
    believed = []
    written = search.Searcher._written
    monkeypatch.setattr(search.Searcher, "_written", lambda *a: believed.append(a) or written(*a))
    monkeypatch.setattr(Question, "counterexample", lambda *_: None)
    monkeypatch.setattr(Samples, "refute", lambda *_: False)
    forget()
    yield believed
    forget()


@pytest.mark.slow
@pytest.mark.parametrize("sabotage", [always_unsat, no_side_conditions, no_domains, hopeful_signs])
def test_a_broken_prover_proves_no_false_step(sabotage, blind, monkeypatch):
    sabotage(monkeypatch)
    for assume, claim in FALSE_STEPS:
        parts = [Implication((), statement(claim))]
        assert (
            decide(statement(assume), parts, Effort(time.monotonic() + 1.5)).verdict == "undecided"
        )
    assert blind


def test_a_tactic_that_proves_something_else_gives_no_verdict(blind, monkeypatch):
    real = attempts.prove

    def another(goal, seconds):
        return real(Goal((*goal.facts, *statement("x > 0")), goal.claim), seconds)

    monkeypatch.setattr(attempts, "prove", another)
    parts = [Implication((), statement("ln(1 + x) < x"))]
    judgement = decide(statement("0 <= x < 1"), parts, Effort(time.monotonic() + 60))
    assert judgement.verdict == "undecided"
    assert "leaves a part of the step out" in judgement.reason
