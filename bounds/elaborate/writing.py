"""The one tree that stands for each normal form, and the one formula for each constraint."""

from fractions import Fraction
from functools import lru_cache

from bounds.algebra.signs import ANY, NEGATIVE, NONPOSITIVE, Constraint, Signs, flipped
from bounds.algebra.terms import ONE, Atom, Monomial, Rational, Term
from bounds.algebra.terms import total as total_of
from bounds.algebra.trees import COMPARISONS
from bounds.elaborate.steps import ZERO, Stuck, gap, is_identity, times, total
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.syntax import FALSE
from bounds.kernel.theorem import Theorem
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Call, Constant, Expr, Number, Relation, Variable

_MOST_REMEMBERED = 50_000

_meanings: dict[Expr, Term] = {}
STAND_INS: dict[Variable, Atom] = {}
"""The variables that stand for sums and other terms which the algebra does not look into."""


def exact(x: Rational) -> Number:
    """The tree of one of FLINT's rationals."""
    return Number(Fraction(int(x.numerator), int(x.denominator)))


def written(term: Term, *, merged: bool = True) -> Expr:
    """The term's tree. The exponentials of a monomial are `merged` into one."""
    tree = _written(term, merged)
    if len(_meanings) > _MOST_REMEMBERED:
        _meanings.clear()
    _meanings[tree] = term
    return tree


def meaning(tree: Expr) -> Term | None:
    """The term of which this is the tree, if it was written lately."""
    return _meanings.get(tree)


@lru_cache(maxsize=1 << 14)
def _written(term: Term, merged: bool) -> Expr:
    return total([_monomial(m, c, merged) for m, c in sorted(term.parts.items())])


def _monomial(monomial: Monomial, c: Rational, merged: bool) -> Expr:
    apart = [(a, k) for a, k in monomial if a.kind != "exp" or not merged]
    factors = [power(_atom(atom, merged), k) for atom, k in apart]
    if exponent := total_of(a.arg * k for a, k in monomial if (a, k) not in apart):
        factors.append(Constant("e") if exponent == ONE else Call("exp", (written(exponent),)))
    return times(exact(c), *factors)


def power(base: Expr, k: Rational) -> Expr:
    """A rational power."""
    return base if k == 1 else Binary("^", base, exact(k))


def _atom(atom: Atom, merged: bool) -> Expr:
    args = tuple(written(arg, merged=merged) for arg in atom.args)
    match atom.kind:
        case "unknown" if isinstance(atom.source, Variable):
            return atom.source
        case "unknown":
            name = Variable(f"#{atom}", Sort.INTEGER if atom.integer else Sort.REAL)
            STAND_INS[name] = atom
            return name
        case "pi":
            return Constant("pi")
        case "group":
            return args[0]
        case "power":
            return Binary("^", *args)
        case "max" if not atom.arg + atom.args[1]:
            return Call("abs", args[:1])
    return Call(atom.kind, args)


def signed(tree: Expr, signs: Signs) -> Relation:
    """That a tree has one of these signs."""
    if signs in (0, ANY):
        return FALSE.negated() if signs else FALSE
    return Relation(COMPARISONS[signs], tree, ZERO)


@lru_cache(maxsize=1 << 14)
def _standard(constraint: Constraint) -> tuple[Relation, Rational]:
    """The formula, and the multiple of the difference of its sides that the term is."""
    term, signs = constraint
    varying = term - term.offset
    if signs in (0, ANY) or not varying:
        return signed(written(term), signs), 1
    scale = varying.parts[max(varying.parts)]
    if atom := (varying * (1 / scale)).atom:
        op = COMPARISONS[signs if scale > 0 else flipped(signs)]
        return Relation(op, written(atom.term), exact(-term.offset / scale)), scale
    is_turned = signs in (NEGATIVE, NONPOSITIVE) if constraint.ordered else scale < 0
    scale = -term.content if is_turned else term.content
    return signed(written(term * (1 / scale)), flipped(signs) if is_turned else signs), scale


def formula(constraint: Constraint) -> Relation:
    """The formula, which all multiples of the constraint share. A bound on an atom is `x >= 2`."""
    return _standard(constraint)[0]


def form(constraint: Constraint) -> Expr:
    """A tree that equals the constraint's term, and whose sign the kernel sees from its formula."""
    relation, scale = _standard(constraint)
    return times(exact(scale), gap(relation))


def conclude(goal: Constraint, tree: Expr, *premises: Theorem) -> Theorem:
    """The goal's formula, from a tree that equals its term and whose sign the premises show."""
    relation, scale = _standard(goal)
    if goal.signs == ANY:
        return arithmetic(relation, ZERO)
    return arithmetic(relation, tree if scale == 1 else times(exact(1 / scale), tree), *premises)


def rescaled(goal: Relation, source: Constraint, proof: Theorem, *ratios: Rational) -> Theorem:
    """A relation whose sides differ by the source's term times one of the ratios, up to sign."""
    if goal == proof.conclusion:
        return proof
    for ratio in (way * ratio for ratio in ratios for way in (1, -1)):
        if is_identity(gap(goal), tree := times(exact(ratio), form(source))):
            return arithmetic(goal, tree, proof)
    raise Stuck("it is no multiple of what is proved")
