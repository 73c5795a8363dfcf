"""Checks that a derivation proves the theorem that it is filed under.

Proved steps are not enough: a file could assume a larger size, narrow the range, stop short, or
take its conclusion as given. Formulas are compared as trees, after `let` names are expanded, so
nothing here depends on the prover.
"""

from dataclasses import replace

from bounds.language.derivation import Assume, Derivation, Entry, Given
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.terms import Formulas
from bounds.sizes.theorems.statements import Theorem


class MisfiledError(Exception):
    """The derivation, whatever its steps come to, is no proof of the theorem."""


def require_proof_of(theorem: Theorem, derivation: Derivation) -> None:
    """Raises `MisfiledError`, unless to prove every step of the derivation proves the theorem."""
    assumed = (f"assume {each}" for each in (theorem.hypotheses, *theorem.model))
    *hypotheses, conclusion = _read(theorem, *assumed, f"show {theorem.conclusion}")
    stated = (f for line in hypotheses if isinstance(line, Assume) for f in line.statement)
    _match_assumptions(derivation, tuple(stated))
    if given := next((entry for entry in derivation.entries if isinstance(entry, Given)), None):
        raise MisfiledError(f"line {given.line} takes {given.name!r} on trust")
    last = derivation.entries[-1]
    if replace(conclusion, line=last.line, text=last.text) != last:
        raise MisfiledError(f"line {last.line} ends the proof, but is not {conclusion.text}")


def _read(theorem: Theorem, *lines: str) -> tuple[Entry, ...]:
    """The lines, read with the theorem's own variables and definitions."""
    kinds = (("real", theorem.reals), ("int", theorem.integers))
    preamble = [f"{kind} {names}" for kind, names in kinds if names]
    preamble += theorem.unknowns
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
