"""Looks for multiples of products of some constraints that add up to 0 although they cannot.

The multiples are the solution of a linear program, which z3 finds in exact arithmetic. A large
program is first cut down in floating point.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, combinations_with_replacement, islice
from typing import NamedTuple

import z3
from flint import fmpq

from bounds.algebra.calculus import collect
from bounds.algebra.factors import factorise
from bounds.algebra.signs import NULL, POSITIVE, Constraint
from bounds.algebra.terms import ONE, Monomial, Rational, Term, monomial_term, total

_MOST_EXACT = 120
_MOST_SQUARES = 24
_MOST_PARTS = 150
# How many constraints a product has, by itself and beside a square.
SHAPES = ((1, -1), (2, 0), (3, 1), (4, 2), (6, 3))


class Product(NamedTuple):
    """The product of some constraints' terms and of `extra`, which is squared unless it is `free`.

    A free product holds an equation, so it is 0 and may be taken with either sign.
    """

    factors: tuple[int, ...]
    extra: Term
    free: bool
    term: Term


def vanishing_sum(
    constraints: Sequence[Constraint], shape: tuple[int, int], most: int, deadline: float
) -> list[tuple[Rational, Product]] | None:
    """Multiples that add up to 0, of which one is positive. Each constraint is >, >= or =.

    It looks at the first `most` products of this shape.
    """
    products = []
    with suppress(OverflowError):
        for product in islice(_products(constraints, shape), most):
            if time.monotonic() > deadline:
                return None
            products.append(product)
    products = _cancelling(list({(p.term, p.free): p for p in reversed(products)}.values())[::-1])

    def strict_among(some: list[Product]) -> list[int]:
        plain = ((i, p) for i, p in enumerate(some) if p.extra == ONE)
        return [i for i, p in plain if all(constraints[j].signs == POSITIVE for j in p.factors)]

    if len(products) > _MOST_EXACT and (strict := strict_among(products)):
        products = _likely(products, strict, deadline)
    weights = _solve(products, strict, deadline) if (strict := strict_among(products)) else None
    return weights and [(w, p) for w, p in zip(weights, products, strict=True) if w]


def _products(constraints: Sequence[Constraint], shape: tuple[int, int]) -> Iterator[Product]:
    """The simpler ones first, and among those the strict ones."""
    ordered = [i for i, c in enumerate(constraints) if c.signs != NULL]
    ordered.sort(key=lambda i: constraints[i].signs != POSITIVE)
    equations = [i for i, c in enumerate(constraints) if c.signs == NULL]
    squares = list(islice(_squares(constraints), _MOST_SQUARES)) if shape[1] >= 0 else []
    # The sign of a product of atoms is there to save factors, so one is enough.
    signs = {i for i in ordered if [len(m) > 1 for m in constraints[i].term.parts] == [True]}
    known: dict[tuple[int, ...], Term] = {(): ONE}
    seen: dict[Monomial, None] = {m: None for c in constraints for m in c.term.parts}
    for count in range(shape[0] + 1):
        for factors in combinations_with_replacement(ordered, count):
            if len(signs.intersection(factors)) > 1 or any(factors.count(i) > 1 for i in signs):
                continue
            if factors[:-1] not in known or len(known[factors[:-1]].parts) > _MOST_PARTS:
                continue
            if factors:
                known[factors] = known[factors[:-1]] * constraints[factors[-1]].term
            yield Product(factors, ONE, False, known[factors])
            seen |= dict.fromkeys(known[factors].parts)
        beside = [f for f in known if len(f) == count - (shape[0] - shape[1])]
        for factors in beside:
            for base in squares:
                yield (made := Product(factors, base, False, known[factors] * base * base))
                seen |= dict.fromkeys(made.term.parts)
        for i in equations if count else ():
            term = constraints[i].term
            for extra in _multipliers(term, list(seen) if count > 1 else []):
                yield (made := Product((i,), extra, True, term * extra))
                seen |= dict.fromkeys(made.term.parts)


def _multipliers(equation: Term, monomials: list[Monomial]) -> list[Term]:
    """Those with which the equation cancels one of the monomials, or squares one of its roots."""
    found: dict[Monomial, Term] = {(): ONE}
    for own in filter(None, equation.parts):
        if monomials and (roots := tuple((atom, k) for atom, k in own if k.denominator != 1)):
            found[roots] = monomial_term(roots)
        for monomial in monomials:
            powers = dict(monomial)
            if all(powers.get(atom, 0) >= k for atom, k in own):
                quotient = monomial_term([*monomial, *((atom, -k) for atom, k in own)])
                found[next(iter(quotient.parts))] = quotient
    return list(found.values())


def _squares(constraints: Sequence[Constraint]) -> Iterator[Term]:
    """Terms that vanish where a constraint is at its best, and the plainest differences."""
    units: dict[Term, None] = {}
    found: dict[Term, None] = {}
    for constraint in sorted(constraints, key=lambda c: -len(c.term.parts)):
        found |= dict.fromkeys(_completed(constraint.term))
        for atom in (atom for atom in constraint.term.atoms if atom.variables):
            groups = collect(constraint.term, lambda other, _, atom=atom: other == atom)  # type: ignore[misc]
            exponents = [kernel[0][1] for kernel in groups if kernel]
            unit = min(1, *exponents) if min(exponents) > 0 else 1
            units[monomial_term([(atom, unit)])] = None
            if max(exponents) > unit:
                slope = total(
                    factor * monomial_term([(atom, kernel[0][1] - unit)], kernel[0][1])
                    for kernel, factor in groups.items()
                    if kernel
                )
                bases = [b for b, k in factorise(slope).powers.items() if k > 0]
                found |= dict.fromkeys(base for base in bases if len(base.parts) > 1)
    found |= units | {a - b: None for a, b in combinations([*units, ONE], 2)}
    found |= {a + b: None for a, b in combinations(units, 2)}
    yield from found


def _completed(term: Term) -> Iterator[Term]:
    """For each product r of roots, the `r + c` whose square has r and r^2 as the term does."""
    for kernel, factor in collect(
        term, lambda a, k: k.denominator == 2 and a.kind != "exp"
    ).items():
        square = monomial_term(kernel) ** 2
        for monomial in filter(None, square.parts):
            if kernel and (weight := term.parts.get(monomial)):
                yield monomial_term(kernel) + factor * (square.parts[monomial] / weight / 2)


def _cancelling(products: list[Product]) -> list[Product]:
    """The products without those that hold a monomial which no other could cancel."""
    while True:
        sides: defaultdict[Monomial, set[object]] = defaultdict(set)
        for i, product in enumerate(products):
            for monomial, c in product.term.parts.items():
                sides[monomial].add(-1 - i if product.free else c > 0)
        kept = [p for p in products if all(len(sides[m]) > 1 for m in p.term.parts)]
        if len(kept) == len(products):
            return kept
        products = kept


def _likely(products: list[Product], strict: list[int], deadline: float) -> list[Product]:
    """Those that a solution in floating point uses."""
    from scipy.optimize import linprog  # slow to load, and seldom needed
    from scipy.sparse import coo_array

    rows: dict[Monomial, int] = {}
    cells = [(1.0, 0, i) for i in strict]
    for i, product in enumerate(products):
        size = max(map(abs, product.term.parts.values()), default=1)
        for monomial, c in product.term.parts.items():
            cells.append((float(c / size), rows.setdefault(monomial, len(rows) + 1), i))
    values, *places = zip(*cells, strict=True)
    found = linprog(  # type: ignore[call-overload]  # the stubs know no sparse matrix
        [0 if product.free else 1 + len(product.factors) for product in products],
        A_eq=coo_array((values, (places[0], places[1])), shape=(len(rows) + 1, len(products))),
        b_eq=[1] + [0] * len(rows),
        bounds=[(None if product.free else 0, None) for product in products],
        options={"time_limit": max(0.01, deadline - time.monotonic())},
    )
    return [] if found.x is None else [p for p, x in zip(products, found.x, strict=True) if x]


def _solve(products: list[Product], strict: list[int], deadline: float) -> list[Rational] | None:
    rows: defaultdict[Monomial, list[str]] = defaultdict(list)
    lines = []
    for i, product in enumerate(products):
        lines.append(f"(declare-const w{i} Real)" + f"(assert (>= w{i} 0))" * (not product.free))
        for monomial, c in product.term.parts.items():
            size = f"(/ {abs(c.p)} {c.q})"
            rows[monomial].append(f"(* {size if c > 0 else f'(- {size})'} w{i})")
    lines += (f"(assert (= (+ 0 {' '.join(row)}) 0))" for row in rows.values())
    lines.append(f"(assert (= (+ 0 {' '.join(f'w{i}' for i in strict)}) 1))")
    solver = z3.SimpleSolver()
    solver.set(timeout=max(1, int(1000 * (deadline - time.monotonic()))))
    solver.from_string("\n".join(lines))
    if solver.check() != z3.sat:
        return None
    model, weights = solver.model(), [fmpq(0)] * len(products)
    for symbol in model.decls():
        if symbol.name()[0] == "w":
            weights[int(symbol.name()[1:])] = fmpq(model[symbol].as_string())
    return weights
