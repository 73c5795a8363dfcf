"""What has to be proved for a user's step to be `proved`, or its assumptions `contradictory`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from bounds.kernel.syntax import FALSE, put
from bounds.kernel.theorem import Rejected, Sequent, Theorem
from bounds.logic.definedness import Obligation, obligations
from bounds.logic.formulas import joined
from bounds.logic.terms import Call, Expr, Formulas, Relation, Sum, Variable, bind, free_variables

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


@dataclass(frozen=True, slots=True)
class Certified:
    """A step, as the user wrote it, with its proof. With no `parts`, no point meets the facts.

    `lemmas` are what it takes from earlier steps. `point` meets the facts.
    """

    facts: tuple[Relation, ...]
    parts: tuple[Implication, ...]
    lemmas: Formulas
    point: Point
    theorems: tuple[Theorem, ...]

    def __post_init__(self) -> None:
        """Reject it unless each goal is among the theorems, from no other hypotheses."""
        proved = defaultdict(list)
        for theorem in self.theorems:
            proved[theorem.conclusion].append(theorem.hypotheses)
        for allowed, goal in self.goals():
            if not any(hypotheses.issubset(allowed) for hypotheses in proved[goal]):
                raise Rejected("the proof leaves a part of the step out")

    @property
    def holes(self) -> frozenset[str]:
        """The tactics that were taken at their word."""
        return frozenset().union(*(theorem.holes for theorem in self.theorems))

    def goals(self) -> Iterator[Sequent]:
        """Each fact has a value given those before it, a point meets them, and the claim holds."""
        for count, fact in enumerate(self.facts):
            yield from _values((fact,), self.facts[:count], ())
        if not self.parts:
            yield Sequent((*self.facts, *self.lemmas), FALSE)
            return
        for fact in self.facts:
            yield from (Sequent((), goal) for goal in met_at(fact, self.point))
        yield from _values(written(self.parts), self.facts, self.lemmas)
        for part in self.parts:
            for goal in part.conclusion:
                yield Sequent((*self.facts, *self.lemmas, *part.premise), goal)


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


def _values(
    statement: tuple[Relation, ...], facts: tuple[Relation, ...], lemmas: Formulas
) -> Iterator[Sequent]:
    for obligation in obligations(statement, facts):
        # A lemma could mention a name that the obligation has taken for the index of a sum.
        usable = () if obligation.scope else lemmas
        yield Sequent((*facts, *usable, *obligation.scope, *obligation.case), needed(obligation))
