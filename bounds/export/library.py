"""The definitions and lemmas in `library/`, and those of them that a file needs.

Blank lines part a file into blocks. In `Table.v`, a block is a proof under the names of the
kernel's lemmas that it proves, and their statements are generated from the kernel's table.
"""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bounds.export.printing import Printer, Unsupported
from bounds.export.proofs import parameters
from bounds.kernel import lemmas
from bounds.kernel.theorem import Theorem
from bounds.logic.sorts import Sort
from bounds.logic.terms import Expr, Variable, substitute

PREAMBLE = """\
From Coq Require Import Bool List QArith Qreals Ring_polynom Reals Lra Lia Classical.
Import ListNotations.
Local Open Scope R_scope.
Local Set Warnings "-notation-overridden".
Unset Lia Cache. Unset Nra Cache."""

_FILES = (
    *("Meaning", "Logic", "Numbers", "Algebra", "Calculus"),
    *("Estimates", "Limits", "Sums", "Counting", "Series"),
)
_DEFINES = re.compile(r"^(?:Definition|Fixpoint|Inductive|Lemma|Theorem|Ltac) (\w+)", re.MULTILINE)
_COMMENT = re.compile(r"\(\*.*?\*\)", re.DOTALL)
_ALWAYS = ("power",)  # its block has the notation ^


class _Block(NamedTuple):
    text: str
    defines: frozenset[str]
    mentions: frozenset[str]


def _block(text: str) -> _Block:
    names = _DEFINES.findall(text)
    return _Block(text, frozenset(names), _words(text))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[A-Za-z_][\w']*", _COMMENT.sub(" ", text)))


def _read(name: str) -> list[str]:
    """The blocks of a file, but for the comment at its top."""
    text = (files("bounds.export") / "library" / f"{name}.v").read_text(encoding="utf-8")
    return text.strip().split("\n\n")[1:]


def _statement(lemma: Theorem) -> str:
    """A lemma that holds of matrices too is stated of numbers."""
    variables, hypotheses = parameters(lemma)
    real = {x: Variable(x.name) for x in variables if x.sort is Sort.MATRIX}
    *needs, claim = (substitute(formula, real) for formula in (*hypotheses, lemma.conclusion))
    return Printer().sequent([real.get(x, x) for x in variables], tuple(needs), claim)


@cache
def _table() -> dict[str, tuple[str, str]]:
    """For each lemma of the kernel that has a proof, its name in Coq and its block."""
    proofs = {}
    for block in _read("Table"):
        heading, start, rest = block.partition("Proof.")
        for name in re.findall(r"^\(\* (.*) \*\)$", heading, re.MULTILINE):
            proofs[name] = start + rest
    table = {}
    for position, name in enumerate(lemmas.names(), 1):
        family = re.sub(r" (<|<=|=|!=|>=|>)$", " ...", name)
        if proof := proofs.get(name) or proofs.get(family):
            statement = _statement(lemmas.lemma(name))
            text = f"(* {name} *)\nLemma table_{position} : {statement}.\n{proof}"
            table[name] = f"table_{position}", text
    return table


def unproved() -> list[str]:
    """The names of the kernel's lemmas that have no proof in Coq."""
    return [name for name in lemmas.names() if name not in _table()]


def name_of(lemma: str, *arguments: Expr) -> str:
    """The name in Coq of a lemma of the kernel."""
    if arguments or lemma not in _table():
        raise Unsupported(f"uses the lemma '{lemma}', which is not proved in Coq")
    return _table()[lemma][0]


@cache
def _blocks() -> list[_Block]:
    texts = [text for name in _FILES for text in _read(name)]
    return [*map(_block, [*texts, *(text for _, text in _table().values())])]


def everything() -> str:
    """The whole library, as one file."""
    return "\n\n".join([PREAMBLE, *(block.text for block in _blocks())])


def needed_by(text: str) -> str:
    """The part of the library that has to stand before the text."""
    wanted, kept = {*_ALWAYS, *_words(text)}, []
    for block in reversed(_blocks()):
        if not block.defines.isdisjoint(wanted):
            wanted |= block.mentions
            kept.append(block.text)
    return "\n\n".join([PREAMBLE, *reversed(kept)])
