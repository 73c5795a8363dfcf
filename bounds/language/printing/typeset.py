"""What LaTeX and MathML share: fractions are stacked, and products need no sign."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, assert_never, cast

from bounds.language.names import ACCENTS, canonical
from bounds.language.printing.layout import Binding, Printer, as_written
from bounds.logic.binders import BINDERS, limits_of, range_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES, SYMBOLS, Notation
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Number,
    Relation,
    Variable,
    is_opaque,
    subterms,
)

_FORMS = {"infix": Binding.RELATION, "postfix": Binding.POWER, "raised": Binding.POWER}
# The argument after this many is set as a subscript.
_SUBSCRIPTED = dict.fromkeys(("norm", "Pr", "E", "Var", "grad", "hessian"), 1) | {
    "inner": 2,
    "Cov": 2,
}


FONTS = ("bf", "bb", "cal", "frak", "scr")
_ACCENTS = (*ACCENTS, "check", "dot", "ddot", "breve")
_RAISED = ("star", "dagger", "perp", "circ", "plus", "minus")
_JOINING = ("plus", "minus")


class Name(NamedTuple):
    """The parts of a name: `x_bf_hat_star_t_plus_1'` is a bold letter with a hat, a raised star,
    the subscript t + 1 and a prime. The subscript has `comma`, `plus` or `minus` between its words.
    """

    base: str
    font: str | None
    accent: str | None
    raised: str | None
    subscript: tuple[str, ...]
    primes: int

    @classmethod
    def of(cls, name: str) -> "Name":
        stem = canonical(name).rstrip("'")
        base, *rest = [part for part in stem.split("_") if part] or [stem]
        if not rest and (numbered := re.fullmatch(r"(\D+)(\d+)", base)):
            base, rest = numbered[1], [numbered[2]]

        def taken(kinds: Sequence[str], place: int = 0) -> str | None:
            return rest.pop(place) if rest and rest[place] in kinds else None

        accent = taken(_ACCENTS)
        font = taken(FONTS)
        accent, raised = accent or taken(_ACCENTS), taken(_RAISED) or taken(_RAISED, -1)
        subscript: list[str] = []
        for before, word in zip(("plus", *rest), rest, strict=False):
            subscript += [word] if before in _JOINING or word in _JOINING else ["comma", word]
        return cls(base, font, accent, raised, tuple(subscript), name.count("'"))


class Typesetter(Printer):
    """A printer for two-dimensional notation."""

    def binding(self, node: Expr) -> Binding:
        match node:
            case Binary("/") | Call("ln" | "log2" | "exp" | "min" | "max" | "sqrt"):
                return Binding.POWER
            case Call(function) if function not in CONNECTIVES:
                return _FORMS.get(SYMBOLS[function].notation.form, Binding.ATOM)
            case Apply(Variable(name), indexed=True) if name.endswith("_up"):
                return Binding.POWER
            case Variable(name) if Name.of(name).raised:
                return Binding.POWER
            case Binder(kind=kind) if kind not in ("forall", "exists"):
                return Binding.PRODUCT
        return super().binding(node)

    def product(self, left: Expr, right: Expr) -> str:
        # A binder's term would swallow the factors after it.
        first = self.expression(left, Binding.ATOM if isinstance(left, Binder) else Binding.PRODUCT)
        sign = self.sign("*" if _needs_dot(left, as_written(right)) else "adjacent")
        return first + sign + self.expression(right, Binding.POWER)

    def call(self, function: str, args: Sequence[Expr]) -> str:
        notation = SYMBOLS[function].notation
        if function == "given":
            return self.expression(args[0]) + self.mark(notation) + self.listed(args[1:])
        if function in _SUBSCRIPTED and len(args) > _SUBSCRIPTED[function]:
            *args, last = args
            if notation.form != "prefix":
                return self.scripts(self.call(function, args), self.expression(last), "")
            word = self.scripts(self.mark(notation), self.expression(last), "")
            return word + self.arguments(args)
        if function in ("grad", "hessian") and isinstance(args[0], Variable):
            return self.mark(notation) + self.sign("adjacent") + self.name(args[0])
        match notation.form:
            case "prefix":
                return self.mark(notation) + self.arguments(args)
            case "infix":
                return self.joined(self.mark(notation), args, function)
            case "postfix":
                return self.expression(args[0], Binding.ATOM) + self.mark(notation)
            case "raised":
                return self.scripts(self.expression(args[0], Binding.ATOM), "", self.mark(notation))
            case "fence":
                return self.fenced(self.listed(args), notation, any(map(is_tall, args)))
            case "own":
                return self.own(function, [self.expression(arg) for arg in args], args)
            case _:
                assert_never(notation.form)

    def apply(self, node: Apply) -> str:
        if is_opaque(node):
            return self.words(cast(Variable, node.head).name.strip('"'))
        if isinstance(node.head, Variable) and node.indexed and node.head.name.endswith("_up"):
            letter = self.name(Variable(node.head.name.removesuffix("_up")))
            return self.scripts(letter, "", self.arguments(node.args))
        head = self.expression(node.head, Binding.POWER)
        if node.indexed:
            return self.scripts(head, self.listed(node.args), "")
        return head + self.arguments(node.args)

    def binder(self, node: Binder) -> str:
        row, index = BINDERS[node.kind], self.name(node.index)
        word = self.mark(Notation("prefix", row.glyph, row.latex))
        below, above = self.print(range_of(node)) or index, ""
        if node.kind in ("forall", "exists"):
            return word + below + self.sign(":") + self.expression(node.term)
        term = self.expression(node.term, Binding.PRODUCT)
        step = self.name(Variable("d")) + self.sign("adjacent") + index
        if node.kind == "diff":
            whole = self.quotient(Variable("d"), Binary("*", Variable("d"), node.index)) + term
            at = self.print(Relation("=", node.index, node.upper))
            return (
                whole
                if node.upper == node.index
                else self.scripts(self.bracket(whole, node), at, "")
            )
        if row.at_point:
            below = self.call("tends", (node.index, node.upper))
        elif node.kind == "integral":
            term += self.sign("adjacent") + step
            below, above = self.print(node.where), ""
            if not node.where:
                below, above = self.expression(node.lower), self.expression(node.upper)
        elif not node.where and limits_of(node) and row.index is Sort.INTEGER:
            below = index + self.sign("=") + self.expression(node.lower)
            above = self.expression(node.upper)
        return self.limits(word, below, above) + term

    def listed(self, args: Sequence[Expr]) -> str:
        """The terms, with commas between them."""
        return self.sign("comma").join(map(self.expression, args))

    def arguments(self, args: Sequence[Expr]) -> str:
        """The terms in round brackets."""
        return self.bracket(self.listed(args), max(args, key=is_tall)) if args else ""

    @abstractmethod
    def mark(self, notation: Notation) -> str:
        """A symbol by itself."""

    @abstractmethod
    def fenced(self, printed: str, notation: Notation, grows: bool) -> str: ...

    @abstractmethod
    def own(self, function: str, printed: Sequence[str], args: Sequence[Expr]) -> str:
        """A symbol that has a shape of its own."""

    @abstractmethod
    def scripts(self, base: str, below: str, above: str) -> str: ...

    @abstractmethod
    def limits(self, operator: str, below: str, above: str) -> str: ...

    @abstractmethod
    def words(self, text: str) -> str:
        """The author's text, as text."""


def is_tall(node: Expr) -> bool:
    """Whether brackets round the node have to grow."""
    return any(
        isinstance(part, Binder)
        or (isinstance(part, Binary) and part.op == "/")
        or (isinstance(part, Call) and part.function == "binomial")
        for part in map(as_written, subterms(node))
    )


def _needs_dot(left: Expr, right: Expr) -> bool:
    """Whether the factors, side by side, could be taken for one number."""
    while isinstance(right, Binary) and right.op == "^":
        right = right.left
    while isinstance(left, Binary) and left.op == "*":
        left = left.right
    is_fraction = isinstance(right, Binary) and right.op == "/"
    return isinstance(right, Number) or (is_fraction and isinstance(left, Number))
