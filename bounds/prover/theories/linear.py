"""Expands a linear operator, such as a sum, an inner product or an expectation, from its lemmas."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import reduce

from bounds.elaborate.connectives import equal, left_of, right_of, then
from bounds.elaborate.steps import ONE, ZERO, Stuck, through, times, use, with_values
from bounds.kernel.polynomials import Rational, normal
from bounds.kernel.syntax import canonical, is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Expr,
    Negation,
    Number,
    Variable,
    children,
    map_children,
    number,
    substitute,
    subterms,
)

_HIGHEST_POWER = 4
_MOST_TERMS = 64


Constant = Callable[[Expr], bool]


@dataclass(frozen=True)
class Linear:
    """An operator L, by its lemmas. Their conditions stay hypotheses.

    `same` takes `a = b` to `L(a) = L(b)`. `add(a, b)` is `L(a + b) = L(a) + L(b)`, and
    `scale(c, a)` is `L(c*a) = c*L(a)` for a number c that `is_constant`. L may bind an `index`.
    """

    same: Callable[[Theorem], Theorem]
    add: Callable[[Expr, Expr], Theorem]
    scale: Callable[[Expr, Expr], Theorem]
    is_constant: Constant = lambda _: True
    index: Variable | None = None


def around(build: Callable[[Expr], Expr]) -> Callable[[Theorem], Theorem]:
    """The `same` of an operator that binds nothing."""
    return lambda equation: equal(build(left_of(equation)), build(right_of(equation)), equation)


def expand(operator: Linear, operand: Expr) -> Theorem | None:
    """That L(operand) = c1*L(m1) + ..., where each m is 1, or a product with no constant factor.

    It is None if the operand is such a product already, with its factors in their standard order.
    """
    quotients = _as_products(operand, operator.is_constant)
    product = right_of(quotients) if quotients else operand
    lettered, terms, parts = _grouped(product, operator.is_constant, operator.index)
    is_zero = not parts
    parts = parts or [Binary("*", ZERO, _zero_like(lettered, terms))]
    is_single = len(parts) == 1 and parts[0].left == ONE
    spread = _added([part.right if part.left == ONE else part for part in parts])
    if is_single and canonical(substitute(spread, terms)) == canonical(operand):
        return None
    identity = with_values(through(lettered, spread), terms)
    same = operator.same(then(quotients, identity) if quotients else identity)
    filled = [Binary("*", *(substitute(x, terms) for x in children(part))) for part in parts]
    found = then(same, _spread(filled, operator))
    if is_zero and is_number(value := children(right_of(found))[1]):
        return then(found, identity_of(lambda x: (Binary("*", ZERO, x), ZERO), value))
    return found


def identity_of(sides: Callable[[Expr], tuple[Expr, Expr]], value: Expr) -> Theorem:
    """An identity in one number, which needs nothing of the term that is put for it."""
    letter = Variable("x")
    return with_values(through(*sides(letter)), {letter: value})


def combination(
    term: Expr, is_constant: Constant = lambda _: True, index: Variable | None = None
) -> dict[Expr, Expr]:
    """The coefficient of each such product in a term. Nothing is proved of it."""
    quotients = _as_products(term, is_constant)
    _, terms, parts = _grouped(right_of(quotients) if quotients else term, is_constant, index)
    return {substitute(part.right, terms): substitute(part.left, terms) for part in parts}


def linear_in(term: Expr, parts: Collection[Expr]) -> dict[Expr, Expr]:
    """The same, where only these parts vary. The coefficient of 1 is the rest."""
    return combination(term, lambda each: not any(part in parts for part in subterms(each)))


def _grouped(
    term: Expr, is_constant: Constant, index: Variable | None
) -> tuple[Expr, dict[Variable, Expr], list[Binary]]:
    """The term in letters, what they stand for, and its products with their coefficients."""
    letters: dict[Expr, Variable] = {}
    lettered = _lettered(term, is_constant, letters)
    terms = {letter: part for part, letter in letters.items()}
    groups: dict[Expr, list[Expr]] = {}
    for factors, c in sorted(_monomials(lettered, terms, index), key=repr):
        constants = [f for f in factors if _is_factor(substitute(f, terms), is_constant)]
        core = times(*(f for f in factors if f not in constants))
        groups.setdefault(core, []).append(times(number(c), *constants))
    return lettered, terms, [Binary("*", _added(cs), core) for core, cs in groups.items()]


def _spread(parts: list[Binary], operator: Linear) -> Theorem | None:
    *first, last = parts
    scaled = None if last.left == ONE else operator.scale(last.left, last.right)
    if not first:
        return scaled
    plain = [part.right if part.left == ONE else part for part in parts]
    step = operator.add(_added(plain[:-1]), plain[-1])
    halves = zip(children(right_of(step)), (_spread(first, operator), scaled), strict=True)
    found = [then(equal(half, half), equation) for half, equation in halves]
    return then(step, equal(right_of(step), Binary("+", *map(right_of, found)), *found))


def _is_factor(term: Expr, is_constant: Constant) -> bool:
    return is_number(term) and is_constant(term)


def _is_open(node: Expr, is_constant: Constant) -> bool:
    """Whether it is a sum, a product or a small power that has to be multiplied out."""
    match node:
        case _ if sort_of(node) in (Sort.ELEMENT, Sort.EVENT):
            return False
        case Binary("^" | "/") if _is_factor(node, is_constant):
            return False
        case Binary("*", left, right):
            return is_number(left) or is_number(right)
        case Binary("^", base, Number(k)):
            return is_number(base) and k.denominator == 1 and 1 <= k <= _HIGHEST_POWER
    return isinstance(node, Negation) or (isinstance(node, Binary) and node.op in "+-")


def _as_products(node: Expr, is_constant: Constant) -> Theorem | None:
    """That the term is the same with reciprocals for quotients, which needs no divisor's sign."""
    step = None
    match node:
        case Binary("/", top, divisor) if is_number(divisor) and not _is_factor(node, is_constant):
            if top != ONE:
                step = use("a quotient is a product", U=top, b=divisor)
            elif isinstance(divisor, Binary) and divisor.op == "*":
                step = use("reciprocals multiply", a=divisor.left, b=divisor.right)
    if step:
        return then(step, _as_products(right_of(step), is_constant))
    parts = children(node) if _is_open(node, is_constant) else ()
    found = {part: e for part in parts if (e := _as_products(part, is_constant))}
    changed = map_children(node, lambda part: right_of(found[part]) if part in found else part)
    return equal(node, changed, *found.values()) if found else None


