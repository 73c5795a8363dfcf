"""Infers which letters are vectors or matrices, from how the document uses them.

Taking a number for a vector only loses proofs. The other way round proves that matrices commute.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.notes import key
from bounds.documents.prose.shapes import head_name
from bounds.language.names import GREEK
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Variable,
    map_children,
    subterms,
)


class Usage:
    """The sorts that a document's formulas show, and the constants that it uses as letters."""

    def __init__(self) -> None:
        self._sorts: dict[str, Sort] = {}
        self.letters: set[str] = set()

    def note(self, *formulas: Expr, mentioned: Iterable[Expr] = ()) -> None:
        """Take in some formulas, and the names that the text speaks of by themselves."""
        self.letters |= {name.name for name in mentioned if isinstance(name, Constant)}
        for part in (part for formula in formulas for part in subterms(formula)):
            if isinstance(part, Call):
                sort = (
                    Sort.MATRIX
                    if part.function in ("prec", "preceq")
                    else SYMBOLS[part.function].takes
                )
                if sort in (Sort.VECTOR, Sort.MATRIX):
                    operands = part.args[: 1 + (part.function in ("inner", "prec", "preceq"))]
                    self._sorts |= {key(n): sort for operand in operands for n in _spine(operand)}

    def with_letters(self, node: Expr) -> Expr:
        """The term with `e` or `pi` as a variable, if the text has made it one. `e^x` stays."""
        if not self.letters:
            return node
        match node:
            case Constant(name) if name in self.letters:
                return Variable(name)
            case Binary("^", Constant("e") as base, exponent) if not isinstance(exponent, Number):
                return Binary("^", base, self.with_letters(exponent))
        return map_children(node, self.with_letters)

    def sorted(
        self, node: Expr, known: Knowledge, declared: frozenset[str], *, among_matrices: bool
    ) -> Expr:
        """The term with each name in its sort. Among matrices, a capital letter may be another."""

        def sort_for(name: Variable | Apply) -> Sort:
            letter = head_name(name)
            if letter is None or letter in declared or not name.sort.is_number:
                return name.sort
            said = known.letter(key(name)).sort or self._sorts.get(key(name))
            is_bold = "_bf" in letter
            is_capital = letter[0].isupper() and not known.letter(key(name)).has_range
            is_entry = isinstance(name, Apply) and (not name.indexed or len(name.args) > 1)
            if not said and is_capital and (is_bold or among_matrices) and not is_entry:
                return Sort.MATRIX
            said = said or (Sort.VECTOR if is_bold and not is_entry else None)
            return name.sort if said in (None, Sort.REAL) else said

        def visit(inner: Expr, counters: frozenset[Variable]) -> Expr:
            match inner:
                case Variable():
                    return inner if inner in counters else replace(inner, sort=sort_for(inner))
                case Apply(head, args):
                    args = tuple(visit(argument, counters) for argument in args)
                    return replace(
                        inner, head=visit(head, counters), args=args, sort=sort_for(inner)
                    )
                case Binder(index=index) if index.integer:
                    return map_children(inner, lambda child: visit(child, counters | {index}))
                case Binder(index=index):
                    inner = replace(inner, index=replace(index, sort=sort_for(index)))
            return map_children(inner, lambda child: visit(child, counters))

        return visit(self.with_letters(node), frozenset())


def _spine(node: Expr) -> Iterator[Variable | Apply]:
    """The names that may be what makes the term a vector. A Greek factor is a number."""
    match node:
        case Variable() | Apply() if head_name(node):
            yield node
        case Negation(inner) | Binary("/" | "^", inner, _) | Binder(inner):
            yield from _spine(inner)
        case Binary("*", left, right):
            yield from (n for n in _spine(left) if not _is_small_greek(n))
            yield from _spine(right)
        case Binary(_, left, right) if not isinstance(left, Number) and not isinstance(
            right, Number
        ):
            yield from _spine(left)
            yield from _spine(right)
        case Call("E" | "transpose", (inner, *_)):
            yield from _spine(inner)


def _is_small_greek(name: Expr) -> bool:
    letter = (head_name(name) or "").partition("_")[0].rstrip("'")
    return letter in GREEK and letter.islower()
