"""Certificates for the checker in `library/Algebra.v`, which this module mirrors."""

from dataclasses import dataclass
from fractions import Fraction

from bounds.export.polynomials import expand, natural_exponent
from bounds.export.printing import NOT_A_NUMBER, Printer, Unsupported, fraction
from bounds.export.proofs import COMPARISONS, Computed, Proof, Word, by
from bounds.kernel.syntax import is_number
from bounds.logic.terms import (
    Binary,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    children,
    map_children,
    number,
)
from bounds.numeric.intervals import NEGATIVE, NULL, POSITIVE, SIGNS, Signs

_ALL = NEGATIVE | NULL | POSITIVE
_UNIT = {NEGATIVE: -1, NULL: 0, POSITIVE: 1}
_MOST_PARTS = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class Certificate:
    """Shows that `term`, and whatever expands to the same polynomial, has one of the `signs`."""

    rule: str
    parts: tuple["Certificate | Proof | Expr", ...]
    term: Expr
    signs: Signs
    size: int = 1

    def __add__(self, other: "Certificate") -> "Certificate":
        if ZERO in (self, other):
            return other if self is ZERO else self
        signs = 0
        for a, b in _pairs(self, other):
            signs |= _ALL if a * b < 0 else _sign(a + b)
        return _joined("Plus", self, other, Binary("+", self.term, other.term), signs)

    def __mul__(self, other: "Certificate | Fraction | int") -> "Certificate":
        if not isinstance(other, Certificate):
            match self.rule, self.parts:
                case "Times", (Certificate() as c, Certificate(term=Number(value))):
                    return c * (value * other)
            return self if other == 1 else self * constant(other)
        if ZERO in (self, other):
            return ZERO
        signs = sum({_sign(a * b) for a, b in _pairs(self, other)})
        return _joined("Times", self, other, Binary("*", self.term, other.term), signs)

    def __sub__(self, other: "Certificate") -> "Certificate":
        return self + other * -1

    def __and__(self, other: "Certificate") -> "Certificate":
        """What two certificates of one polynomial show together."""
        signs = self.signs & other.signs
        if signs in (self.signs, other.signs):
            return self if signs == self.signs else other
        return _joined("Both", self, other, self.term, signs)

    def shows(self, op: str) -> bool:
        """Whether the term compares so with 0."""
        return not self.signs & ~SIGNS[op]


ZERO = Certificate("Constant", (), number(0), NULL)


def _sign(x: Fraction | int) -> Signs:
    return POSITIVE if x > 0 else NEGATIVE if x < 0 else NULL


def _pairs(c: Certificate, d: Certificate) -> list[tuple[int, int]]:
    return [(_UNIT[s], _UNIT[t]) for s in _UNIT if c.signs & s for t in _UNIT if d.signs & t]


def _joined(rule: str, c: Certificate, d: Certificate, term: Expr, signs: Signs) -> Certificate:
    return Certificate(rule, (c, d), term, signs, c.size + d.size + 1)


def constant(value: Fraction | int) -> Certificate:
    """Of a number."""
    return Certificate("Constant", (), number(value), _sign(value)) if value else ZERO


def anything(term: Expr) -> Certificate:
    """Of a term whose sign is not known."""
    return Certificate("Any", (term,), term, _ALL)


def square(term: Expr) -> Certificate:
    """Of a term times itself."""
    return Certificate("Square", (term,), Binary("*", term, term), NULL | POSITIVE)


def given(proof: Proof) -> Certificate:
    """Of the difference of the sides of a proved comparison."""
    claim = proof.claim
    assert isinstance(claim, Relation)
    return Certificate("Given", (proof,), Binary("-", claim.left, claim.right), SIGNS[claim.op])


def cancelled(term: Expr, factor: Certificate, product: Certificate) -> Certificate:
    """That a term is 0, as its product with a factor that is not 0 is."""
    _require(factor.shows("!=") and product.shows("="))
    return Certificate("Cancel", (term, factor, product), term, NULL, factor.size + product.size)


