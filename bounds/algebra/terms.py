"""The normal form of an expression: a sum of rational multiples of products of powers of atoms.

Arithmetic here may give a term a value where it had none (`x/x` is 1), but never takes a value
away and never changes one. An atom raised to a fraction has a value only where it is not negative.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from flint import fmpq

from bounds.logic.sorts import Sort
from bounds.logic.terms import Expr, Variable

Rational: TypeAlias = Any
"""An int or one of FLINT's rationals, which are ten times as fast as fractions."""

Kind: TypeAlias = Literal[
    "unknown", "pi", "ln", "exp", "group", "power", "floor", "ceil", "min", "max"
]
Monomial: TypeAlias = tuple[tuple["Atom", Rational], ...]

MAX_EXPANDED_POWER = 12
_MAX_PRODUCTS = 20_000
_MAX_BITS = 100_000
_MAX_RESIDUES = 600
_MAX_TEXT = 50_000


class Atom(str):
    """An indivisible factor. It is its own canonical text, so it hashes and sorts quickly.

    A `group` is a bracket that cannot be multiplied out, such as the `1 + x` of `1/(1 + x)`.
    A `power` is `x^y` where x may not be positive. An `unknown` stands for its `source`: a
    variable, or a sum or binomial, which is then taken to be independent of everything else.
    """

    kind: Kind
    args: tuple["Term", ...]
    source: Expr
    integer: bool
    variables: frozenset["Atom"]

    @property
    def arg(self) -> "Term":
        """The first argument."""
        return self.args[0]

    @property
    def term(self) -> "Term":
        """The atom as a term."""
        return Term({((self, 1),): fmpq(1)})


@lru_cache(maxsize=20_000)
def apply(kind: Kind, *args: "Term") -> Atom:
    """The atom for a function of some terms, with nothing simplified."""
    atom = Atom(f"{kind}({','.join(arg.key for arg in args)})")
    if len(atom) > _MAX_TEXT:
        raise OverflowError("a term is too large")
    atom.kind, atom.args = kind, args
    atom.integer = kind in ("floor", "ceil") or (
        kind in ("min", "max") and all(arg.integer for arg in args)
    )
    atom.variables = frozenset().union(*(arg.variables for arg in args))
    return atom


@lru_cache(maxsize=20_000)
def unknown(source: Expr, *, integer: bool = False) -> Atom:
    """The atom that stands for a variable, or for an expression that is not looked into."""
    name = repr(source.name) if isinstance(source, Variable) else repr(source)
    atom = Atom(f"{name}Z" if integer else f"{name}R")
    atom.kind, atom.args, atom.source, atom.integer = "unknown", (), source, integer
    atom.variables = frozenset([atom])
    return atom


def fresh(name: str, taken: Iterable[Atom], *, integer: bool = False) -> Atom:
    """A variable whose name none of `taken` has."""
    names = {atom.source.name for atom in taken if isinstance(atom.source, Variable)}
    while name in names:
        name += "'"
    return unknown(Variable(name, Sort.INTEGER if integer else Sort.REAL), integer=integer)


