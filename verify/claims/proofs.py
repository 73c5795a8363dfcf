"""Findings that rest on the shipped derivations."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from bounds.language.plain import read_derivation
from bounds.sizes.derivations import FOLDER
from bounds.sizes.theorems.filing import MisfiledError, require_proof_of
from bounds.sizes.theorems.statements import THEOREMS
from verify.claims.claim import Finding

if TYPE_CHECKING:
    from bounds.checking.results import CheckResult

# The steps take a few seconds at most. This leaves room for a slow or busy machine.
_SECONDS_A_STEP = 60
_MODELLING = "the modelling of a failure by the events that the proof names"


def derived(*names: str, remark: str = "") -> Finding:
    """`proved` if each named derivation proves the theorem that it is filed under."""
    results = []
    for name in names:
        try:
            results.append(_checked(name))
        except MisfiledError as fault:
            evidence = f"{name}.pac does not prove the theorem that it is filed under: {fault}."
            return Finding("undecided", evidence, faulty=True)
    steps = [step for result in results for step in result.steps]
    if open_steps := [step for step in steps if step.verdict != "proved"]:
        step = next((step for step in open_steps if step.verdict != "undecided"), open_steps[0])
        evidence = f"{step.file}, line {step.line}, is {step.verdict}: {step.text}."
        faulty = step.verdict != "undecided"
        return Finding("undecided", evidence, derivations=tuple(results), faulty=faulty)
    files = " and ".join(", ".join(f"{name}.pac" for name in names).rsplit(", ", 1))
    sentences = [f"All {len(steps)} steps of {files} are proved."]
    sentences += [f"SymPy derives {step.result}." for step in steps if step.result]
    trusted = dict.fromkeys(fact for step in steps for fact in step.rests_on)
    if any(THEOREMS[name].model for name in names):
        trusted[_MODELLING] = None
    evidence = " ".join([*sentences, remark]).strip()
    return Finding("proved", evidence, tuple(trusted), derivations=tuple(results))


def beside(test: str) -> Callable[[], Finding]:
    """The test of that name in `learner_tests.py`, which loads Hypothesis only when it is run."""
    return lambda: getattr(import_module("verify.claims.learner_tests"), test)()


@cache
def _checked(name: str) -> "CheckResult":
    from bounds.checking.check import check_derivations

    path = FOLDER / f"{name}.pac"
    derivation = read_derivation(path.read_text(encoding="utf-8"), path.name)
    require_proof_of(THEOREMS[name], derivation)
    result = check_derivations([derivation], time_limit=_SECONDS_A_STEP)
    if result.interrupted:
        raise KeyboardInterrupt
    return result
