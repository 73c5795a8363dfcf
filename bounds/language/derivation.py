"""A derivation as each reader hands it to the checker: its lines in order, `let` expanded."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bounds.logic.terms import Expr, Relation, Statement, Variable


@dataclass(frozen=True, slots=True)
class Line:
    """Where a line stands in its file, and how it was read, in plain notation."""

    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Let(Line):
    """A name for a formula. Each later use of a name with no parameters is `body` itself."""

    name: str
    parameters: tuple[Variable, ...]
    body: Expr


@dataclass(frozen=True, slots=True)
class Assume(Line):
    """Narrows the points at which the later steps are judged."""

    statement: Statement


@dataclass(frozen=True, slots=True)
class Given(Line):
    """An assumption that is taken on trust, and so is listed with the results."""

    name: str
    statement: Statement


@dataclass(frozen=True, slots=True, kw_only=True)
class Claimed(Line):
    """A step, with what a document may say beside it.

    `where` is assumed for this step alone. A `caveat` says why the step may be meant under an
    assumption that was not read: it can then be proved, but a failing point does not refute it.
    """

    where: Statement = ()
    caveat: str = ""


@dataclass(frozen=True, slots=True)
class Show(Claimed):
    """A step that claims a statement."""

    claim: Statement


@dataclass(frozen=True, slots=True)
class Link(Claimed):
    """A step that claims only that `first` is equivalent to, implies or follows from `second`."""

    kind: Literal["iff", "implies", "if"]
    first: Statement
    second: Statement


@dataclass(frozen=True, slots=True)
class Solve(Line):
    """A step that asks for the closed form of `relation` in `variable`."""

    variable: Variable
    relation: Relation


@dataclass(frozen=True, slots=True)
class Unreadable(Line):
    """A formula in a document that could not be read. It is reported as an undecided step."""

    reason: str


Entry: TypeAlias = Assume | Given | Show | Link | Solve | Unreadable


@dataclass(frozen=True, slots=True)
class Derivation:
    """The variables and the entries of one file, and its `let` lines for display."""

    file: str
    variables: tuple[Variable, ...]
    entries: tuple[Entry, ...]
    definitions: tuple[Let, ...] = ()
