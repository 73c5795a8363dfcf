"""The library's lemmas on equality, powers and integers, applied to terms."""

from collections.abc import Callable
from fractions import Fraction

from bounds.export.certificates import numerically
from bounds.export.printing import Unsupported, paired
from bounds.export.proofs import Assuming, Proof, Word, by
from bounds.kernel.syntax import FALSE, FUNCTION, canonical, opened, whole
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    fresh_variable,
    map_children,
    number,
)

Equate = Callable[[Expr, Expr], Proof | None]


def power(base: Expr, exponent: Fraction | int) -> Expr:
    """The base to a rational exponent."""
    return Binary("^", base, number(exponent))


def equation(left: Expr, right: Expr) -> Relation:
    """That two terms are equal."""
    return Relation("=", left, right)


def turned(proof: Proof) -> Proof:
    """From a = b, b = a."""
    left, right = children(proof.claim)
    return by(equation(right, left), "eq_sym", proof)


def chained(first: Proof, second: Proof) -> Proof:
    """From a = b and b = c, a = c."""
    left, right = children(first.claim)[0], children(second.claim)[1]
    return by(equation(left, right), "eq_trans", first, second)


def congruent(a: Expr, b: Expr, equate: Equate) -> Proof:
    """That two terms or formulas are equal, where `equate` proves the parts equal that differ."""
    holes: dict[Variable, Proof] = {}

    def shared(x: Expr, y: Expr) -> Expr:
        if canonical(x) == canonical(y):
            return x
        if proof := equate(x, y):
            sort = Sort.REAL if sort_of(x).is_number else sort_of(x)
            holes[hole := fresh_variable(Variable(f"hole{len(holes)}", sort), a, b)] = proof
            return hole
        x, y = paired(x), paired(y)
        if isinstance(x, Binder) and isinstance(y, Binder):
            index = fresh_variable(Variable(f"index{depth(x)}", x.index.sort), x, y, a, b)
            term, *where = map(shared, opened(x, index), opened(y, index))
            limits = shared(x.lower, y.lower), shared(x.upper, y.upper)
            return bind(x.kind, term, index, *limits, tuple(where))
        if map_children(x, lambda _: FALSE) != map_children(y, lambda _: FALSE):
            raise Unsupported("replaces equals in a way that has no counterpart in the library")
        parts = iter([*map(shared, children(x), children(y))])
        return map_children(x, lambda _: next(parts))

    function = shared(a, b)
    for hole in reversed(holes):
        function = bind(FUNCTION, function, hole)
    text = "(applied " * len(holes) + "(eq_refl"
    closers = (word for proof in holes.values() for word in (proof, ")"))
    return by(equation(a, b), text, function, ")", *closers)


def depth(node: Expr) -> int:
    """How deeply binders are nested in the node."""
    return isinstance(node, Binder) + max(map(depth, children(node)), default=0)


def with_part(node: Expr, position: int, proof: Proof) -> Proof:
    """That a term equals itself with one of its parts replaced by an equal one."""
    old, new = children(proof.claim)
    parts = iter(new if i == position else part for i, part in enumerate(children(node)))
    changed = map_children(node, lambda _: next(parts))
    return congruent(node, changed, lambda x, y: proof if (x, y) == (old, new) else None)


def unfolded(node: Expr) -> Proof | None:
    """That the term equals one in more basic operations, if there is one."""
    match paired(node):
        case same if same is not node:
            return by(equation(node, same), "eq_refl", node)
        case Constant("e"):
            return by(equation(node, Call("exp", (number(1),))), "eq_refl", node)
        case Call("log2", args):
            quotient = Binary("/", Call("ln", args), Call("ln", (number(2),)))
            return by(equation(node, quotient), "eq_refl", node)
        case Call("sqrt", (a,)):
            return by(equation(node, power(a, Fraction(1, 2))), "sqrt_is_power", a)
        case Binary("/", a, b):
            return by(equation(node, Binary("*", a, power(b, -1))), "quotient", a, b)
        case Binary("^", a, Number(k) as exponent) if k < 0 and k != -1:
            opposites = numerically(equation(Binary("+", exponent, number(-k)), number(0)))
            claim = equation(node, power(power(a, -k), -1))
            return by(claim, "power_opposite", a, exponent, number(-k), opposites)
    return None


def inverts(base: Expr, nonzero: Proof) -> Proof:
    """That a term times its reciprocal is 1."""
    claim = equation(Binary("*", base, power(base, -1)), number(1))
    return by(claim, "power_inverts", base, nonzero)


def power_of_power(base: Expr, p: Fraction, q: int, unsigned: Proof) -> Proof:
    """(a^p)^q = a^(p*q), from a >= 0."""
    exponents = number(p), number(q), number(p * q)
    product = numerically(equation(Binary("*", *exponents[:2]), exponents[2]))
    claim = equation(power(power(base, p), q), power(base, p * q))
    return by(claim, "power_of_power", base, *exponents, unsigned, product)


_KEEPS_WHOLE = {"+": "plus", "-": "minus", "*": "times", "abs": "abs", "min": "min", "max": "max"}


def wholeness(term: Expr) -> Proof:
    """That a term of integer sort is whole."""
    claim = whole(term)
    match node := paired(term):
        case Number(value) if value.denominator == 1:
            return by(claim, f"whole_IZR ({value})")
        case Variable(integer=True):
            return Proof(claim)
        case Binary("^", base, Number(k) as exponent) if k >= 0:
            natural = numerically(Relation(">=", exponent, number(0)))
            parts = base, exponent, wholeness(base), wholeness(exponent), natural
            return by(claim, "whole_power", *parts)
        case Negation(inner):
            return by(claim, "whole_opp", wholeness(inner))
        case Binary(name) | Call(name) if name in _KEEPS_WHOLE:
            return by(claim, f"whole_{_KEEPS_WHOLE[name]}", *map(wholeness, children(node)))
        case Call("floor" | "ceil" | "binomial" | "factorial" as name, args):
            return by(claim, f"whole_{name}", *args)
        case Sum(body, index, lower, upper) if upper != INFINITY:
            each = Assuming((index,), (), wholeness(body))
            return by(claim, "whole_sum", bind(FUNCTION, body, index), lower, upper, each)
    raise Unsupported("takes an unknown term to be an integer")


def whole_at(value: Expr) -> Proof:
    """That an integer's value is whole: by its sort, or else by the kernel's hypothesis."""
    return wholeness(value) if sort_of(value) is Sort.INTEGER else Proof(whole(value))


def value_of(x: Variable, value: Expr) -> tuple[Word, ...]:
    """What stands for a variable: the value, and for an integer the proof that it is whole."""
    return (value, whole_at(value)) if x.integer else (value,)
