"""Inner products and squared 2-norms are multiplied out. Other norms get their inequalities."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations, product

from bounds.elaborate.connectives import flipped, rewritten, right_of, then
from bounds.elaborate.steps import (
    ONE,
    ZERO,
    function_of,
    gap,
    is_identity,
    through,
    times,
    total,
    use,
)
from bounds.kernel.arithmetic import evaluate
from bounds.kernel.logic import rewrite
from bounds.kernel.polynomials import constant, normal
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Expr,
    Negation,
    Relation,
    Sum,
    children,
    number,
    subterms,
)
from bounds.prover.atoms import is_square
from bounds.prover.theories.arrays import factors, is_array
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.linear import (
    Linear,
    around,
    combination,
    expand,
    factors_of,
    identity_of,
)
from bounds.prover.theories.numbers import by_numbers
from bounds.prover.theories.ranges import is_sum
from bounds.prover.theories.sums import stays_outside
from bounds.prover.theories.unknowns import unknowns

_TWO = number(2)
_MOST_NORMS = 7
_MOST_PAIRS = 6
_SIGNS = (ONE, number(-1))


def _inner(u: Expr, v: Expr) -> Call:
    return Call("inner", (u, v))


def _are_vectors(*terms: Expr) -> bool:
    return all(sort_of(term) is Sort.VECTOR for term in terms)


def _left_of(w: Expr) -> Linear:
    return Linear(
        around(lambda u: _inner(u, w)),
        lambda u, v: use("inner products add", U=u, V=v, W=w),
        lambda c, u: use("inner products scale", c=c, U=u, W=w),
    )


def _base(vector: Expr) -> Expr:
    """The vector, without the matrices that are applied to it."""
    is_applied = isinstance(vector, Binary) and sort_of(vector.left) is Sort.MATRIX
    return _base(children(vector)[1]) if is_applied and _are_vectors(vector) else vector


def _expanded(term: Expr, context: Context) -> Theorem | None:
    """The normal form has its vectors in order, with every matrix applied to the second."""
    if not (isinstance(term, Call) and term.function == "inner" and len(term.args) == 2):
        return None
    u, v = term.args
    if found := expand(_left_of(v), u):
        return found
    swap = use("inner products commute", U=u, V=v)
    if found := expand(_left_of(u), v):
        return then(swap, found)
    for total_, other in ((u, v), (v, u)):
        if isinstance(total_, Sum) and is_sum(total_) and not stays_outside(other, context):
            each = function_of(total_.index, total_.term)
            law = use("inner products enter a sum", F=each, m=total_.lower, n=total_.upper, U=other)
            return law if total_ is u else then(swap, law)
    if u == v and _base(u) == u:
        return use("inner products give the 2-norm", u=u) if _are_vectors(u) else None
    if _rank(_base(u)) > _rank(_base(v)):
        return swap
    if _base(u) != u and _are_vectors(v):
        return use("transposes cross an inner product", U=children(u)[0], u=children(u)[1], v=v)
    *matrices, last = factors(v)
    turned = [context.form(Call("transpose", (matrix,))) for matrix in reversed(matrices)]
    return swap if last == u and repr(turned) < repr(matrices) else None


def _rank(vector: Expr) -> tuple[bool, str]:
    return isinstance(vector, Sum), repr(vector)


def _squared(term: Expr, _: Context) -> Theorem | None:
    match term:
        case Binary("^", Call("norm", (u, order))) if is_square(term) and order == _TWO:
            if _are_vectors(u) and (_base(u) != u or combination(u) != {u: ONE}):
                return flipped(use("inner products give the 2-norm", u=u))
    return None


def _law(name: str, norm: Call, **values: Expr) -> Theorem:
    """A lemma about this kind of norm."""
    if len(norm.args) == 1:
        return use(name, **values)
    if norm.args[1] == INFINITY:
        return use(f"{name} of order oo", **values)
    return use(f"{name} of order p", p=norm.args[1], **values)


def _of(vector: Expr, norm: Call) -> Call:
    return Call("norm", (vector, *norm.args[1:]))


def _scaled(term: Expr, _: Context) -> Theorem | None:
    """The norm of a multiple of one vector, or of a sum that is better written with other signs."""
    if not (isinstance(term, Call) and term.function == "norm"):
        return None
    same, span = around(lambda u: _of(u, term)), combination(vector := term.args[0])
    if len(span) > 1:
        first = constant(normal(span[min(span, key=repr)]).polynomial)
        if first is None or first >= 0:
            return None
        turned = _opposite(vector)
        step = same(through(vector, Binary("*", _SIGNS[1], turned)))
        step = then(step, _law("scaling a norm", term, c=_SIGNS[1], U=turned))
        unit = evaluate(Relation("=", Call("abs", (_SIGNS[1],)), ONE))
        step = then(step, rewritten(right_of(step), unit))
        return then(step, identity_of(lambda x: (Binary("*", ONE, x), x), _of(turned, term)))
    scaling = Linear(same, through, lambda c, u: _law("scaling a norm", term, c=c, U=u))
    if vector == ZERO:
        return then(same(through(ZERO, times(ZERO, _TWO))), scaling.scale(ZERO, _TWO))
    return expand(scaling, term.args[0])


def _opposite(vector: Expr) -> Expr:
    match vector:
        case Binary("-", u, v):
            return Binary("-", v, u)
        case Negation(u):
            return u
    return Negation(vector)


def _norms(terms: Sequence[Expr]) -> list[Call]:
    found = (
        t for t in terms if isinstance(t, Call) and t.function == "norm" and is_array(t.args[0])
    )
    return list(dict.fromkeys(found))[:_MOST_NORMS]


def _lengths(problem: Problem, _: Context) -> Iterator[Theorem]:
    """What a 2-norm that is not squared has to do with the inner products."""
    for norm in _norms(problem.terms):
        u = norm.args[0]
        if norm.args[1:] == (_TWO,) and _squared(Binary("^", norm, _TWO), _):
            square = identity_of(lambda x: (Binary("^", x, _TWO), Binary("*", x, x)), norm)
            yield then(use("inner products give the 2-norm", u=u), square)


def _squared_bounds(goal: Expr, context: Context) -> Theorem | None:
    """A goal about inner products, from the squares of the bounds on 2-norms."""
    if not any(map(_pair_of, subterms(goal))):
        return None
    squares, others = [], []
    for fact in context.facts_for(goal, context.known, 0):
        match fact.conclusion:
            case Relation("<=", Call("norm", (u, order)) as norm, bound) if (
                order == _TWO and _is_compound(u)
            ):
                law = context.knowing(fact).met(use("a power keeps <=", a=norm, b=bound, p=_TWO))
                apart = times(*(Binary("^", factor, _TWO) for factor in factors_of(bound)))
                goal_ = Relation("<=", Binary("^", norm, _TWO), apart)
                squares.append(
                    law
                    and context.restated(
                        rewrite(goal_, law, through(Binary("^", bound, _TWO), apart))
                    )
                )
            case formula if not any(_is_compound(n.args[0]) for n in _norms([*unknowns(formula)])):
                others.append(fact)
    found = [*filter(None, squares)]
    return (
        by_numbers(goal, [*others, *found], context.shared.effort.share(0.5), context.shared.proofs)
        if found
        else None
    )


def _is_compound(vector: Expr) -> bool:
    return len(combination(vector)) > 1


def _parallel(problem: Problem, _: Context) -> Iterator[Theorem]:
    """The norms of multiples of one vector, such as x - y and t*y - t*x."""
    spans = {norm: combination(norm.args[0]) for norm in _norms(problem.terms)}
    for first, second in combinations((norm for norm in spans if len(spans[norm]) > 1), 2):
        if first.args[1:] == second.args[1:] and spans[first].keys() == spans[second].keys():
            lead = next(iter(spans[first]))
            pairs = [(spans[second][lead], first.args[0]), (spans[first][lead], second.args[0])]
            with suppress(Rejected):
                same = through(Binary("*", *pairs[0]), Binary("*", *pairs[1]))
                laws = [_law("scaling a norm", first, c=c, U=u) for c, u in pairs]
                yield then(flipped(laws[0]), around(partial(_of, norm=first))(same), laws[1])


def _triangles(problem: Problem, _: Context) -> Iterator[Theorem]:
    """For each sum in the goal as it is written, and as the sum of two others that are at hand."""
    for norm in _norms([*unknowns(problem.goal)]):
        with suppress(Rejected):
            yield from _closing(norm, problem)
            yield from _split(norm.args[0], norm)


def _other_triangles(problem: Problem, _: Context) -> Iterator[Theorem]:
    for norm in _norms(problem.terms):
        with suppress(Rejected):
            yield from _closing(norm, problem)


def _closing(norm: Call, problem: Problem) -> Iterator[Theorem]:
    alike = (other for other in _norms(problem.terms) if other.args[1:] == norm.args[1:])
    sides = combinations((other.args[0] for other in alike if other != norm), 2)
    for (u, v), signs in product(sides, product(_SIGNS, repeat=2)):
        parts = times(signs[0], u), times(signs[1], v)
        if is_identity(norm.args[0], Binary("+", *parts)):
            yield _law("the triangle inequality for a norm", norm, U=parts[0], V=parts[1])


def _split(vector: Expr, norm: Call) -> Iterator[Theorem]:
    match vector:
        case Binary("+" | "-" as op, u, v):
            yield _law(
                "the triangle inequality for a norm", norm, U=u, V=v if op == "+" else Negation(v)
            )
            yield from (*_split(u, norm), *_split(v, norm))
        case Sum(term, index, m, n) if n != INFINITY:
            each = function_of(index, term)
            yield _law("the triangle inequality for a sum's norm", norm, F=each, m=m, n=n)
        case Negation(u):
            yield from _split(u, norm)
        case Binary("*", c, u) if is_number(c):
            yield from _split(u, norm)


def _as_written(problem: Problem, context: Context) -> list[Call]:
    """The inner products and norms from before they were multiplied out, and then the others."""
    terms = (t for t in unknowns(*problem.written) if isinstance(t, Call | Binary))
    found = []
    for term in terms:
        match term:
            case Call("inner", (u, v)) | Binary("*", Call("transpose", (u,)), v):
                found.append(_inner(context.form(u), context.form(v)))
            case Call("norm", (u, *order)) if order in ([], [_TWO]):
                found.append(_inner(context.form(u), context.form(u)))
    found += [t for t in problem.terms if isinstance(t, Call) and t.function == "inner"]
    return [t for t in dict.fromkeys(found) if len(t.args) == 2 and all(map(is_array, t.args))]


def _products(problem: Problem, context: Context) -> list[Call]:
    if not any(isinstance(term, Call) and term.function == "inner" for term in problem.terms):
        return []
    return _as_written(problem, context)


def _squares(problem: Problem, context: Context) -> Iterator[Theorem]:
    for term in _products(problem, context):
        if term.args[0] == term.args[1] and (children(term.args[0]) or term in problem.terms):
            yield use("a square is not negative", U=term.args[0])


def _hoelder(pairs: Sequence[Call], problem: Problem) -> Iterator[Theorem]:
    orders = {norm.args[1] for norm in _norms(problem.terms) if len(norm.args) > 1}
    for u, v in (pair.args for pair in pairs if _are_vectors(*pair.args)):
        if _TWO in orders or not orders:
            yield use("the Cauchy-Schwarz inequality", u=u, v=v)
        if not orders.isdisjoint((ONE, INFINITY)):
            yield use("Hoelder's inequality for 1 and oo", u=u, v=v)
            yield use("Hoelder's inequality for 1 and oo", u=v, v=u)
        for p, q in permutations(sorted(orders - {ONE, _TWO, INFINITY}, key=repr)[:2], 2):
            if is_number(p) and is_number(q):
                yield use("Hoelder's inequality", u=u, v=v, p=p, q=q)


def _goal_products(problem: Problem, context: Context) -> Iterator[Theorem]:
    own = problem._replace(terms=[*unknowns(problem.goal)], written=problem.written[:1])
    return _hoelder([*_pairs(own, context), *_bounded_pairs(problem, context)], problem)


def _bounded_pairs(problem: Problem, context: Context) -> Iterator[Call]:
    """The products of two vectors whose norms are at hand, if they multiply out to the goal's."""
    wanted = {term for term in unknowns(problem.goal) if _pair_of(term)}
    for u, v in combinations([norm.args[0] for norm in _norms(problem.terms)], 2):
        if wanted and _are_vectors(u, v) and (_is_compound(u) or _is_compound(v)):
            parts = {term for term in unknowns(context.form(_inner(u, v))) if _pair_of(term)}
            yield from [_inner(u, v)] * (parts <= wanted)


