"""Infers which letters are vectors or matrices, from how the document uses them.

Taking a number for a vector only loses proofs. The other way round proves that matrices commute.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple, cast

from bounds.documents.prose.digests import Leaf
from bounds.documents.prose.evidence import BOLD_MACRO, Evidence, alone, is_capital_name
from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.notes import key
from bounds.documents.prose.nouns import AMOUNT, names_a_number
from bounds.documents.prose.shapes import head_name, is_name, names_in, summands
from bounds.logic.changes import exchanged
from bounds.logic.formulas import is_call, is_vague
from bounds.logic.fragments import is_scalar, shape_of, sort_of
from bounds.logic.sorts import Sort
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
    Variable,
    children,
    map_children,
    number,
    subterms,
)

_BOLD_VECTOR = re.compile(r"(?:b|bm|bf|vec)[a-z](?:_tilde|_hat|_star|_bar)?")  # if \bx is undefined
_LAW = re.compile(r"distribution|measure")
_VARIABLE = re.compile(r"variable|sub-?(?:gaussian|exponential)")
_CAPITAL = re.compile(r"[A-Z](?![A-Z])")  # and no abbreviation, such as RSS
_evidence = lru_cache(maxsize=1 << 10)(lambda formula: Evidence((formula,), ()))


class Viewpoint(NamedTuple):
    """Where a step stands: what is known there, and the `place` that `Usage` had come to."""

    known: Knowledge
    place: int
    among_matrices: bool


class Usage:
    """The sorts that a document's formulas show, and the constants that it uses as letters.

    A letter changes its meaning in a long text, so the nearest evidence counts.
    """

    def __init__(self) -> None:
        self.place = 0  # how many formulas were taken in
        self._shown: defaultdict[str, list[tuple[int, Sort]]] = defaultdict(list)
        self._sections: list[int] = []
        self._factors: set[str] = set()
        self._numbers: set[str] = set()
        self._divisors: set[str] = set()
        self._arguments: defaultdict[Expr, set[str]] = defaultdict(set)
        self._points: defaultdict[str, set[str]] = defaultdict(set)  # at which a function is taken
        self._graded: set[str] = set()
        self._has_events = False  # as the arguments of an unknown function
        self.letters: set[str] = set()

    def heading(self) -> None:
        """What a later section shows says nothing of this one."""
        self._sections.append(self.place)

    def note(self, *formulas: Expr, mentioned: Iterable[Expr] = ()) -> None:
        """Take in some formulas, and the names that the text speaks of by themselves."""
        self.letters |= {name.name for name in mentioned if isinstance(name, Constant)} - {"oo"}
        self.place += 1
        for part in (part for formula in formulas for part in (*subterms(formula), formula)):
            if isinstance(part, Variable | Number):
                continue
            self._numbers.update(key(n) for place in _for_numbers(part) for n in _spine(place))
            match part:
                case Binary("/", _, divisor):
                    self._divisors.update(map(key, alone(divisor)))
                case Relation("=", Variable() as name, Binary("/", top, _)) if (
                    self._divisors.issuperset(n for n in names_in(top) if _CAPITAL.match(n))
                    and is_scalar(top)
                ):
                    self._divisors.add(key(name))
                case Apply(head, (Variable(name),), False):
                    self._arguments[head].add(name)
                case Apply(_, (Relation(),)):
                    self._has_events = True
            self._note_point(part)
        evidence = Evidence(formulas, self._graded)
        self._factors |= evidence.factors
        for filed, sort in evidence.sorts.items():
            self._shown[filed].append((self.place, sort))

    def _note_point(self, part: Expr) -> None:
        """A function that has a gradient is taken at vectors."""
        match part:
            case Apply(Call("grad", (function,)), (point,), False):
                self._graded.add(name := head_name(function) or "")
            case Apply(function, (point,), False):
                name = head_name(function) or ""
            case _:
                return
        if name and isinstance(point, Variable | Apply):
            self._points[name].add(key(point))
        for filed in self._points[name] if name in self._graded else ():
            self._shown[filed] = self._shown[filed] or [(self.place, Sort.VECTOR)]

    def _nearest(self, filed: str, place: int) -> Sort | None:
        """What was last shown of a name, or else what is first shown before the section ends."""
        shown = self._shown.get(filed, [])
        if before := bisect_right(shown, place, key=itemgetter(0)):
            return shown[before - 1][1]
        ends = self._sections[bisect_left(self._sections, place) :][:1]
        return shown[0][1] if shown and all(shown[0][0] <= end for end in ends) else None

    def with_letters(self, node: Expr) -> Expr:
        """The term with `e` or `pi` as a variable, if the text has made it one. `e^x` stays.

        `p(X = 0)` becomes `p(0)` if the text writes `p(x)`, and applies `p` to no other letter.
        """
        if not (self.letters or self._has_events):
            return node
        match node:
            case Apply(head, (Relation("=", Variable(name), value),), False) if (
                self._arguments.get(head) == {name.lower()} != {name}
            ):
                return replace(node, args=(self.with_letters(value),))
            case Constant(name) if name in self.letters:
                return Variable(name)
            case Binary("^", Constant("e") as base, exponent) if not isinstance(exponent, Number):
                return Binary("^", base, self.with_letters(exponent))
        return map_children(node, self.with_letters)

    def sorts(
        self, leaves: Iterable[Leaf], formulas: Sequence[Expr], view: Viewpoint
    ) -> dict[Leaf, Sort]:
        """The names that are no numbers. Of the `formulas`, the earlier count for more."""
        own: dict[str, Sort] = {}
        for formula in reversed(formulas):
            own |= _evidence(formula).sorts
        quotients = (t for f in formulas for t in subterms(f) if isinstance(t, Binary))
        divisors = (x for t in quotients if t.op == "/" for x in alone(t.right))
        own |= {key(x): Sort.REAL for x in divisors if not is_capital_name(head_name(x) or "")}
        found = {leaf: self._sort(leaf, own, view) for leaf in leaves if leaf.name}
        arrays = {leaf: sort for leaf, sort in found.items() if sort and not sort.is_number}
        more = (pair for f in formulas if arrays for pair in _beside_arrays(in_sorts(f, arrays)))
        return {leaf: sort for leaf, sort in more if found.get(leaf, sort) is None} | arrays

    def _sort(self, leaf: Leaf, own: Mapping[str, Sort], view: Viewpoint) -> Sort | None:
        """A capital letter may be a matrix among others, or if it is called something unknown and
        is never used as only a number can be.
        """
        filed = leaf.name + "()" * leaf.is_applied
        noted, is_bold = view.known.letter(filed), "_bf" in leaf.name
        is_bold |= bool(_BOLD_VECTOR.fullmatch(leaf.name))
        is_capital = is_capital_name(leaf.name)
        if leaf.is_entry and leaf.name in self._graded:  # only a real function has a gradient
            return None
        is_a_density = noted.sort is Sort.ELEMENT and filed in self._numbers
        if leaf.is_entry and (is_a_density or _LAW.search(noted.noun)):  # its values are numbers
            return None
        if is_bold and not (is_capital or leaf.is_entry) and noted.sort is not Sort.REAL:
            return Sort.VECTOR
        if noted.sort and not (leaf.is_applied and own.get(filed) is Sort.REAL):
            return noted.sort
        is_variable = bool(_VARIABLE.search(noted.noun))
        is_called_a_number = noted.has_range or is_variable
        shown = own.get(filed) or (None if is_called_a_number else self._nearest(filed, view.place))
        if shown and not (shown.is_number and (is_bold or BOLD_MACRO.fullmatch(leaf.name))):
            is_guess = shown is Sort.VECTOR and not leaf.is_entry
            return Sort.MATRIX if is_guess and is_capital else shown  # a matrix has a norm too
        if leaf.is_entry or (not is_bold and AMOUNT.search(noted.noun)):
            return None
        if BOLD_MACRO.fullmatch(leaf.name):
            return Sort.MATRIX
        is_strange = noted.noun and not names_a_number(noted.noun) and filed not in self._numbers
        is_suggested = view.among_matrices and _CAPITAL.match(leaf.name) and not is_variable
        is_likely = is_suggested or filed in self._factors
        if is_capital and (is_bold or (is_likely and filed not in self._divisors)):
            return (Sort.VECTOR if is_bold else None) if noted.has_range else Sort.MATRIX
        if is_strange and _CAPITAL.match(leaf.name) and not noted.has_range:
            return Sort.MATRIX
        return Sort.VECTOR if is_bold else None


def in_sorts(
    node: Expr, changes: Mapping[Leaf, Sort], counters: frozenset[Variable] = frozenset()
) -> Expr:
    """The term with its names changed. An index stays if it is whole, or runs from a number."""
    if not changes or (isinstance(node, Variable) and node in counters):
        return node
    if isinstance(node, Binder) and (node.index.integer or _starts_at_a_number(node)):
        counters |= {node.index}
    elif isinstance(node, Binder):
        node = replace(node, index=cast(Variable, in_sorts(node.index, changes)))
    change = changes.get(Leaf.of(node)) if isinstance(node, Variable | Apply) else None
    match node := map_children(node, lambda child: in_sorts(child, changes, counters)):
        case Variable(name, sort) if change and sort.is_number:
            return Variable(name, change)
        case Apply(head, args, indexed, sort) if change and sort.is_number:
            return Apply(head, args, indexed, change)
    return node


def _starts_at_a_number(node: Binder) -> bool:
    return node.kind == "integral" and not node.where and not names_in(node.lower)


def among_numbers(formula: Expr) -> Expr:
    """`a ∧ 1` is a minimum, and an equation with one `±` holds with one of the signs."""

    def lattice(node: Expr) -> Expr:
        match node := map_children(node, lattice):
            case Call("meet" | "join" as sign, args) if not is_vague(node):
                is_plain = any(isinstance(x, Number | Binary) for x in args)
                if is_plain and all(sort_of(x).is_number for x in args):
                    return Call("min" if sign == "meet" else "max", args)
        return node

    signs = [part for part in subterms(formula) if is_call(part, "plusminus")]
    if len(signs) == 1 and isinstance(formula, Relation) and formula.op == "=":
        (size,) = children(signs[0])
        if _is_a_term(signs[0], formula.right) and size != INFINITY:
            return Call(
                "or", tuple(exchanged(formula, {signs[0]: x}) for x in (size, Negation(size)))
            )
    return lattice(formula)


def _is_a_term(part: Expr, node: Expr) -> bool:
    inside = children(node) if isinstance(node, Binary) and node.op != "^" else ()
    return part == node or any(_is_a_term(part, child) for child in inside)


def with_determinants(node: Expr, *, is_a_number: bool = False) -> Expr:
    """Bars around a matrix are its determinant under a logarithm, a root or a power."""
    match node:
        case Call("abs", (matrix,)) if is_a_number and shape_of(matrix) is Sort.MATRIX:
            return Call("det", (matrix,))
        case Call("ln" | "log" | "sqrt") | Binary("^", _, Binary("/") | Negation(Binary("/"))):
            is_a_number = True
        case _:
            is_a_number &= isinstance(node, Binary) and node.op in "*/^"
    return map_children(node, partial(with_determinants, is_a_number=is_a_number))


def is_a_root(node: Expr) -> bool:
    """Whether it is a matrix to a power such as 1/2 or -1/2."""
    match node:
        case Binary("^", base, Binary("/") | Negation(Binary("/"))):
            return shape_of(base) is Sort.MATRIX
    return False


def with_inverse_roots(node: Expr) -> Expr:
    """`A^(-1/2)` is the inverse of `A^(1/2)`."""
    match node := map_children(node, with_inverse_roots):
        case Binary(_, base, Negation(power)) if is_a_root(node):
            return Binary("^", Binary("^", base, power), Negation(number(1)))
        case Binary(_, base, Binary(_, Negation(top), bottom)) if is_a_root(node):
            return Binary("^", Binary("^", base, Binary("/", top, bottom)), Negation(number(1)))
    return node


def _beside_arrays(formula: Expr) -> Iterator[tuple[Leaf, Sort]]:
    """A name that is added to a vector or a matrix is one too."""
    for part in (*subterms(formula), formula):
        if isinstance(part, Binary | Relation) and part.op in ("+", "-", "="):
            terms = [term for child in children(part) for term in summands(child)]
            for sort in {Sort.VECTOR, Sort.MATRIX}.intersection(map(shape_of, terms)):
                names = (x for x in terms if isinstance(x, Variable | Apply) and is_name(x))
                yield from ((Leaf.of(x), sort) for x in names if x.sort is Sort.REAL)


def _for_numbers(node: Expr) -> tuple[Expr, ...]:
    """The parts of the node where one expects a number."""
    match node:
        case Binary("/", _, divisor):
            return (divisor,)
        case Call("ln" | "log" | "sqrt", args):
            return args
    return ()


def _spine(node: Expr) -> Iterator[Variable | Apply]:
    """The names that a sum of products is made of."""
    if isinstance(node, Variable | Apply):
        yield from [node] * bool(head_name(node))
    elif isinstance(node, Negation | Binary | Binder) or getattr(node, "function", "") == "E":
        for part in children(node):
            yield from _spine(part)
