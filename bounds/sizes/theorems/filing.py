"""Checks that a derivation proves the theorem that it is filed under.

Proved steps are not enough: a file could assume a larger size, narrow the range, stop short, or
take its conclusion as given. Formulas are compared as trees, after `let` names are expanded, so
nothing here depends on the prover but the side conditions of the probability facts.
"""

from dataclasses import replace

from bounds.language.derivation import Assume, Derivation, Entry, Given, Show
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.terms import Formulas, Variable, children
from bounds.sizes.theorems.facts import TITLES
from bounds.sizes.theorems.statements import Theorem


class MisfiledError(Exception):
    """The derivation, whatever its steps come to, is no proof of the theorem."""


def as_proof_of(theorem: Theorem, derivation: Derivation) -> Derivation:
    """The derivation, with the side conditions of each `given` put before it as a step.

    If every step of the result is proved, so is the theorem. Raises `MisfiledError`.
    """
    hypotheses, conclusion = _read(
        theorem, f"assume {theorem.hypotheses}", f"show {theorem.conclusion}"
    )
    assert isinstance(hypotheses, Assume)
    _match_assumptions(derivation, hypotheses.statement)
    last = derivation.entries[-1]
    if replace(conclusion, line=last.line, text=last.text) != last:
        raise MisfiledError(f"line {last.line} ends the proof, but is not {conclusion.text}")
    entries: list[Entry] = []
    for entry in derivation.entries:
        if isinstance(entry, Given):
            entries.append(_side_conditions(theorem, entry))
        entries.append(entry)
    return replace(derivation, entries=tuple(entries))


def _read(theorem: Theorem, *lines: str) -> tuple[Entry, ...]:
    """The lines, read with the theorem's own variables and definitions."""
    kinds = (("real", theorem.reals), ("int", theorem.integers))
    preamble = [f"{kind} {names}" for kind, names in kinds if names]
    preamble += [f"let {definition}" for definition in theorem.definitions]
    return read_derivation("\n".join([*preamble, *lines])).entries


def _match_assumptions(derivation: Derivation, hypotheses: Formulas) -> None:
    assumed = {
        relation: entry.line
        for entry in derivation.entries
        if isinstance(entry, Assume)
        for relation in entry.statement
    }
    for relation in hypotheses:
        if relation not in assumed:
            raise MisfiledError(f"it does not start from the theorem's {to_text(relation)}")
    for relation, line in assumed.items():
        if relation not in hypotheses:
            raise MisfiledError(f"line {line} assumes {to_text(relation)}; the theorem does not")


def _side_conditions(theorem: Theorem, given: Given) -> Show:
    if given.name not in TITLES:
        raise MisfiledError(
            f"line {given.line} takes {given.name!r} on trust; the facts are {', '.join(TITLES)}"
        )
    subject = next(iter(children(given.statement[0])), None)
    if not isinstance(subject, Variable) or subject.name not in theorem.events:
        raise MisfiledError(f"line {given.line} bounds none of the theorem's probabilities")
    event = theorem.events[subject.name]
    conditions, instance = _read(
        theorem, f"show {event.conditions}", f"show {subject.name} <= {event.bound}"
    )
    assert isinstance(conditions, Show) and isinstance(instance, Show)
    if (given.name, given.statement) != (event.name, instance.claim):
        raise MisfiledError(
            f"line {given.line} is no instance of {TITLES[given.name]}; "
            f"what holds, by {TITLES[event.name]}, is {to_text(instance.claim)}"
        )
    return replace(conditions, line=given.line)
