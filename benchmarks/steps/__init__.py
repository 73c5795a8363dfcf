"""Single proof steps with known verdicts. README.md in this folder describes the files."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from bounds.language.plain import read_statement
from bounds.logic.sorts import Sort
from bounds.logic.symbols import FUNCTIONS
from bounds.logic.terms import Statement, Variable

FOLDER = Path(__file__).parent
SETS = ("textbook", "known-traps", "fresh", "harder", "unseen")

_VERDICTS = {
    "true": "proved",
    "false": "refuted",
    "ill-defined": "undefined",
    "vacuous": "contradictory",
}
_BUILT_IN = {*FUNCTIONS, "sum", "e", "pi", "oo"}


@dataclass(frozen=True)
class Case:
    """A claim, its assumptions, and the verdict that it should get."""

    id: str
    variables: tuple[Variable, ...]
    assume: tuple[str, ...]
    claim: str
    expected: str

    @property
    def derivation(self) -> str:
        """The step in the `.pac` language."""
        declared = [f"{'int' if v.integer else 'real'} {v.name}" for v in self.variables]
        return "\n".join([*declared, *(f"assume {a}" for a in self.assume), f"show {self.claim}"])

    def parsed(self) -> tuple[Statement, Statement]:
        """The assumptions and the claim."""
        facts = (r for text in self.assume for r in read_statement(text, self.variables))
        return tuple(facts), read_statement(self.claim, self.variables)


def load(name: str) -> list[Case]:
    """The steps of one of `SETS`, or of another file in their format."""
    path = FOLDER / f"{name}.jsonl" if name in SETS else Path(name)
    cases = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        words = set(re.findall(r"\b[A-Za-z_]\w*", " ".join([*row["assume"], row["claim"]])))
        variables = tuple(
            Variable(w, Sort.INTEGER if w in row["integers"] else Sort.REAL)
            for w in sorted(words - _BUILT_IN)
        )
        expected = _VERDICTS[row["truth"]]
        cases.append(Case(row["id"], variables, tuple(row["assume"]), row["claim"], expected))
    return cases
