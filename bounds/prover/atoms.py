"""Puts an unknown number in the place of each term that the prover cannot look into.

Terms that are equal after their arguments are put in normal form get the same unknown. What is
proved of the unknowns then holds of the terms, given that these have values. A vector or a matrix
stands for any one of its entries, which is sound while it is only added and scaled, so every other
operation on one is an unknown of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce

from bounds.algebra.trees import to_term
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    children,
    free_variables,
    map_children,
    number,
    substitute,
    subterms,
)
from bounds.prover.table_lemmas import lemmas_of

_TWO = number(2)
_MIRRORED = {">": "<", ">=": "<="}


class Atoms:
    """The unknowns of one step. `terms` gives the term that each stands for."""

    def __init__(self) -> None:
        self.terms: dict[Variable, Expr] = {}
        self._by_key: dict[str, Variable] = {}
        self._names: set[str] = set()
        self._by_term: dict[Expr, Variable] = {}
        self._keys: dict[Expr, str] = {}

    def number(self, node: Expr) -> Expr:
        """The term in the scalar fragment."""
        match node:
            case Number() | Constant("e" | "pi"):
                return node
            case Variable(_, sort, False) if sort.is_number:
                return node
            case Negation() | Binary("+" | "-"):
                return map_children(node, self.number)
            case Binary() | Call() if not all(sort_of(part).is_number for part in children(node)):
                if (product := self._scaled(node)) is not None:
                    return product
            case Binary():
                return map_children(node, self.number)
            case Call(function) if SYMBOLS[function].value:
                return map_children(node, self.number)
            case Sum() if (opened := self._opened(node)) is not None:
                return opened
        return self._unknown(node)

    def relation(self, formula: Expr, *, ordered: bool = False) -> Relation:
        """A formula with no connective, as a comparison. One that is none is `unknown > 0`.

        It is `ordered` if it will be negated, which a comparison of vectors must not be.
        """
        if isinstance(formula, Relation) and not any(map(_is_infinite, children(formula))):
            of_numbers = all(sort_of(side).is_number for side in children(formula))
            if of_numbers or not (ordered or formula.op == "!="):
                return formula.map(self.number)
        return Relation(">", self._unknown(formula), number(0))

    def lemmas(self, *nodes: Expr) -> Iterator[Relation]:
        """What the table says of the unknowns in these scalar terms."""
        for variable in sorted(free_variables(*nodes), key=lambda v: v.name):
            term = self.terms.get(variable)
            if (
                isinstance(term, Call)
                and sort_of(term).is_number
                and not SYMBOLS[term.function].value
            ):
                yield from lemmas_of(term, variable)
            elif term is not None and _root_of(term) is not term:
                yield Relation(">=", variable, number(0))
            elif variable == LOG_BASE:
                yield Relation(">", variable, number(0))

    def squares(self, *nodes: Expr) -> Callable[[Expr], Expr] | None:
        """The change that makes one unknown of each square whose base occurs in no other way."""
        counts = Counter(part for node in nodes for part in subterms(node))
        only = {
            part: Binary("^", self.terms[base], _TWO)
            for part in counts
            if isinstance(base := _root_of(part), Variable) and base is not part
            if base in self.terms and not base.integer and counts[base] == counts[part]
        }
        unknowns = {part: Variable(to_text(term)) for part, term in only.items()}
        self.terms |= {unknowns[part]: term for part, term in only.items()}

        def change(node: Expr) -> Expr:
            return unknowns.get(node) or map_children(node, change)

        return change if only else None

    def restored(self, node: Expr) -> Expr:
        """A scalar term, with the terms back in the places of their unknowns."""
        return _with_logs(substitute(node, self.terms))

    def independence(self, *nodes: Expr) -> Statement | None:
        """Conditions under which the unknowns here can take any values that their lemmas allow.

        It is None if they may be tied in a way that is not known here, as `E(X)` and `E(X^2)` are.
        """
        present = sorted(free_variables(*nodes) & self.terms.keys(), key=lambda v: v.name)
        applied: dict[Expr, list[Apply]] = {}
        looked_into: list[Expr] = []
        bare: list[Expr] = []
        for term in (_root_of(self.terms[variable]) for variable in present):
            if isinstance(term, Call) and term.function in ("Pr", "E", "norm"):
                term = term.args[0]
                looked_into.append(term)
            else:
                bare.append(term)
            if isinstance(term, Apply) and _is_free(term):
                applied.setdefault(term.head, []).append(term)
            elif not isinstance(term, Variable):
                return None
        inside = [v for term in looked_into for v in free_variables(term)]
        outside = free_variables(*nodes, *(t.head if isinstance(t, Apply) else t for t in bare))
        if len(set(inside)) < len(inside) or outside.intersection(inside):
            return None
        if any(head in bare for head in applied):  # a vector, and one of its entries
            return None
        return tuple(
            self._differ(first, second)
            for terms in applied.values()
            for i, first in enumerate(terms)
            for second in terms[:i]
            if len(first.args) == len(second.args) and first.indexed == second.indexed
        )

    def _differ(self, first: Apply, second: Apply) -> Relation:
        pairs = zip(first.args, second.args, strict=True)
        a, b = next(((a, b) for a, b in pairs if self.key(a) != self.key(b)), (first, second))
        return Relation("!=", self.number(a), self.number(b))

    def _scaled(self, node: Binary | Call) -> Expr | None:
        """A product with vectors in it, as its numbers times one unknown."""
        if not (isinstance(node, Binary) and node.op in "*/"):
            return None
        if node.op == "/":
            is_scaling = sort_of(node.right).is_number
            return map_children(node, self.number) if is_scaling else None
        numbers = [f for f in _factors(node) if sort_of(f).is_number]
        others = [f for f in _factors(node) if not sort_of(f).is_number]
        rest = self.number(others[0]) if len(others) == 1 else self._unknown(_product(others))
        return _product([*map(self.number, numbers), rest])

    def _opened(self, node: Sum) -> Sum | None:
        """The sum, if no unknown in its term changes with its index."""
        term = self.number(node.term)
        inner = (self.terms[v] for v in free_variables(term) if v in self.terms)
        if any(node.index in free_variables(t) or _is_vague(t) for t in inner):
            return None
        if not all(
            sort_of(limit).is_number for limit in (node.lower, node.upper) if limit != INFINITY
        ):
            return None
        upper = node.upper if node.upper == INFINITY else self.number(node.upper)
        return Sum(term, node.index, self.number(node.lower), upper)

    def _unknown(self, node: Expr) -> Variable:
        if known := self._by_term.get(node):
            return known
        is_vague = _is_vague(node)
        key = f"#{len(self._by_key)}" if is_vague else self._shape(node)
        if key not in self._by_key:
            sort = Sort.INTEGER if sort_of(node) is Sort.INTEGER else Sort.REAL
            name = to_text(_with_logs(node))
            name = f"({name})" if isinstance(node, Binary | Relation) else name
            while name in self._names:
                name += "'"
            self._by_key[key] = Variable(name, sort)
            self._names.add(name)
            self.terms[self._by_key[key]] = node
        if not is_vague:
            self._by_term[node] = self._by_key[key]
        return self._by_key[key]

    def key(self, node: Expr) -> str:
        """Text that is the same only for terms with the same value."""
        if node not in self._keys:
            self._keys[node] = self._shape(node)
            if sort_of(node) is not Sort.EVENT and not _is_infinite(node):
                with suppress(ArithmeticError):
                    self._keys[node] = to_term(self.number(node)).key
        return self._keys[node]

    def _shape(self, node: Expr) -> str:
        parts, head = children(node), type(node).__name__
        match node:
            case Variable(name) | Constant(name):
                return f"{head} {name!r}"
            case Number(value):
                return str(value)
            case Relation(op) if op in _MIRRORED:
                parts, head = parts[::-1], _MIRRORED[op]
            case Relation(op) | Binary(op):
                head = op
            case Call(function):
                head = function
            case Apply(indexed=indexed):
                head = "[]" if indexed else "()"
            case Binder(term, index, lower, upper, kind, where):
                depth = sum(isinstance(part, Binder) for part in subterms(node))
                renamed = {index: Variable(f"#{depth}", index.sort)}
                parts = (lower, upper, *(substitute(part, renamed) for part in (term, *where)))
                head = f"{kind} {index.sort}"
        return f"{head}({', '.join(map(self.key, parts))})"


def without_logs(node: Expr) -> Expr:
    """The term with each bare logarithm as a multiple of the natural one."""
    node = map_children(node, without_logs)
    if isinstance(node, Call) and node.function == "log":
        return Binary("/", Call("ln", node.args), LOG_BASE)
    return node


def _with_logs(node: Expr) -> Expr:
    match node := map_children(node, _with_logs):
        case Binary("/", Call("ln", args), base) if base == LOG_BASE:
            return Call("log", args)
    return node


def _root_of(node: Expr) -> Expr:
    """The base, if the node is the square of a number, and else the node."""
    is_square = isinstance(node, Binary) and (node.op, node.right) == ("^", _TWO)
    return children(node)[0] if is_square and sort_of(node).is_number else node


def _factors(node: Expr) -> list[Expr]:
    if isinstance(node, Binary) and node.op == "*":
        return _factors(node.left) + _factors(node.right)
    return [node]


def _product(factors: list[Expr]) -> Expr:
    return reduce(lambda left, right: Binary("*", left, right), factors)


def _is_infinite(node: Expr) -> bool:
    """Whether infinity stands in the term as a number would."""
    is_arithmetic = isinstance(node, Binary | Negation)
    return node == INFINITY or (is_arithmetic and any(map(_is_infinite, children(node))))


def _is_vague(node: Expr) -> bool:
    return any(isinstance(part, Call) and SYMBOLS[part.function].vague for part in subterms(node))


def _is_free(node: Apply) -> bool:
    """Whether it is a function or sequence of which nothing at all is known."""
    head = node.head
    if isinstance(head, Apply):
        return _is_free(head)
    return isinstance(head, Variable) and not head.name.startswith('"')