class Term:
    """An immutable map from monomials to their coefficients, none of which is zero."""

    def __init__(self, parts: dict[Monomial, Rational]) -> None:
        self.parts = parts

    @cached_property
    def key(self) -> str:
        """Text that is the same exactly for identical terms."""
        return "+".join(
            sorted(
                f"{c}" + "".join(f"*{atom}^{k}" for atom, k in monomial)
                for monomial, c in self.parts.items()
            )
        )

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        """The atoms of the monomials, in order."""
        return tuple(sorted({atom for monomial in self.parts for atom, _ in monomial}))

    @cached_property
    def nested_atoms(self) -> tuple[Atom, ...]:
        """The atoms at every depth, inner ones first."""
        inner = (a for atom in self.atoms for arg in atom.args for a in arg.nested_atoms)
        return tuple(dict.fromkeys([*inner, *self.atoms]))

    @cached_property
    def variables(self) -> frozenset[Atom]:
        """The unknowns at every depth."""
        return frozenset().union(*(atom.variables for atom in self.atoms))

    @property
    def value(self) -> Rational | None:
        """The number that the term is, if it is rational."""
        return None if self.atoms else self.offset

    @property
    def offset(self) -> Rational:
        """The rational summand."""
        return self.parts.get((), fmpq(0))

    @property
    def atom(self) -> Atom | None:
        """The atom that the term is, if it is just that."""
        if len(self.parts) == len(self.atoms) == 1 and self.parts.get(((self.atoms[0], 1),)) == 1:
            return self.atoms[0]
        return None

    @property
    def integer(self) -> bool:
        """Whether the form of the term shows that it takes only integer values."""
        if not all(a.integer and k > 0 and k.denominator == 1 for m in self.parts for a, k in m):
            return False
        period = int(self.content.q)
        if period ** max(1, len(self.atoms)) > _MAX_RESIDUES:
            return False
        # Like n*(n + 1)/2, a polynomial may be whole although its coefficients are not.
        for residues in itertools.product(range(period), repeat=len(self.atoms)):
            at = dict(zip(self.atoms, residues, strict=True))
            parts = (
                c * math.prod(pow(at[a], k, period) for a, k in m) for m, c in self.parts.items()
            )
            if sum(parts, fmpq(0)).q != 1:
                return False
        return True

    @cached_property
    def content(self) -> Rational:
        """The positive rational whose removal leaves coprime integer coefficients."""
        common = fmpq(0)
        for c in self.parts.values():
            common = common.gcd(c)
        return abs(common) if common else fmpq(1)

    def summands(self) -> Iterator["Term"]:
        """Each monomial with its coefficient."""
        return (Term({monomial: c}) for monomial, c in self.parts.items())

    def shifted(self, powers: Iterable[tuple[Atom, Rational]]) -> "Term":
        """The term times some powers, which cancel before any group is multiplied out."""
        factor = tuple(powers)
        return total(monomial_term(monomial + factor, c) for monomial, c in self.parts.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Term({self.key})"

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __neg__(self) -> "Term":
        return Term({monomial: -c for monomial, c in self.parts.items()})

    def __add__(self, other: "Term | Rational") -> "Term":
        return total((self, other if isinstance(other, Term) else constant(other)))

    def __sub__(self, other: "Term | Rational") -> "Term":
        return self + -other

    def __mul__(self, other: "Term | Rational") -> "Term":
        if not isinstance(other, Term):
            return Term({m: c * other for m, c in self.parts.items()} if other else {})
        if len(self.parts) * len(other.parts) > _MAX_PRODUCTS:
            raise OverflowError("too many terms to multiply out")
        return total(
            monomial_term(left + right, a * b)
            for left, a in self.parts.items()
            for right, b in other.parts.items()
        )

    def __pow__(self, exponent: int) -> "Term":
        """Multiply out a power whose exponent is a natural number."""
        if len(self.parts) != 1:
            return product([self] * exponent)
        ((monomial, c),) = self.parts.items()
        return monomial_term(((a, k * exponent) for a, k in monomial), raised(c, exponent))


def constant(value: Rational) -> Term:
    """A rational as a term."""
    return Term({(): fmpq(value)} if value else {})


ONE = constant(1)
ZERO = constant(0)


def raised(base: Rational, exponent: int) -> Rational:
    """An integer power of a rational, unless it would be enormous."""
    if abs(base) == 1:
        return base ** (exponent % 2)
    if base.height_bits() * abs(exponent) > _MAX_BITS:
        raise OverflowError("a number is too large")
    return base**exponent


def total(terms: Iterable[Term]) -> Term:
    """The sum of the terms."""
    parts: dict[Monomial, Rational] = {}
    for term in terms:
        for monomial, c in term.parts.items():
            parts[monomial] = parts[monomial] + c if monomial in parts else c
    return Term({monomial: c for monomial, c in parts.items() if c})


def product(terms: Iterable[Term]) -> Term:
    """The product of the terms."""
    result = ONE
    for term in terms:
        result = term if result is ONE else result * term
    return result


def monomial_term(powers: Iterable[tuple[Atom, Rational]], coefficient: Rational = 1) -> Term:
    """A product of powers of atoms, with small whole powers of a group multiplied out."""
    exponents: dict[Atom, Rational] = {}
    for atom, k in powers:
        exponents[atom] = exponents[atom] + k if atom in exponents else k
    kept, opened = [], []
    for atom in sorted(exponents):
        k = exponents[atom]
        if atom.kind == "group":
            whole = int(k.numerator // k.denominator)
            if (number := atom.arg.value) is not None:
                coefficient *= raised(number, whole)
                k -= whole
            elif 1 <= whole <= MAX_EXPANDED_POWER:
                opened.append(atom.arg**whole)
                k -= whole
        if k:
            kept.append((atom, int(k.numerator) if k.denominator == 1 else k))
    return product([Term({tuple(kept): fmpq(coefficient)} if coefficient else {}), *opened])
