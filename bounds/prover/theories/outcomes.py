"""Averages as the theories meet them: their parts, their lemmas, and the random terms in them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from bounds.elaborate.connectives import equal, left_of, right_of, then
from bounds.elaborate.steps import ONE, ZERO, function_of, through, use
from bounds.kernel.lemmas import lemma
from bounds.kernel.logic import instance, surely
from bounds.kernel.syntax import AVERAGES, is_given, is_number, is_random
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Comparison,
    Expr,
    Formulas,
    Negation,
    Relation,
    Variable,
    children,
    free_variables,
    map_children,
)
from bounds.prover.theories.context import Context
from bounds.prover.theories.linear import combination
from bounds.prover.theories.matching import at_values, matched


class Kind(NamedTuple):
    """Which average is meant: what is `given`, and what stands in the subscript."""

    given: Formulas = ()
    scripts: Formulas = ()

    def of(self, operand: Expr, function: str = "E") -> Call:
        """This average of a term."""
        inner = Call("given", (operand, *self.given)) if self.given else operand
        return Call(function, (inner, *self.scripts))

    def law(self, name: str, **values: Expr) -> Theorem:
        """A lemma that holds of any average, about this one."""
        if self == PLAIN:
            return use(name, **values)
        parts = (*self.given, *self.scripts)
        marks = [Variable(f"#{i}", sort_of(x), random=True) for i, x in enumerate(parts)]
        count = len(self.given)
        theorem = lemma(name, Call("set", tuple(marks[:count])), *marks[count:])
        letters = {x.name: x for x in free_variables(theorem.conclusion, *theorem.hypotheses)}
        pairs = (
            *((letters[x], value) for x, value in values.items()),
            *zip(marks, parts, strict=True),
        )
        return instance(theorem, *chain(*pairs))

    def same(self, equation: Theorem) -> Theorem:
        """From a = b, which rests on nothing random, that their averages are equal."""
        return equal(self.of(left_of(equation)), self.of(right_of(equation)), surely(equation))

    def by(self, operand: Expr, law: Theorem) -> Theorem:
        """An equation for the average of a term, from one for the same term in another form."""
        written = Average.at(left_of(law))
        assert written is not None
        if written.operand == operand:
            return law
        return then(self.same(through(operand, written.operand)), law)


PLAIN = Kind()


class Average(NamedTuple):
    """An expectation, a probability or a variance, in its parts."""

    term: Call
    operand: Expr
    kind: Kind

    @classmethod
    def at(cls, node: Expr, functions: tuple[str, ...] = ("E", "Pr")) -> "Average | None":
        """The parts of the node, if it is one of these averages."""
        if not (isinstance(node, Call) and node.function in functions):
            return None
        first, *scripts = node.args
        operand, *given = children(first) if is_given(first) else (first,)
        return cls(node, operand, Kind(tuple(given), tuple(scripts)))

    @property
    def integrand(self) -> Expr:
        """What it is the expectation of."""
        is_chance = self.term.function == "Pr"
        return Call("indicator", (self.operand,)) if is_chance else self.operand


def averages_in(nodes: Iterable[Expr], *functions: str) -> list[Average]:
    """The averages of numbers that stand in no other, and under no binder."""
    found = (Average.at(node, functions or ("E", "Pr")) for node in dict.fromkeys(outermost(nodes)))
    return [each for each in found if each and is_number(each.term)]


def outermost(nodes: Iterable[Expr]) -> Iterator[Expr]:
    """The subterms that stand under no average and no binder."""
    for node in nodes:
        yield node
        if not (isinstance(node, Binder) or getattr(node, "function", "") in AVERAGES):
            yield from outermost(children(node))


def linear_in(term: Expr, unknowns: Collection[Expr]) -> dict[Expr, Expr]:
    """The coefficient of each product of these unknowns in a term, and under 1 the rest."""
    return combination(term, lambda part: not any(t in unknowns for t in outermost([part])))


def is_fixed(term: Expr) -> bool:
    """Whether it is the same at every outcome."""
    return not is_random(term)


def chance_in(term: Expr) -> list[Expr]:
    """The random names in a term, each with its indices and arguments. A binder is one, whole."""
    if is_fixed(term):
        return []
    is_named = isinstance(term, Variable) or (isinstance(term, Apply) and is_random(term.head))
    if is_named or getattr(term, "function", "") in AVERAGES:
        return [term]
    found = list(dict.fromkeys(each for child in children(term) for each in chance_in(child)))
    is_bound = isinstance(term, Binder) and term.index in free_variables(*found)
    return [term] if is_bound else found


def replaced(term: Expr, old: Expr, new: Expr) -> Expr:
    """The term with one random part changed."""
    if term == old:
        return new
    return term if is_fixed(term) else map_children(term, lambda part: replaced(part, old, new))


def as_function(term: Expr, of: Expr) -> Expr | None:
    """The function that gives the term, if that is random through this one part alone."""
    letter = Variable("#x", Sort.REAL if is_number(of) else sort_of(of))
    body = replaced(term, of, letter)
    return function_of(letter, body) if is_fixed(body) else None


def said_of(
    node: Expr, context: Context, places: Callable[[Expr], Iterable[Expr]]
) -> Iterator[Theorem]:
    """The instances of the sure facts that have the node in one of some places."""
    for fact in context.averaged.facts:
        indices, _, body = as_universal(fact.conclusion)
        for place in places(body):
            values = matched(place, node, indices, {}) if type(place) is type(node) else None
            if values is not None and len(values) == len(indices):
                with suppress(Rejected):
                    yield at_values(fact, values)


def calls(function: str) -> Callable[[Expr], Formulas]:
    """The places for `said_of`: the first argument of this symbol."""
    return lambda body: (
        body.args[:1] if isinstance(body, Call) and body.function == function else ()
    )


def _bounded_places(body: Expr) -> list[Expr]:
    if isinstance(body, Relation):
        return [x.args[0] if getattr(x, "function", "") == "abs" else x for x in children(body)]  # type: ignore[union-attr]
    return list(calls("member")(body))


def ranges_of(term: Expr, context: Context) -> Iterator[tuple[Comparison, Expr]]:
    """The constants that sure facts compare the term with. Nothing is proved of them."""
    if isinstance(term, Call) and term.function == "indicator":
        yield from ((">=", ZERO), ("<=", ONE))
    for fact in said_of(term, context, _bounded_places):
        match fact.conclusion:
            case Call("member", (_, Call("set", (a, b)))) if is_number(a) and is_number(b):
                yield from (
                    ((">=", a), ("<=", b))
                    if context.prove(Relation("<=", a, b))
                    else ((">=", b), ("<=", a))
                )
            case Relation(op, left, right) if op not in ("=", "!=") and is_number(term):
                if is_fixed(left):
                    op, left, right = MIRRORED[op], right, left
                if is_fixed(right) and is_number(right) and (left == term or "<" in op):
                    yield op, right
                    yield from [(MIRRORED[op], Negation(right))] * (left != term)


def ends_of(term: Expr, context: Context) -> tuple[Expr, Expr] | None:
    """A lower and an upper bound among those."""
    found = list(ranges_of(term, context))
    low, high = (next((x for op, x in found if side in op), None) for side in "><")
    return (low, high) if low and high else None