def _lettered(node: Expr, is_constant: Constant, letters: dict[Expr, Variable]) -> Expr:
    if _is_open(node, is_constant):
        return map_children(node, lambda part: _lettered(part, is_constant, letters))
    if isinstance(node, Number):
        return node
    sort = Sort.REAL if is_number(node) else Sort.MATRIX
    return letters.setdefault(node, Variable(f"#{len(letters)}", sort))


def _monomials(
    lettered: Expr, terms: dict[Variable, Expr], index: Variable | None
) -> Iterator[tuple[list[Expr], Rational]]:
    """Each as its factors, in an order that does not depend on the name of the index."""
    polynomial = normal(lettered).polynomial
    if len(polynomial) > _MOST_TERMS:
        raise Stuck("too many terms to expand")
    unnamed = {index: Variable("#")} if index else {}
    order = sorted(terms, key=lambda x: (not is_number(x), repr(substitute(terms[x], unnamed))))
    atoms = {x: atom for x in order for m, _ in normal(x).polynomial for atom, _ in m}
    for monomial, c in polynomial:
        powers = [(x, k) for x in order if (k := dict(monomial).get(atoms[x]))]
        yield [x if k == 1 else Binary("^", x, number(k)) for x, k in powers], c


def _zero_like(lettered: Expr, terms: dict[Variable, Expr]) -> Expr:
    return next((letter for letter in terms if not is_number(letter)), ONE)


def _added(parts: list[Expr] | list[Binary]) -> Expr:
    return reduce(lambda a, b: Binary("+", a, b), parts[1:], parts[0])


def factors_of(term: Expr) -> list[Expr]:
    """The factors of a product of numbers."""
    is_product = isinstance(term, Binary) and term.op == "*" and is_number(term)
    return [f for part in children(term) for f in factors_of(part)] if is_product else [term]