def _fact_products(problem: Problem, context: Context) -> Iterator[Theorem]:
    return _hoelder(_pairs(problem, context), problem)


def _pairs(problem: Problem, context: Context) -> list[Call]:
    """The inner products as they are written, and those of the normal form that are not in them."""
    pairs = [term for term in _products(problem, context) if term.args[0] != term.args[1]]
    compound = [pair for pair in pairs if context.form(pair) not in problem.terms]
    inside = {*unknowns(*map(context.form, compound))}
    return [*compound, *(pair for pair in pairs if pair not in inside | {*compound})][:_MOST_PAIRS]


def _orders(problem: Problem, context: Context) -> Iterator[Theorem]:
    """Different norms of one vector of the goal."""
    norms = [n for n in _norms(problem.terms) if len(n.args) == 2 and _are_vectors(n.args[0])]
    for u in dict.fromkeys(norm.args[0] for norm in _norms([*unknowns(problem.goal)])):
        orders = [norm.args[1] for norm in norms if norm.args[0] == u]
        for p, q in permutations(orders, 2):
            if is_number(p):
                yield use("norms fall with their order", u=u, p=p, q=q if is_number(q) else p)
        if orders[1:] and context.form(height := Call("height", (u,))) != height:
            yield from (use(f"the {p}-norm in a dimension", u=u) for p in (1, 2))
        if {ONE, INFINITY} <= set(orders):
            yield use("Hoelder's inequality for 1 and oo", u=u, v=u)


