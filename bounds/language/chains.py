"""Links, and how the lines of a plain `show` become steps."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bounds.language.derivation import Entry, Link, Show
from bounds.logic.terms import Formulas

LinkKind: TypeAlias = Literal["iff", "implies", "if"]
LINKS: tuple[LinkKind, ...] = ("iff", "implies", "if")


@dataclass(frozen=True, slots=True)
class Written:
    """A statement, with its line and its text."""

    line: int
    text: str
    statement: Formulas


class Chain:
    """Adds the steps of a chain to a list of entries."""

    def __init__(self, entries: list[Entry], first: Written) -> None:
        self._entries = entries
        self._statements = [first]
        self._opening: int | None = len(entries)
        entries.append(Show(first.line, first.text, first.statement))

    @property
    def last(self) -> Written:
        """The latest statement."""
        return self._statements[-1]

    def extend(self, step: Written) -> None:
        """Add a comparison that goes on from the last right side."""
        self._entries.append(Show(step.line, step.text, step.statement))
        self._statements.append(step)
        self._opening = None

    def link(self, kind: LinkKind, second: Written) -> None:
        """Link all comparisons since the last link to a statement.

        An opening statement that is linked at once is not itself a step.
        """
        if self._opening is not None:
            del self._entries[self._opening]
        first = tuple(relation for each in self._statements for relation in each.statement)
        text = f"{', '.join(each.text for each in self._statements)} {kind} {second.text}"
        self._entries.append(Link(second.line, text, kind, first, second.statement))
        self._statements = [second]
        self._opening = None