def conclude(goal: Relation, certificate: Certificate = ZERO) -> Proof:
    """The goal, from a certificate of the difference of its sides, or from one with no sign."""
    if isinstance(first := next(iter(certificate.parts), None), Proof) and first.claim == goal:
        return first
    return by(goal, lambda: _Abstraction().words(goal, certificate))


def numerically(goal: Relation) -> Proof:
    """A comparison whose sides differ by a rational number, by the laws of rings."""
    return conclude(goal, constant(sum(expand(Binary("-", goal.left, goal.right)).values())))


def _require(condition: bool) -> None:
    if not condition:
        raise Unsupported("has arithmetic for which no certificate was found")


class _Abstraction:
    """Writes one use of the checker as a fact about letters, which stand for the atoms."""

    def __init__(self) -> None:
        self._atoms: dict[Expr, Variable] = {}
        self._given: dict[Expr, Proof] = {}

    def words(self, goal: Relation, certificate: Certificate) -> tuple[Word, ...]:
        _require(certificate.shows(goal.op) and certificate.size <= _MOST_PARTS)
        gap = Binary("-", goal.left, goal.right)
        _require(not certificate.signs or expand(certificate.term) == expand(gap))
        wanted, text = self._claim(goal), self._certificate(certificate)
        claims = "; ".join(map(self._claim, self._given))
        letters, printer = [x.name for x in self._atoms.values()], Printer()
        stated = (map_children(claim, self._lettered) for claim in (*self._given, goal))
        statement = " -> ".join(map(printer.text, stated))
        fact = Computed(
            statement,
            f"algebra [{'; '.join(letters)}] [{claims}] ({wanted})\n  {text}",
            tuple(letters),
        )
        return (fact, *self._atoms, *self._given.values())

    def _lettered(self, node: Expr) -> Expr:
        return self._atoms[node] if node in self._atoms else map_children(node, self._lettered)

    def _claim(self, claim: Expr) -> str:
        assert isinstance(claim, Relation)
        return " ".join(["Claim", COMPARISONS[claim.op], *map(self._polynomial, children(claim))])

    def _polynomial(self, node: Expr) -> str:
        match node:
            case Number():
                return f"(Num {_fraction(node)})"
            case Negation(inner):
                return f"(Opp {self._polynomial(inner)})"
            case Binary("+" | "-" | "*" as op, left, right):
                name = {"+": "Add", "-": "Sub", "*": "Mul"}[op]
                return f"({name} {self._polynomial(left)} {self._polynomial(right)})"
            case Binary("^", base) if (count := natural_exponent(node)) is not None:
                return f"(Pow {self._polynomial(base)} {count})"
        if not is_number(node):
            raise Unsupported(NOT_A_NUMBER)
        letter = self._atoms.setdefault(node, Variable(f"x{len(self._atoms) + 1}"))
        return f"(At {letter.name[1:]})"

    def _certificate(self, c: Certificate) -> str:
        match c.rule, c.parts:
            case "Constant", _:
                return f"(Constant {_fraction(c.term)})"
            case "Given", (Proof() as proof,):
                self._given.setdefault(proof.claim, proof)
                return f"(Given {list(self._given).index(proof.claim)})"
            case "Both", (Certificate() as first, Certificate() as second):
                _require(expand(first.term) == expand(second.term))
            case "Cancel", (_, Certificate() as factor, Certificate() as product):
                _require(expand(Binary("*", factor.term, c.term)) == expand(product.term))
        parts = (
            self._certificate(part) if isinstance(part, Certificate) else self._polynomial(part)
            for part in c.parts
            if not isinstance(part, Proof)
        )
        return f"({c.rule} {' '.join(parts)})"


def _fraction(node: Expr) -> str:
    assert isinstance(node, Number)
    top, bottom = fraction(node.value)
    return f"({top}) {bottom}" if top < 0 else f"{top} {bottom}"
