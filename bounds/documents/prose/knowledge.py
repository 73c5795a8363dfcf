"""What the text has said, and still holds, at one place in a document."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from bounds.documents.parts import Placed
from bounds.documents.prose.shapes import bare_names, defined, names_in
from bounds.documents.steps import Piece
from bounds.language.derivation import Standing
from bounds.logic.sorts import Sort
from bounds.logic.terms import Expr, Variable, children

_REMEMBERED = 120


class Outcomes(IntEnum):
    """Where a statement about random variables holds: perhaps only on an event, or everywhere."""

    SOME = 0
    LIKELY = 1
    EVERY = 2


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    """One statement. `piece` is the step that claims it. A `lasting` one outlives its section."""

    formula: Expr
    names: frozenset[str]
    place: Placed
    standing: Standing
    defines: bool = False
    piece: Piece | None = None
    lasting: bool = False
    lingers: bool = False  # a "for" clause holds on until its paragraph turns to something else
    supposed: bool = False  # by "suppose" or "assume", which may open a case
    outcomes: Outcomes = Outcomes.EVERY
    event: Expr | None = None  # it is said to hold on all of this one
    is_borrowed: bool = False  # by a reference to a place where other hypotheses may hold


@dataclass(frozen=True, slots=True)
class Letter:
    """What is known of a name, beside the statements about it."""

    sort: Sort | None = None
    dimension: tuple[Expr, Placed] | None = None  # of its space, and where that is said
    is_random: bool = False
    is_fixed: bool = False  # it is said to be a constant
    noun: str = ""  # what the text calls it
    has_range: bool = False  # it was given one, which may have lapsed
    is_free: bool = False  # it is any real number, or has a range that was not read
    is_clear: bool = False  # all that was said of it was read
    is_limited: bool = False  # it was described in words that were not understood
    doubt: str = ""  # why no step with it may be called a slip


_UNKNOWN = Letter()


@dataclass(frozen=True, slots=True)
class Knowledge:
    """`caveat` holds for every step. It is `murky` after a sentence that was not understood."""

    said: tuple[Said, ...] = ()
    letters: Mapping[str, Letter] = field(default_factory=dict)
    caveat: str = ""
    is_murky: bool = False
    has_matrices: bool = False

    def letter(self, name: str) -> Letter:
        """What is known of the name."""
        return self.letters.get(name, _UNKNOWN)

    def adding(self, more: Iterable[Said]) -> "Knowledge":
        """With more statements. Past a limit the oldest go, but for those that last."""
        said = (*self.said, *more)
        if (excess := len(said) - _REMEMBERED) > 0:
            lasting = [each for each in said[:excess] if each.lasting]
            said = (*lasting[-_REMEMBERED:], *said[excess:])
        return replace(self, said=said)

    def noting(self, names: Iterable[str], change: Callable[[Letter], Letter]) -> "Knowledge":
        """With something noted of each name."""
        changed = {name: change(self.letter(name)) for name in names}
        return replace(self, letters={**self.letters, **changed}) if changed else self

    def without(self, is_gone: Callable[[Said], bool]) -> "Knowledge":
        """Less some statements."""
        return replace(self, said=tuple(each for each in self.said if not is_gone(each)))

    def lapsing(self, has_lapsed: Callable[[Said], bool]) -> "Knowledge":
        """With some hypotheses no longer sure to hold, and less those of them that are claims."""
        if not any(map(has_lapsed, self.said)):
            return self
        kept = (
            each
            for each in self.said
            if not (each.standing is Standing.CLAIMED and has_lapsed(each))
        )
        return replace(
            self, said=tuple(lapsed(each) if has_lapsed(each) else each for each in kept)
        )

    def anew(self, names: Collection[str], *meanings: Expr) -> "Knowledge":
        """With the names free for new meanings. Their old ranges may still be meant.

        A meaning such as `x = lim x_n` or `M = max(M_1, M_2)` leaves what is known of those.
        """
        if not names:
            return self
        bodies = [children(f)[1] for f in meanings if isinstance(defined(f), Variable)]
        spared = names_in(*bodies).difference(*map(bare_names, bodies))

        def is_about(each: Said) -> bool:
            shared = each.names.intersection(names)
            return bool(shared - spared or (shared and shared & bare_names(each.formula)))

        kept = self.without(
            lambda each: is_about(each) and (each.defines or each.standing is Standing.PERHAPS)
        )
        return kept.lapsing(is_about).noting(names, lambda old: Letter(sort=old.sort))

    def assumes(self, formula: Expr) -> bool:
        """Whether the formula is a hypothesis or a definition in force."""
        firm = (each for each in self.said if each.standing is Standing.ASSUMED)
        return any(each.formula == formula for each in firm)

    def is_about(self, name: str) -> bool:
        """Whether a hypothesis or a definition in force has the name, without a subscript."""
        firm = (each for each in self.said if each.standing is Standing.ASSUMED)
        return any(name in each.names and name in bare_names(each.formula) for each in firm)


def lapsed(said: Said) -> Said:
    """The statement, as one that may or may not still be meant."""
    return replace(said, standing=Standing.PERHAPS, piece=None, lingers=False)