def _completed_squares(goal: Expr, context: Context) -> Theorem | None:
    """A quadratic form in vectors, by completing the square in each of them in turn."""
    if not (isinstance(goal, Relation) and goal.op in ("<=", ">=", "<", ">")):
        return None
    excess = gap(goal) if ">" in goal.op else Negation(gap(goal))
    form: dict[tuple[Expr, Expr], Expr] = {}
    for core, c in combination(excess, lambda t: not any(map(_pair_of, subterms(t)))).items():
        if pair := _pair_of(core):
            form[pair] = form[pair[::-1]] = times(_TWO, c) if pair[0] == pair[1] else c
    vectors = list(dict.fromkeys(u for u, _ in form))
    for pivot in vectors if len(form) > len(vectors) else ():
        weight = form.get((pivot, pivot))
        if weight and any((pivot, v) in form for v in vectors if v != pivot):
            if not context.prove(Relation(">", weight, number(0))):
                continue
            line = total([times(form[pivot, v], v) for v in vectors if (pivot, v) in form])
            square = Binary("/", _inner(line, line), times(_TWO, weight))
            rest = Relation(">=" if "=" in goal.op else ">", Binary("-", excess, square), number(0))
            less = context.prove(rest, min(context.shared.tiers, 2))
            return less and context.follows(goal, less, use("a square is not negative", U=line))
    return None


def _pair_of(term: Expr) -> tuple[Expr, Expr] | None:
    match term:
        case Call("inner", (u, v)):
            return u, v
        case Binary("^", Call("norm", (u, order))) if is_square(term) and order == _TWO:
            return (u, u) if _are_vectors(u) else None
    return None


THEORY = Theory(
    rewrites=[_expanded, _squared, _scaled],
    facts=[
        *((0, source) for source in (_parallel, _lengths, _squares)),
        *((1, source) for source in (_orders, _goal_products, _triangles)),
        *((2, source) for source in (_fact_products, _other_triangles)),
    ],
    tactics=[_squared_bounds, _completed_squares],
)
