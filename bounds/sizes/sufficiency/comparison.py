"""Proves that a size suffices, by showing that it is at least one that does."""

from collections.abc import Iterator
from dataclasses import dataclass

from bounds.checking.results import Step
from bounds.logic.terms import Call, Expr, Statement, Variable, substitute
from bounds.prover.judgement import Verdict
from bounds.sizes.catalogue import entries
from bounds.sizes.catalogue.bound import Bound
from bounds.sizes.catalogue.parameters import DIMENSION, RULES, SAMPLES, statement
from bounds.sizes.sufficiency.question import Question


@dataclass(frozen=True)
class Route:
    """A size that suffices, the audited or cited claim behind it, and its time.

    `test` is what a size m has to meet, if that is not just to be at least the bound. On a `tight`
    route, a formula that falls short gets a second try, rounded up.
    """

    bound: Bound
    claim: str
    share: float
    test: str | None = None
    tight: bool = False

    @property
    def demand(self) -> str:
        """The comparisons that are asked of m."""
        return self.test or f"m >= {self.bound.formula}"


@dataclass(frozen=True)
class Comparison:
    """The checker's verdict on `size` meeting the route's demand."""

    size: Expr
    route: Route
    step: Step

    @property
    def proved(self) -> bool:
        """Whether `size` suffices."""
        return self.step.verdict is Verdict.PROVED


_CLAIM = "theorem-2/chernoff"
_VC_TEST = f"m >= d, m > {entries.VC_DEMAND}"

# A larger size is easier to compare with, so the least of all comes last.
_ROUTES: dict[Variable, tuple[Route, ...]] = {
    RULES: (
        Route(entries.THEOREM_2, "theorem-2", 0.12),
        Route(entries.CHERNOFF_COROLLARY, _CLAIM, 0.3),
        Route(entries.THEOREM_1, "theorem-1", 0.2),
        Route(entries.CHERNOFF_LINEAR, _CLAIM, 0.3),
        Route(entries.CHERNOFF, _CLAIM, 0.6, tight=True),
        Route(entries.RIVALS_COROLLARY, _CLAIM, 0.2),
        Route(entries.RIVALS_NOISELESS, _CLAIM, 0.2),
        Route(entries.RIVALS_LINEAR, _CLAIM, 0.2),
        Route(entries.RIVALS, _CLAIM, 0.4, tight=True),
    ),
    DIMENSION: (
        Route(entries.VC_SUM, entries.VC_SOURCE, 0.6),
        Route(entries.VC_MAX, entries.VC_SOURCE, 0.35),
        Route(entries.VC_CONSISTENT, entries.VC_SOURCE, 0.4, _VC_TEST, tight=True),
    ),
}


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
    for route in (route for measure in question.measures for route in _ROUTES[measure]):
        comparison = _along(question, size, route)
        if route.tight and comparison.step.verdict is Verdict.REFUTED:
            comparison = _along(question, Call("ceil", (size,)), route)
        if comparison.proved or (route.tight and question.is_overdue):
            break
    return comparison


def _along(question: Question, size: Expr, route: Route) -> Comparison:
    values = {**question.measures, SAMPLES: size}
    claim: Statement = tuple(
        relation.map(lambda side: substitute(side, values))
        for relation in (*statement(route.bound.conditions), *statement(route.demand))
    )
    return Comparison(size, route, question.judge(claim, route.share))
