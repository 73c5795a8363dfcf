"""The counterexamples to one step, and which other claims survive them."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from bounds.logic.terms import Call, Expr, Relation
from bounds.logic.values import ball
from bounds.numeric.evaluate import NoValue, Unknown
from bounds.numeric.models import Evaluator
from bounds.numeric.models.arrays import paired
from bounds.numeric.models.binders import Debt
from bounds.numeric.models.model import Model
from bounds.refute.models.search import ModelSearch

_TRIES_A_LEVEL = 5


class Counterexample(NamedTuple):
    """A model that meets the hypotheses and fails the claim, if its `debts` are proved."""

    model: Model
    debts: list[Debt]


class Counterexamples:
    """`models` are those so far that met the hypotheses. The search is seeded.

    With `alike`, random terms are independent, and those of one sequence have one law.
    """

    def __init__(
        self,
        hypotheses: Sequence[Expr],
        claim: Expr,
        *,
        defining: Collection[Expr] = (),
        lenient: bool = False,
        alike: bool = False,
    ) -> None:
        self.search = ModelSearch(hypotheses, [claim], defining=defining, lenient=lenient)
        self.models: list[Model] = []
        self._hypotheses, self._alike = hypotheses, alike
        self._random = Random(0)

    def to(self, claim: Expr, work: int, deadline: float) -> Iterator[Counterexample]:
        """The plainest first, until so many terms have been evaluated."""
        denial = [_denial(claim)]
        for model in self._tries(denial, work, deadline):
            model = self.search.simplified(model, denial, deadline)
            with suppress(NoValue, Unknown):
                if evaluator := self.search.met(model, denial):
                    found = Counterexample(model, evaluator.debts())
                    self.models.insert(0, model)
                    yield found

    def gather(self, claim: Expr, count: int, work: int, deadline: float) -> None:
        """Add some larger models, in which few things are equal by chance."""
        for model in self._tries([_denial(claim)], work, deadline, least_level=2):
            self.models.append(model)
            if (count := count - 1) == 0:
                break

    def survives(self, claim: Expr) -> bool:
        """Whether it fails in no model so far, and has a value in half of them."""
        unsure = 0
        for place, model in enumerate(self.models):
            try:
                if not Evaluator(model, work=4000).surely(claim, {}):
                    self.models.insert(0, self.models.pop(place))
                    return False
            except Unknown:
                unsure += not (isinstance(claim, Relation) and self._closeness(claim, model) > 0.9)
            except NoValue:
                unsure += 1
            if 2 * unsure > len(self.models):
                return False
        return True

    def withstands(self, claim: Expr, work: int, deadline: float) -> bool:
        """Whether a short search of its own finds no model in which it fails."""
        model = next(self._tries([_denial(claim)], work, deadline, least_level=1), None)
        self.models[:0] = [model] if model else []
        return model is None

    def fails_modestly(self, claim: Expr, work: int, deadline: float) -> bool:
        """Whether it fails even if the numbers that have no range lie between 0 and 1."""
        self.search.modest = True
        try:
            return next(self._tries([_denial(claim)], work, deadline), None) is not None
        finally:
            self.search.modest = False

    def is_tight(self, claim: Relation) -> bool:
        """Whether its sides come within a factor of two in some model."""
        return any(self._closeness(claim, model) >= 0.5 for model in self.models)

    def tightness(self, claim: Relation) -> float:
        """The mean ratio of its sides."""
        return fmean(self._closeness(claim, model) for model in self.models)

    @staticmethod
    def _closeness(claim: Relation, model: Model) -> float:
        """The least ratio of the sides: 1 if they are equal, and 0 if that is not known."""
        evaluator = Evaluator(model, work=4000)

        def ratios() -> Iterator[float]:
            for pair in paired(evaluator.value(claim.left, {}), evaluator.value(claim.right, {})):
                a, b = (float(ball(evaluator.enclosed(x))) for x in pair)
                yield 1 - abs(a - b) / max(abs(a), abs(b)) if a or b else float(claim.op == "=")

        with suppress(NoValue, Unknown):
            return max(0, min(x for _, own in evaluator.law(lambda: [*ratios()]) for x in own))
        return 0

    def _tries(
        self, extra: Sequence[Expr], work: int, deadline: float, least_level: int = 0
    ) -> Iterator[Model]:
        search, random, tries = self.search, self._random, 0
        end = search.work + work
        while search.work < end and time.monotonic() < deadline:
            if search.unclear in (*self._hypotheses, *extra):
                return
            spent = 1 - (end - search.work) / work  # where tries are dear, each level gets few
            level = least_level + max(tries // _TRIES_A_LEVEL, int(5 * spent))
            model = search.blank(random, level, independent=self._alike or None)
            model = replace(model, identical=self._alike or model.identical)
            tries += 1
            search.work += 20
            if search.mended(model, extra, random):
                yield model


def _denial(claim: Expr) -> Expr:
    return Call("not", (Call("surely", (claim,)),))
