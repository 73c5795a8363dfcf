"""A derivation as each reader hands it to the checker: its lines in order, `let` expanded."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from bounds.logic.terms import Expr, Formulas, Relation, Variable


@dataclass(frozen=True, slots=True)
class Line:
    """Where a line stands in its file, and how it was read, in plain notation."""

    line: int
    text: str
    file: str = field(default="", kw_only=True)  # if it is not the derivation's own


@dataclass(frozen=True, slots=True)
class Let(Line):
    """A name for a formula. Each later use of a name with no parameters is `body` itself."""

    name: str
    parameters: tuple[Variable, ...]
    body: Expr


@dataclass(frozen=True, slots=True)
class Assume(Line):
    """Narrows the points at which the later steps are judged."""

    statement: Formulas


@dataclass(frozen=True, slots=True)
class Given(Line):
    """An assumption that is taken on trust, and so is listed with the results."""

    name: str
    statement: Formulas


class Standing(StrEnum):
    """How far a step may lean on something that stands near it."""

    ASSUMED = "assumed"
    PROVED = "proved"
    CLAIMED = "claimed"  # and not proved: a proof that uses it is conditional
    USUAL = "usual"  # a range or a value that readers take for granted: likewise a condition
    PERHAPS = "perhaps"  # it may still be meant: no proof uses it, and a counterexample meets it


@dataclass(frozen=True, slots=True)
class Premise(Line):
    """Something that a document says. `step` is the position of the step that claims it, if any.

    One that `defines` a name holds inside expectations and sums too. One with `fixed` names
    states nothing: it says that they are not random, and without it they are. The step itself
    refers to one that `is_cited`. One that `is_borrowed` from another place stays a condition.
    """

    statement: Formulas
    standing: Standing = Standing.ASSUMED
    defines: bool = False
    step: int | None = None
    fixed: frozenset[str] = frozenset()
    is_cited: bool = False
    is_borrowed: bool = False
    is_shown: bool = False  # the step only repeats it, and it was proved on some condition


@dataclass(frozen=True, slots=True)
class Setting:
    """What a document's text says that bears on one step, the latest first.

    It is `complete` if all that is said of the step's symbols was read, and `limited` if words
    that were not understood describe one of them. It is `explicit` if the step's sentence gives no
    reason and calls no letter by an unknown name, and `ranged` if each letter is in some premise.
    """

    premises: tuple[Premise, ...]
    complete: bool = False
    limited: bool = False
    explicit: bool = False
    ranged: bool = False
    slips: tuple[Premise, ...] = ()  # earlier steps that were found false, and are never granted
    limits: Formulas = ()  # where its sentence says that letters tend
    frees: bool = False  # its sentence takes the rows before it at other values of their letters


@dataclass(frozen=True, slots=True, kw_only=True)
class Claimed(Line):
    """A step, with what a document may say beside it.

    `where` is assumed for this step alone. A `caveat` says why the step may be meant under an
    assumption that was not read: it can then be proved, but a failing point does not refute it.
    """

    where: Formulas = ()
    caveat: str = ""
    setting: Setting | None = None  # None if only `assume` lines bear on it


@dataclass(frozen=True, slots=True)
class Show(Claimed):
    """A step that claims a statement."""

    claim: Formulas


@dataclass(frozen=True, slots=True)
class Link(Claimed):
    """A step that claims only that `first` is equivalent to, implies or follows from `second`."""

    kind: Literal["iff", "implies", "if"]
    first: Formulas
    second: Formulas


@dataclass(frozen=True, slots=True)
class Solve(Line):
    """A step that asks for the closed form of `relation` in `variable`."""

    variable: Variable
    relation: Relation
    hidden: frozenset[str] = frozenset()  # the constants whose names are taken


@dataclass(frozen=True, slots=True)
class Unreadable(Line):
    """A formula in a document that could not be read. It is reported as an undecided step."""

    reason: str


Entry: TypeAlias = Assume | Given | Show | Link | Solve | Unreadable


Role: TypeAlias = Literal["claim", "definition", "hypothesis", "skipped", "other", "not-read"]


@dataclass(frozen=True, slots=True)
class DisplayRole:
    """What a displayed formula of a document was taken for."""

    file: str
    line: int
    role: Role


@dataclass(frozen=True, slots=True)
class Derivation:
    """The variables and the entries of one file or project, and its `let` lines for display."""

    file: str
    variables: tuple[Variable, ...]
    entries: tuple[Entry, ...]
    definitions: tuple[Let, ...] = ()
    displays: tuple[DisplayRole, ...] = ()
    warnings: tuple[str, ...] = ()
    skipped_rows: tuple[DisplayRole, ...] = ()  # in displays that are otherwise read
