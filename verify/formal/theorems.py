"""Which claims have a formal proof, and the text of their statements."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from verify.formal import sizes

FOLDER = Path(__file__).parent

_COMMENT = re.compile(r"\(\*.*?\*\)", re.DOTALL)
_DEFINES = re.compile(r"^(?:Definition|Fixpoint|Record|Inductive|Notation) (\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Formal:
    """A `theorem` in a `module`, where `<theorem>_example` meets its hypotheses.

    `scope` says which part of the claim it proves, if that is not all.
    """

    theorem: str
    module: str
    scope: str = ""

    @property
    def file(self) -> str:
        """Where it stands in the checkout, or in an installed package."""
        return f"verify/formal/{self.module}.v"


FORMAL = {
    "theorem-1": Formal("theorem_1", "Theorem1"),
    "theorem-2": Formal("theorem_2", "Theorem2"),
    "theorem-2/chernoff": Formal("theorem_2_chernoff", "Chernoff"),
    "theorem-3": Formal("theorem_3", "Theorem3"),
    "theorem-4": Formal(
        "theorem_4", "Theorem4", "the reduction and its size; that Vertex Cover is NP-hard is cited"
    ),
    "greedy/line": Formal("greedy_line", "Greedy", "under the uniform prior"),
    "xtd/at-least-td": Formal("xtd_at_least_td", "Teaching"),
    "xtd/halving": Formal("xtd_halving", "Teaching", "the upper bound"),
}
"""Each by the id of its claim."""


def sources() -> dict[str, str]:
    """The text of each module, with the sizes as the catalogue has them now."""
    shipped = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.v"))}
    return shipped | {"Sizes": sizes.source()}


def code(text: str) -> str:
    """The text without its comments."""
    return _COMMENT.sub("", text)


def imports(text: str) -> list[str]:
    """Those of our modules that a text requires."""
    return " ".join(re.findall(r"From NoisyPAC Require (?:Import )?([\w ]+)\.", text)).split()


def statement(formal: Formal, suffix: str = "") -> str:
    """The theorem as it stands in its file, with its comment. The suffix selects its example."""
    opening = re.compile(rf"^(Theorem|Example) {formal.theorem}{suffix} :", re.MULTILINE)
    paragraphs = sources()[formal.module].split("\n\n")
    return next(filter(opening.search, paragraphs)).partition("\nProof.")[0]


def definitions(formals: Sequence[Formal]) -> list[tuple[str, str]]:
    """All that the statements' meaning depends on, each with its module, in reading order."""
    texts, modules = sources(), []

    def visit(module: str) -> None:
        for earlier in imports(texts[module]):
            visit(earlier)
        modules.append(module)

    for formal in formals:
        visit(formal.module)
    paragraphs = [(m, part) for m in dict.fromkeys(modules) for part in texts[m].split("\n\n")]
    wanted, found = _names("\n".join(map(statement, formals))), []
    for module, paragraph in reversed(paragraphs):
        if wanted.intersection(_DEFINES.findall(paragraph)):
            wanted |= _names(paragraph)
            found.append((module, paragraph.strip()))
    return found[::-1]


def _names(text: str) -> set[str]:
    return set(re.findall(r"\w+", code(text).replace(";;", " andthen ")))
