"""Proves that a size suffices, by showing that it is at least one that does."""

from collections.abc import Iterator
from dataclasses import dataclass

from bounds.checking.results import Step
from bounds.logic.terms import Call, Expr, Relation
from bounds.prover.judgement import Verdict
from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.parameters import statement
from bounds.sizes.sufficiency.question import Question
from bounds.sizes.theorems.facts import TITLES
from bounds.sizes.theorems.statements import THEOREMS


@dataclass(frozen=True)
class Route:
    """A proved size, the audited claim and the theorem behind it, and its share of the time."""

    bound: Bound
    claim: str
    theorem: str
    share: float

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The claim, and the probability facts that its proof trusts."""
        events = THEOREMS[self.theorem].events.values()
        return (self.claim, *(TITLES[event.name] for event in events))


@dataclass(frozen=True)
class Comparison:
    """The checker's verdict on `size` being at least the route's bound."""

    size: Expr
    route: Route
    step: Step

    @property
    def proved(self) -> bool:
        """Whether `size` suffices."""
        return self.step.verdict is Verdict.PROVED


# A larger size is easier to compare with, so the least of all comes last.
_ROUTES = (
    Route(entries.THEOREM_2, "theorem-2", "theorem-2", 0.12),
    Route(entries.CHERNOFF_COROLLARY, "theorem-2/chernoff", "chernoff", 0.35),
    Route(entries.THEOREM_1, "theorem-1", "theorem-1", 0.2),
    Route(entries.CHERNOFF_LINEAR, "theorem-2/chernoff", "chernoff", 0.3),
    Route(entries.CHERNOFF, "theorem-2/chernoff", "chernoff", 0.4),
)


def compare(question: Question) -> list[Comparison]:
    """A comparison for each size that the formula is the minimum of, up to the first unproved."""
    found = []
    for size in _minimum_of(question.size):
        found.append(_best(question, size))
        if not found[-1].proved:
            break
    return found


def _minimum_of(size: Expr) -> Iterator[Expr]:
    if isinstance(size, Call) and size.function == "min":
        for part in size.args:
            yield from _minimum_of(part)
    else:
        yield size


def _best(question: Question, size: Expr) -> Comparison:
    for route in _ROUTES:
        if (comparison := _along(question, size, route)).proved:
            return comparison
    if comparison.step.verdict is Verdict.REFUTED:  # but rounding up may close the gap
        return _along(question, Call("ceil", (size,)), comparison.route)
    return comparison


def _along(question: Question, size: Expr, route: Route) -> Comparison:
    claim = (*statement(route.bound.conditions), Relation(">=", size, route.bound.tree))
    return Comparison(size, route, question.judge(claim, route.share))
