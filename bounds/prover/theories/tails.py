"""Bounds on a probability: the union bound, and the inequalities of Markov and Hoeffding.

Chebyshev's inequality and Chernoff's method are Markov's, for a square and for an exponential.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bounds.elaborate.connectives import apart
from bounds.elaborate.steps import ONE, ZERO, function_of, stated, supply, times, use
from bounds.kernel.syntax import opposite
from bounds.kernel.table.probability import EACH, SOME
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import MIRRORED, exchanged
from bounds.logic.formulas import as_universal
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Comparison,
    Constant,
    Expr,
    Formulas,
    Negation,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.prover.atoms import compares_numbers
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.independence import of_family
from bounds.prover.theories.linear import combination, factors_of
from bounds.prover.theories.matching import at_values
from bounds.prover.theories.outcomes import (
    PLAIN,
    Kind,
    as_function,
    averages_in,
    ends_of,
    is_fixed,
    linear_in,
    ranges_of,
    replaced,
    said_of,
)
from bounds.prover.theories.pointwise import present
from bounds.prover.theories.ranges import is_counted, is_sum, law, range_values, summed

_TWO = number(2)


class _Tail(NamedTuple):
    """On the `event`, a random `size` is at least a constant `level`."""

    event: Expr
    size: Expr
    level: Expr
    kind: Kind

    @property
    def edge(self) -> tuple[Expr, Expr] | None:
        """The one random term in the size, and its value where the event begins."""
        parts = combination(self.size, is_fixed)
        rest = parts.pop(ONE, None)
        if len(parts) != 1:
            return None
        ((core, weight),) = parts.items()
        level = Binary("-", self.level, rest) if rest else self.level
        return core, level if weight == ONE else Binary("/", level, weight)

    def halves(self) -> list["_Tail"]:
        """The two sides of a bound on an absolute value."""
        if not (isinstance(self.size, Call) and self.size.function == "abs"):
            return [self]
        op: Comparison = ">" if self._is_strict else ">="
        inner = self.size.args[0]
        sizes = (inner, Negation(inner))
        return [_Tail(Relation(op, x, self.level), x, self.level, self.kind) for x in sizes]

    @property
    def _is_strict(self) -> bool:
        is_denied = isinstance(self.event, Call)
        relation = opposite(self.event) if is_denied else self.event
        return (getattr(relation, "op", "") in ("<", ">")) != is_denied


def _tails(goal: Expr) -> Iterator[_Tail]:
    """The events whose probability the goal needs to be small."""
    if not compares_numbers(goal):
        return
    for chance in averages_in([goal], "Pr"):
        event = chance.operand
        if not compares_numbers(event) or event.op not in MIRRORED:
            continue
        parts = linear_in(Binary("-", *children(goal)), [chance.term])
        weight = parts.get(chance.term, ONE)
        is_negative = any(getattr(t, "value", 0) < 0 for t in subterms(weight))
        is_small = is_negative == (">" in goal.op)
        holds = event if is_small else event.negated()
        op, left, right = holds.op, holds.left, holds.right
        if is_fixed(left):
            op, left, right = MIRRORED[op], right, left
        elif not is_fixed(right):
            left, right = Binary("-", left, right), ZERO
        if "<" in op:
            left, right = Negation(left), Negation(right)
        yield _Tail(event if is_small else Call("not", (event,)), left, right, chance.kind)


def _markov(problem: Problem, context: Context) -> Iterator[Theorem]:
    """For each function of the size whose expectation is at hand."""
    found = present(problem, "E")
    terms = {each.term for each in found}
    for tail in _tails(problem.goal):
        operands = [each.operand for each in found if each.kind == tail.kind]
        for name, x, level in dict.fromkeys(_functions(tail, operands, context)):
            bound = tail.kind.law(f"{name}'s inequality", X=x, a=level, A=tail.event)
            if {each.term for each in averages_in([context.form(stated(bound).right)])} <= terms:
                yield bound


def _functions(
    tail: _Tail, operands: list[Expr], context: Context
) -> Iterator[tuple[str, Expr, Expr]]:
    """Whose inequality to try, on which random term, and the least size of that on the event."""
    size, level, half = tail.size, tail.level, tail.halves()[0]
    yield "Markov", size, level
    yield "Chebyshev", half.size, level
    if half.size == size and tail.kind == PLAIN:
        yield "Chebyshev", Binary("-", size, PLAIN.of(size)), Binary("-", level, PLAIN.of(size))
    for core, value in filter(None, (tail.edge, half.edge)):
        for x in operands:
            if x not in (core, Binary("^", core, _TWO)) and as_function(x, core):
                yield "Markov", x, replaced(x, core, value)
        for _, bound in ranges_of(core, context):
            if is_fixed(lowest := replaced(size, core, bound)) and bound != ZERO:
                yield "Markov", Binary("-", size, lowest), Binary("-", level, lowest)


def _exponent(term: Expr) -> Expr | None:
    match term:
        case Call("exp", (x,)) | Binary("^", Constant("e"), x):
            return x
    return None


def _chernoff(problem: Problem, context: Context) -> Iterator[Theorem]:
    """A hypothesis on exponential moments, at an end of its range or where it gives the most."""
    for fact in context.averaged.facts:
        match as_universal(fact.conclusion):
            case (rate,), guards, Relation("<=" | "<" | "=", Call("E", (moment,)), bound):
                ends = [x for g in guards for x in children(g) if rate not in free_variables(x)]
            case _:
                continue
        for tail in _tails(problem.goal) if _exponent(moment) and not rate.integer else ():
            for half in tail.halves():
                if not ((edge := half.edge) and as_function(moment, edge[0])):
                    continue
                least = replaced(moment, *edge)
                namesakes = [x for x in free_variables(problem.goal) if x == rate]
                for value in (
                    *_best(rate, bound, least),
                    *namesakes,
                    *(x for x in ends if x != ZERO),
                ):
                    x, a = (substitute(t, {rate: value}) for t in (moment, least))
                    if instance := context.met(at_values(fact, {rate: value})):
                        yield from (instance, use("Markov's inequality", X=x, a=a, A=half.event))
            yield from _both_sides(tail)


def _best(rate: Variable, bound: Expr, least: Expr) -> list[Expr]:
    """Where the logarithm of the quotient is least, if that is a parabola."""
    top, bottom = _exponent(bound), _exponent(least)
    if not (top and bottom):
        return []
    parts = combination(Binary("-", top, bottom), lambda t: rate not in free_variables(t))
    slope, bend = parts.get(rate), parts.get(Binary("^", rate, _TWO))
    return [Binary("/", Negation(slope), Binary("*", _TWO, bend))] if slope and bend else []


def _both_sides(tail: _Tail) -> Iterator[Theorem]:
    if len(halves := tail.halves()) == 2:
        yield tail.kind.law("the union bound", A=tail.event, B=halves[0].event, C=halves[1].event)


def _hoeffding(problem: Problem, context: Context) -> Iterator[Theorem]:
    for tail in (tail for tail in _tails(problem.goal) if tail.kind == PLAIN):
        found = [_for_a_sum(half, context) for half in tail.halves()]
        if all(found):
            yield from (*filter(None, found), *_both_sides(tail))


def _for_a_sum(tail: _Tail, context: Context) -> Theorem | None:
    parts = combination(Binary("-", tail.size, tail.level), is_fixed)
    level = Negation(parts.pop(ONE, ZERO))
    if len(parts) != 1 or not (isinstance(core := next(iter(parts)), Sum) and is_sum(core)):
        return None
    over, inside = context.opened(apart(core, tail.event))
    factors = factors_of(over.term)
    weight = times(parts[core], *filter(is_fixed, factors))
    z = times(*(factor for factor in factors if not is_fixed(factor)))
    if not ((ends := ends_of(z, inside)) and (independent := of_family(z, over, context))):
        return None
    mean = Binary("*", weight, PLAIN.of(z))
    for fact in (f for x in (PLAIN.of(z), *_as_chance(z)) for f in said_of(x, inside, _left_side)):
        most = Binary("*", weight, children(fact.conclusion)[1])
        if bounded := context.met(law("a sum keeps <=", over, f=mean, g=most)):
            context, mean = context.knowing(context.restated(bounded)), most
            break
    width = Binary("*", Binary("^", weight, _TWO), Binary("^", Binary("-", *ends[::-1]), _TWO))
    values = {"Z": z, "h": weight, "f": ends[0], "g": ends[1]}
    inequality = use(
        "Hoeffding's inequality",
        **{letter: function_of(over.index, term) for letter, term in values.items()},
        m=over.lower,
        n=over.upper,
        A=tail.event,
        c=summed(width, over),
        t=Binary("-", level, summed(mean, over)),
    )
    return context.met(supply(inequality, independent))


def _walks(problem: Problem, context: Context) -> Iterator[Theorem]:
    """A sum of steps that go up or down by 1, with probabilities that the facts bound."""
    for tail in (tail for tail in _tails(problem.goal) if tail.kind == PLAIN):
        if not (isinstance(tail.size, Sum) and is_sum(tail.size)):
            continue
        over, inside = context.opened(apart(tail.size, tail.event))
        chances = (Call("Pr", (Relation("=", over.term, x),)) for x in (ONE, Negation(ONE)))
        up, down = (next(said_of(x, inside, _left_side), None) for x in chances)
        if up and down and (independent := of_family(over.term, over, context)):
            values = {"a": stated(up).right, "b": stated(down).right, "A": tail.event}
            values |= {"Z": function_of(over.index, over.term), "m": over.lower, "n": over.upper}
            yield supply(use("Chernoff's inequality for a walk", **values), independent)


def _as_chance(term: Expr) -> Formulas:
    return (Call("Pr", children(term)),) * (getattr(term, "function", "") == "indicator")


def _left_side(body: Expr) -> Formulas:
    return children(body)[:1] * compares_numbers(body)


def _by_concentration(goal: Expr, context: Context) -> Theorem | None:
    """A bound on a sum of independent terms is tried by itself, before the weaker inequalities."""
    problem = Problem(goal, (), ())
    laws = (*_hoeffding(problem, context), *_walks(problem, context))
    return context.follows(goal, *map(context.met, laws))


def _unions(problem: Problem, context: Context) -> Iterator[Theorem]:
    """The union bound for an event that is about a whole family, or its exact probability."""
    for _, event, kind in present(problem, "Pr"):
        match event:
            case Call("or" | "and", (first, second)):
                yield kind.law("inclusion and exclusion", A=first, B=second)
                if kind == PLAIN and event.function == "and":
                    yield use("events that both happen", A=first, B=second)
                continue
            case Binder(term, index, _, _, name):
                over, one, shape = event, term, f"{name}(Q(k), k, m, n)"
                values = {"Q": function_of(index, term)}
            case Relation(op, Binder(term, index, _, _, name) as over, level):
                one, shape = Relation(op, term, level), f"{name}(Z(k), k, m, n) {op} a"
                values = {"Z": function_of(index, term), "a": level}
            case _:
                continue
        if shape not in SOME | EACH or not is_counted(over):
            continue
        ending, limits = range_values(over)
        values |= limits
        is_plain = kind == PLAIN and not ending
        if is_plain and (independent := of_family(Call("indicator", (one,)), over, context)):
            yield supply(use(f"independence for the event {shape}", **values), independent)
        yield kind.law(f"the union bound for the event {shape}{ending}", **values)


def _by_union(goal: Expr, context: Context) -> Theorem | None:
    """With the union bound in its place, the goal is about a sum or a product, term by term."""
    if not compares_numbers(goal) or goal.op not in MIRRORED:
        return None
    for bound in filter(None, map(context.met, _unions(Problem(goal, (), ()), context))):
        small, large = children(bound.conclusion)
        if not isinstance(large, Binder):
            continue
        chance = averages_in([small])[0].term
        most = large if small == chance else Binary("-", ONE, large)
        weaker = exchanged(goal, {context.form(chance): most})
        if proof := context.prove(weaker, context.shared.tiers):
            return context.follows(goal, bound, proof)
    return None


THEORY = Theory(
    facts=[(1, source) for source in (_unions, _hoeffding, _markov, _chernoff)],
    tactics=[_by_union, _by_concentration],
)
