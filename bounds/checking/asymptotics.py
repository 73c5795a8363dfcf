"""Judges a step in O-notation, where only one reading of it is possible.

The reading is a claim about limits that implies the step. That claim is what the kernel checks, and
the reason says how the step was read. It needs one letter that moves, and to know where to: the
text says so, or it is the only letter and an integer. No other letter may be tied to that one, nor
stand in the O, where its constant would have to be uniform.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.elaborate.steps import ONE, ZERO
from bounds.kernel.statement import Claim, read
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE, conjuncts, is_vague, is_whole
from bounds.logic.fragments import is_scalar
from bounds.logic.relevance import related
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Formulas,
    Negation,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.numeric.expert import consulting
from bounds.prover.attempts import Effort
from bounds.prover.expert import Prover
from bounds.prover.general import Fact, prove_step
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.sums.places import outermost

_T, _CAP = Variable("#t"), Variable("#c")
_FROM_ABOVE, _FROM_BELOW = ("bigO", "littleo"), ("bigOmega", "littleomega")
_COMPARISONS = {
    **dict.fromkeys(_FROM_ABOVE, ("=", "<=")),
    **dict.fromkeys(_FROM_BELOW, ("=", ">=")),
    "bigTheta": ("=",),
}


class _Shape(NamedTuple):
    """`excess` and each of the `others` is `symbol` of `unit`."""

    symbol: str
    unit: Expr
    excess: Expr
    others: tuple[Expr, ...]


def judge_asymptotic(
    claims: Sequence[Claim],
    facts: Sequence[Fact],
    nearby: Formulas,
    effort: Effort,
    *,
    presupposes: bool,
) -> Judgement | None:
    """A proof, or a suspicion with its ground. `nearby` is all else that is said of the letters."""
    match claims:
        case [Claim((), (Relation() as claim,))] if is_vague(claim):
            pass
        case _:
            return None
    values = _definitions(facts)
    said = [f for f in conjuncts(*(fact.formula for fact in facts), *nearby) if f not in values]
    by_letter = dict(values.values())
    for _ in values:
        claim = claim.map(lambda side: substitute(side, by_letter))
    if (shape := _shape(claim)) is None or (limit := _limit(claim, shape, said)) is None:
        return None
    x, place = limit
    fixed = sorted(v.name for v in free_variables(claim) - {x, LOG_BASE})
    usable = [f for f in facts if x not in free_variables(f.formula) and not is_vague(f.formula)]
    has_values = tuple(Relation("=", c, c) for c in _constants(shape, x))

    def prove(formulas: Iterator[Expr]) -> Judgement | None:
        precise = [Claim((), (*formulas, *has_values))]
        with consulting(Prover()):
            return prove_step(usable, precise, effort.share(0.5), presupposes=presupposes, tiers=1)

    for paths, way in _paths(x, place, claim, said):
        reading = f"as {x.name} -> {to_text(place)}{way}"
        reading += f" with {', '.join(fixed)} fixed" * bool(fixed)
        if found := prove(f for path in paths for f in _enough(_along(shape, x, path))):
            return replace(found, reason=f"read {reading}: {found.reason}")
    is_firm = claim.op == "=" and not shape.others and not outermost(claim)
    if is_firm and prove(_denial(_along(shape, x, paths[0]))):
        grows = "tends to 0" if shape.symbol in _FROM_BELOW else "grows without bound"
        ratio = to_text(Binary("/", shape.excess, shape.unit))
        reason = f"read {reading}, it is false: {ratio} {grows}"
        return Judgement(Verdict.UNDECIDED, reason, cause=Cause.SUSPECT)
    return None


def _definitions(facts: Sequence[Fact]) -> dict[Expr, tuple[Variable, Expr]]:
    equations = (fact.formula for fact in facts if fact.defines)
    return {
        e: (e.left, e.right)
        for e in equations
        if isinstance(e, Relation) and e.op == "=" and isinstance(e.left, Variable)
        if is_scalar(read(e.right)) and e.left not in free_variables(e.right)
    }


def _linear(term: Expr) -> tuple[Expr | None, list[tuple[str, Expr]]] | None:
    """The part without a vague symbol, and each such symbol with its argument times its factor."""
    if not is_vague(term):
        return (term, []) if is_scalar(read(term)) else None
    match term:
        case Call(symbol, (argument,)) if symbol in _COMPARISONS and is_scalar(read(argument)):
            return None, [(symbol, argument)]
        case Negation(a):
            return _linear(Binary("*", number(-1), a))
        case Binary("-", a, b):
            return _linear(Binary("+", a, Negation(b)))
        case Binary("+", a, b) if (first := _linear(a)) and (second := _linear(b)):
            both = first[0] and second[0] and Binary("+", first[0], second[0])
            return both or first[0] or second[0], first[1] + second[1]
        case Binary("*", a, b) if not is_vague(a):
            return _linear(Binary("*", b, a))
        case Binary("*" | "/" as op, a, b) if is_scalar(read(b)) and (inner := _linear(a)):
            scaled = [(symbol, Binary(op, unit, b)) for symbol, unit in inner[1]]
            return inner[0] and Binary(op, inner[0], b), [*scaled]
    return None


def _shape(claim: Relation) -> _Shape | None:
    left, right = _linear(claim.left), _linear(claim.right)
    if not (left and right and len(right[1]) == 1):
        return None
    ((symbol, unit),) = right[1]
    bounded = all(each in (*_FROM_ABOVE, "bigTheta") for each, _ in left[1])
    if claim.op not in _COMPARISONS[symbol] or (
        left[1] and not (bounded and symbol in _FROM_ABOVE)
    ):
        return None
    excess = Binary("-", left[0] or ZERO, right[0]) if right[0] else left[0] or ZERO
    return _Shape(symbol, unit, excess, tuple(term for _, term in left[1]))


def _limit(claim: Relation, shape: _Shape, said: Sequence[Expr]) -> tuple[Variable, Expr] | None:
    """The letter that moves and where it goes, if that is certain."""
    letters = free_variables(claim) - {LOG_BASE}
    stated = {children(f) for f in said if isinstance(f, Call) and f.function == "tends"}
    if not stated and len(letters) == 1:
        stated = {(n, INFINITY) for n in letters if n.integer or is_whole(n) in said}
    if len(stated) != 1:
        return None
    ((name, place),) = stated
    x = next((v for v in letters if isinstance(name, Variable) and v.name == name.name), None)
    if x is None or free_variables(place) or not (place == INFINITY or is_scalar(place)):
        return None
    tied = free_variables(x, *related([read(f) for f in said if not is_vague(f)], [x]))
    vague = (part for part in subterms(claim) if isinstance(part, Call) and is_vague(part))
    inside = free_variables(*vague) - {LOG_BASE}
    is_alone = inside <= {x} and tied & letters == {x}
    return (x, place) if is_alone and (place == INFINITY or not x.integer) else None


def _paths(
    x: Variable, place: Expr, claim: Relation, said: Sequence[Expr]
) -> Iterator[tuple[list[Expr], str]]:
    """The ways of x as `_T` falls to 0, and words for them."""
    if place == INFINITY:
        far = Binary("/", ONE, _T)
        yield [Call("floor", (far,)) if outermost(claim) else far], ""
        return
    yield [Binary("+", place, _T), Binary("-", place, _T)], ""
    above = {Relation(op, x, place) for op in (">", ">=")}
    if (above | {Relation(op, place, x) for op in ("<", "<=")}).intersection(said):
        yield [Binary("+", place, _T)], " from above"


def _along(shape: _Shape, x: Variable, path: Expr) -> _Shape:
    unit, excess, *others = (substitute(t, {x: path}) for t in (*shape[1:3], *shape.others))
    return _Shape(shape.symbol, unit, excess, tuple(others))


def _constants(shape: _Shape, x: Variable) -> Iterator[Expr]:
    waiting = [shape.unit, shape.excess, *shape.others]
    while waiting:
        if x not in free_variables(term := waiting.pop()):
            yield from [term] * bool(children(term))
        elif not isinstance(term, Binder):
            waiting += children(term)


def _tends(top: Expr, bottom: Expr, value: Expr | None = None) -> Expr:
    """That a quotient approaches the value, or else that in the end it is below some constant."""
    ratio = Binary("/", top, bottom)
    if value:
        return bind("approaches", ratio, _T, upper=value)
    capped = Call("max", (Call("abs", (ratio,)), _CAP))
    return bind("exists", bind("approaches", capped, _T, upper=_CAP), _CAP)


def _enough(shape: _Shape) -> Iterator[Expr]:
    """A quotient by 0 is 0 to the kernel, so each divisor is also shown to be another number."""
    symbol, unit, excess, others = shape
    small = ZERO if symbol.startswith("little") else None
    if symbol in _FROM_ABOVE:
        yield _tends(unit, unit, ONE)
    else:
        yield from (_tends(term, Call("abs", (term,)), ONE) for term in (unit, excess))
        yield _tends(unit, excess, small)
    if symbol not in _FROM_BELOW:
        yield from (_tends(term, unit, small) for term in (excess, *others))


def _denial(shape: _Shape) -> Iterator[Expr]:
    top, bottom = (shape.unit, shape.excess)[:: -1 if shape.symbol in _FROM_BELOW else 1]
    yield from (_tends(bottom, bottom, ONE), _tends(top, bottom, ZERO))
