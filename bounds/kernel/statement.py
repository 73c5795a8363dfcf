"""What has to be proved for a user's step to be `proved`, or its assumptions `contradictory`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bounds.kernel.syntax import FALSE, is_number, is_random, put, whole
from bounds.kernel.theorem import Rejected, Sequent, Theorem, require
from bounds.logic.binders import range_of
from bounds.logic.definedness import Obligation, extremal, obligations_around
from bounds.logic.formulas import INTEGERS, LOG_BASE, UNDERSTOOD, conjuncts, is_vague, joined
from bounds.logic.fragments import comparisons, shape_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Formulas,
    Negation,
    Relation,
    Sum,
    Variable,
    bind,
    free_variables,
    map_children,
    number,
)

_DOTS = Call("dots", ())
Point = Mapping[Variable, Expr]


@dataclass(frozen=True, slots=True)
class Implication:
    """What a step claims: `conclusion` holds wherever the assumptions and `premise` do."""

    premise: tuple[Relation, ...]
    conclusion: tuple[Relation, ...]

    def formulas(self) -> Formulas:
        """The same, as formulas that a later step may assume."""
        if not self.premise:
            return self.conclusion
        return tuple(Call("implies", (joined("and", self.premise), c)) for c in self.conclusion)


class Claim(NamedTuple):
    """The same, of any formulas."""

    premise: Formulas
    conclusion: Formulas


@dataclass(frozen=True, slots=True)
class Certified:
    """A step, as the user wrote it, with its proof. With no `parts`, no point meets the facts.

    `lemmas` are what it takes from earlier steps. `point` meets the facts, if all compare numbers.
    A document `presupposes`: to state a fact is also to say that its terms have values.
    """

    facts: Formulas
    parts: tuple[Implication | Claim, ...]
    lemmas: Formulas
    point: Point
    theorems: tuple[Theorem, ...]
    presupposes: bool = False

    def __post_init__(self) -> None:
        """Reject it unless each goal is among the theorems, from no other hypotheses."""
        proved = defaultdict(list)
        for theorem in self.theorems:
            require(isinstance(theorem, Theorem), "expected a theorem")
            proved[theorem.conclusion].append(theorem.hypotheses)
        for allowed, goal in self.goals():
            if not any(hypotheses.issubset(allowed) for hypotheses in proved[goal]):
                raise Rejected("the proof leaves a part of the step out")

    def goals(self) -> Iterator[Sequent]:
        """A point meets the facts, and all that `demands` lists holds."""
        yield from demands(self.facts, self.parts, self.lemmas, self.presupposes)
        if self.parts:
            for fact in comparisons(granted(self.facts, (), presupposes=False)) or ():
                yield from (Sequent((), goal) for goal in met_at(fact, self.point))


def formulas_in(claims: Sequence[Claim]) -> Formulas:
    """Their premises and conclusions, in order."""
    return tuple(formula for claim in claims for side in claim for formula in side)


def demands(
    stated: Formulas, parts: Sequence[Implication | Claim], lemmas: Formulas, presupposes: bool
) -> Iterator[Sequent]:
    """Each comparison among the facts has a value given those before it, and the claim holds."""
    claims = [Claim((*map(read, p.premise),), (*map(read, p.conclusion),)) for p in parts]
    own = tuple(dict.fromkeys(formulas_in(claims)))
    require(not any(map(is_vague, own)), "the claim has a symbol with no one value")
    facts = granted(stated, own, presupposes=presupposes)
    for count, fact in enumerate(() if presupposes else facts):
        yield from _values((fact,) * isinstance(fact, Relation), facts[:count], ())
    if not parts:
        yield Sequent((*facts, *lemmas), FALSE)
    yield from _values(own, facts, lemmas)
    for premise, conclusion in claims:
        yield from (Sequent((*facts, *lemmas, *premise), goal) for goal in conclusion)


def granted(stated: Formulas, claimed: Formulas, *, presupposes: bool) -> Formulas:
    """The hypotheses that a proof may use. One with a vague symbol is not among them."""
    facts = [fact for fact in conjuncts(*map(read, stated)) if not is_vague(fact)]
    base = [Relation(">", LOG_BASE, number(0))] * (LOG_BASE in free_variables(*facts, *claimed))
    compared = (fact for fact in facts if presupposes and isinstance(fact, Relation))
    needs = (need for fact in compared for _, need in obligations_around(fact, ()))
    values = [need.condition for need in needs if need.condition and not (need.scope or need.case)]
    extrema = dict.fromkeys(each for f in (*claimed, *facts) for each in extremal(f))
    return (*base, *(Call("surely", (f,)) if is_random(f) else f for f in extrema), *values, *facts)


@lru_cache(maxsize=1 << 14)
def read(node: Expr) -> Expr:
    """With each bare logarithm to the one base, and with `floor` to say that a number is whole.

    A row times a column is an inner product, and so a number. Dots among the arguments of a
    function are an unknown term in the names beside them.
    """
    match node := map_children(node, read):
        case Binary("*", row, column) if shape_of(column) is Sort.VECTOR:
            return _times(row, column) or node
        case Apply(_, args) if _DOTS in args[1:-1]:
            names = tuple(sorted(free_variables(*args), key=repr))
            middle = Apply(Variable('"..."', Sort.FUNCTION), names, sort=Sort.ELEMENT)
            return replace(node, args=tuple(middle if x == _DOTS else x for x in args))
        case Call("log", args):
            return Binary("/", Call("ln", args), LOG_BASE)
        case Call("member", (term, kind)) if kind == INTEGERS and is_number(term):
            return whole(term)
        case Binder(_, index, kind="sum") if not range_of(node):  # over a set that is understood
            return replace(node, where=(Call("member", (index, UNDERSTOOD)),))
    return node


def _times(row: Expr, column: Expr) -> Expr | None:
    match row:
        case Call("transpose", (u,)) if shape_of(u) is Sort.VECTOR:
            return Call("inner", (u, column))
        case Binary("*", first, matrix) if shape_of(matrix) is Sort.MATRIX:
            return _times(first, Binary("*", matrix, column))
        case Binary("*", c, rest) if is_number(c) and (found := _times(rest, column)):
            return Binary("*", c, found)
        case Binary("*" | "/" as op, rest, c) if is_number(c) and (found := _times(rest, column)):
            return Binary(op, found, c)
        case Negation(rest) if found := _times(rest, column):
            return Negation(found)
        case Binary("+" | "-" as op, a, b) if (x := _times(a, column)) and (y := _times(b, column)):
            return Binary(op, x, y)
    return None


def written(parts: Iterable[Implication]) -> tuple[Relation, ...]:
    """Each comparison in the parts."""
    return tuple(dict.fromkeys(r for part in parts for r in (*part.premise, *part.conclusion)))


def needed(obligation: Obligation) -> Expr:
    """The formula that has to hold for a subterm to have a value."""
    series = obligation.subterm
    if obligation.condition is None and isinstance(series, Sum):
        return bind("summable", series.term, series.index, series.lower)
    return obligation.condition or FALSE


def met_at(fact: Expr, point: Point) -> Formulas:
    """The formulas which say that a fact holds at a point, and that its integers are whole."""
    return _met_at(fact, frozenset((x, point[x]) for x in free_variables(fact) if x in point))


@lru_cache(maxsize=1 << 12)
def _met_at(fact: Expr, values: frozenset[tuple[Variable, Expr]]) -> Formulas:
    needs: set[Expr] = set()
    return (put(fact, dict(values), needs), *needs)


def _values(statement: Formulas, facts: Formulas, lemmas: Formulas) -> Iterator[Sequent]:
    for formula in statement:
        for scope, obligation in obligations_around(formula, (*facts, *statement)):
            # A lemma could mention a name that the obligation has taken for an index.
            usable = () if scope or obligation.scope else lemmas
            allowed = (*facts, *usable, *scope, *obligation.scope, *obligation.case)
            yield Sequent(allowed, needed(obligation))
