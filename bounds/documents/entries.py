"""Turns a document's pieces into the steps that the checker takes."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from bounds.documents.prose.narrator import Narrator
from bounds.documents.prose.settings import Settings
from bounds.documents.prose.shapes import defined
from bounds.documents.steps import Piece, Shown
from bounds.language.derivation import (
    Assume,
    Entry,
    Given,
    Link,
    Premise,
    Role,
    Setting,
    Show,
    Unreadable,
)
from bounds.language.names import GREEK, Scope
from bounds.language.printing import to_text
from bounds.language.source import ReadError
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import Expr, Formulas, Number, Relation, free_variables, subterms
from bounds.logic.values import ball
from bounds.numeric.evaluate import enclosure

Item: TypeAlias = Entry | tuple[Shown, Piece]

_RANKED: tuple[Role, ...] = ("not-read", "claim", "definition", "hypothesis", "skipped")


def role_of(shown: Shown) -> Role:
    """A display is a claim if any part of it is, and not read if none of its comparisons is."""
    pieces = [piece for piece in shown.pieces if piece.is_step]
    roles = {"not-read" if _is_unread(piece) else piece.role for piece in pieces} | {shown.role}
    if "claim" in roles:
        return "claim"
    return next((role for role in _RANKED if role in roles), "other")


def entries_of(items: Sequence[Item], narrator: Narrator, scope: Scope) -> Iterator[Entry]:
    """The assumptions and the steps, in order."""
    for piece, view in narrator.views.items():
        piece.claim = [ReadError(view.obstacle)] if view.obstacle else piece.claim
    kept = [i for i in items if not isinstance(i, tuple) or _is_step(i[1])]
    steps = [item for item in kept if not isinstance(item, Assume | Given)]
    positions = {item[1]: i for i, item in enumerate(steps) if isinstance(item, tuple)}
    settings = Settings(narrator, frozenset(v.name for v in scope.variables), positions)
    comments: list[Premise] = []
    for item in kept:
        if isinstance(item, Assume | Given):
            comments.append(Premise(item.line, item.text, item.statement, file=item.file))
        if not isinstance(item, tuple):
            yield item
            continue
        shown, piece = item
        place = piece.place
        if piece.error:
            text = place.source.excerpt(place.line)
            yield Unreadable(place.line, text, f"not read: {piece.error}", file=place.source.file)
        elif shown.is_declared:
            yield _step(piece, piece.antecedent, piece.formulas, piece.conditions, piece.doubt)
        else:
            setting, convert, caveat = settings.of(piece, comments)
            sides = (piece.antecedent, piece.formulas, piece.conditions)
            first, claim, where = (tuple(map(convert, side)) for side in sides)
            yield _step(
                piece, first, claim, where, piece.doubt or caveat or _reading(claim), setting
            )


def _is_unread(piece: Piece) -> bool:
    return piece.error is not None and piece.role not in ("skipped", "other")


def _is_step(piece: Piece) -> bool:
    return piece.is_step and (piece.role == "claim" or _is_unread(piece))


def _step(
    piece: Piece,
    first: Formulas,
    claim: Formulas,
    where: Formulas,
    caveat: str,
    setting: Setting | None = None,
) -> Show | Link:
    line, file = piece.place.line, piece.place.source.file
    text = to_text(claim) + (f" for {to_text(where)}" if where else "")
    if piece.link is None:
        return Show(line, text, claim, where=where, caveat=caveat, setting=setting, file=file)
    text = f"{to_text(first)} {piece.link} {text}"
    return Link(
        line, text, piece.link, first, claim, where=where, caveat=caveat, setting=setting, file=file
    )


def _reading(claim: Formulas) -> str:
    """Why an equation may be no claim that its sides are equal."""
    for formula in claim:
        if isinstance(formula, Relation) and formula.op == "=":
            if (head := defined(formula)) and head in subterms(formula.right):
                return "it may be an update rule"
            if _is_rounded(formula):
                return "its decimals may be rounded"
            names = [x.name for x in free_variables(formula)]
            if names and all(len(x) > 3 and x.isalpha() and x not in GREEK for x in names):
                return "it is written in words, which may name kinds of numbers"
    return ""


def _is_rounded(equation: Relation) -> bool:
    if not any(
        isinstance(part, Number) and part.value.denominator > 1 for part in subterms(equation)
    ):
        return False
    left, right = _rough(equation.left), _rough(equation.right)
    if left is None or right is None:
        return any(isinstance(p, Number) and p.value.denominator > 10 for p in subterms(equation))
    return abs(left - right) <= abs(right) / 20


def _rough(side: Expr) -> float | None:
    value = (
        enclosure(side, {}, terms=1000) if is_scalar(side) and not free_variables(side) else None
    )
    return None if value is None else float(ball(value))
