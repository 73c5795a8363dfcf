"""What a document is made of, whichever markup it is written in.

The scanners give these parts in reading order, with inputs followed and macros expanded. Each has
the `source` that it stands in, and an `offset` into that source's text, as its tokens have.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

from bounds.language.latex.expansion import Macros, Runaway
from bounds.language.latex.macros import pieces
from bounds.language.latex.tokens import tokenize
from bounds.language.source import ReadError, Source, Token


@dataclass(frozen=True, slots=True)
class Placed:
    """Something at a place in a file."""

    source: Source
    offset: int

    @property
    def line(self) -> int:
        """The line at which it starts."""
        return self.source.line(self.offset)


@dataclass(frozen=True, slots=True)
class Words(Placed):
    """Running text without its markup. A reference reads `REF`, and a citation `CITE`.

    A sentence may run through several, and each line of the file starts a new one. `cites` has
    the label of each `REF` in turn.
    """

    text: str
    cites: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Inline(Placed):
    """Mathematics inside a sentence."""

    tokens: tuple[Token, ...]


@dataclass(frozen=True, slots=True)
class Display(Placed):
    """A displayed formula. `comments` are the `pac:` comments that stand inside it.

    It has `labels` of its own, and `cites` others, as over an equals sign.
    """

    tokens: tuple[Token, ...]
    comments: tuple["Comment", ...] = ()
    labels: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Comment(Placed):
    """A `pac:` comment, whose text runs from `offset` to `end`."""

    end: int
    macros: Macros = field(default_factory=Macros, compare=False, repr=False)

    def tokens(self, start: int | None = None, end: int | None = None) -> list[Token]:
        """Its text, or a stretch of it, read as LaTeX under the macros in force there."""
        found = pieces(self.source.text, self.offset if start is None else start, end or self.end)
        try:
            return tokenize(found, self.macros)
        except Runaway as error:
            raise self.source.explain(ReadError(str(error), error.offset)) from None


@dataclass(frozen=True, slots=True)
class Paragraph(Placed):
    """A paragraph ends, or an `item` of a list starts."""

    item: bool = False


@dataclass(frozen=True, slots=True)
class Heading(Placed):
    """A chapter has level 1, a section 2, and so on down to 6. Its title is no running text."""

    level: int
    title: str


@dataclass(frozen=True, slots=True)
class Begin(Placed):
    """A block starts, such as a theorem or a proof. An `End` always follows.

    `kind` is the word that is printed over it, in lower case: `lemma`, also for `lem`. A list is
    `list`. `label` is its own label, and `refers_to` holds the labels that its title refers to.
    """

    kind: str
    label: str = ""
    refers_to: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class End(Placed):
    """The innermost block ends."""


@dataclass(frozen=True, slots=True)
class Unreached(Placed):
    """A place that may hold formulas which could not be reached, and why."""

    reason: str


@dataclass(frozen=True, slots=True)
class Notice(Placed):
    """Something to warn of, such as a missing file."""

    message: str


Part: TypeAlias = (
    Words | Inline | Display | Comment | Paragraph | Heading | Begin | End | Unreached | Notice
)
