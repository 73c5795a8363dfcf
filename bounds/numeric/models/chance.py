"""Probabilities and averages. An average runs over just those sources of chance that it meets."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Binary, Binder, Call, Expr, Variable, children
from bounds.numeric.evaluate import Unknown
from bounds.numeric.models.arrays import Quantity, entries, scalar
from bounds.numeric.models.binders import Debt
from bounds.numeric.models.calculus import Calculus
from bounds.numeric.models.model import WEIGHT, Cell, Name, arguments
from bounds.numeric.models.scalars import ZERO
from bounds.numeric.models.terms import Indices, Outcome, Undrawn

_T = TypeVar("_T")


class Evaluator(Calculus):
    """The evaluator of the whole logic. Every outcome has a probability above 0."""

    def law(self, observe: Callable[[], _T]) -> list[tuple[Fraction, _T]]:
        """What is observed at each outcome, with the probability of that outcome."""
        outer, found = self.outcome, []
        waiting: list[tuple[Fraction, Outcome]] = [(Fraction(1), {})]
        try:
            while waiting:
                chance, self.outcome = waiting.pop()
                try:
                    found.append((chance, observe()))
                except Undrawn as need:
                    odds = reversed(list(enumerate(self.chances(need.source))))
                    waiting += [(chance * p, {**self.outcome, need.source: k}) for k, p in odds]
        finally:
            self.outcome = outer
        return found

    def chances(self, source: Hashable) -> list[Fraction]:
        """The probabilities of a source's outcomes. The terms of one sequence have the same."""
        family = source[0] if isinstance(source, tuple) else source
        cells = (Cell(Name(WEIGHT), (family,), outcome=k) for k in range(self.model.outcomes))
        weights = [self.cell(cell) for cell in cells]
        if min(weights) <= 0:
            raise Unknown
        return [weight / sum(weights) for weight in weights]

    def surely(self, formula: Expr, at: Indices) -> bool:
        """Whether it holds at every outcome. If not, `last` is from one at which it fails."""
        results = self.law(lambda: (self.truth(formula, at), self.last))
        for _, (truth, last) in results:
            if not truth:
                self.last = last
                return False
        return True

    def stated(self, node: Expr, at: Indices) -> list[Debt]:
        plain = super().stated
        return [debt for _, debts in self.law(lambda: plain(node, at)) for debt in debts]

    def truth(self, node: Expr, at: Indices) -> bool:
        match node:
            case Call("surely", (formula,)):
                return self.surely(formula, at)
            case Call("independent", (Binder(term, index, kind="family") as family,)):
                if self._has_own_sources(term, index):
                    return True
                if (places := self.run(family, at)) is not None:
                    return self._are_independent([(term, place) for place in places])
            case Call("independent", (first, second)):
                return self._are_independent([(first, at), (second, at)])
            case Call("eqdist", (first, second)):
                return self._law_of(first, at) == self._law_of(second, at)
        return super().truth(node, at)

    def value(self, node: Expr, at: Indices) -> Quantity:
        if not (isinstance(node, Call) and node.function in ("Pr", "E", "Var", "Cov")):
            return super().value(node, at)
        *terms, final = node.args
        conditions: Sequence[Expr] = ()
        if isinstance(final, Call) and final.function == "given":
            final, *conditions = final.args
        if len(terms) != (node.function == "Cov"):
            raise Unknown  # a subscript may say which part of the chance is averaged over
        if node.function == "Pr":
            final = Call("indicator", (final,))
        if node.function in ("Pr", "E"):
            return self._mean(final, conditions, at)
        first = (*terms, final)[0]
        means = [scalar(self._mean(x, conditions, at)) for x in (first, final)]
        mixed = self._mean(Binary("*", first, final), conditions, at)
        return self.operate("-", mixed, self.binary("*", *means))

    def _has_own_sources(self, term: Expr, index: Variable) -> bool:
        """Whether the terms of the family are independent by the way the model is built."""
        is_event = isinstance(term, Call) and term.function == "indicator"
        entry = children(term)[0] if is_event else term
        is_drawn = Name.of(entry) not in self.model.definitions and arguments(entry) == (index,)
        return self.model.independent and is_drawn

    def _law_of(self, term: Expr, at: Indices) -> dict[Hashable, Fraction]:
        law: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
        for chance, x in self.law(lambda: self._seen(term, at)):
            law[x] += chance
        return law

    def _are_independent(self, groups: Sequence[tuple[Expr, Indices]]) -> bool:
        """Whether the joint law of the terms or events is the product of their own laws."""
        joint: defaultdict[tuple[Hashable, ...], Fraction] = defaultdict(Fraction)
        own: list[defaultdict[Hashable, Fraction]] = [defaultdict(Fraction) for _ in groups]
        for chance, seen in self.law(lambda: tuple(self._seen(*group) for group in groups)):
            joint[seen] += chance
            for law, x in zip(own, seen, strict=True):
                law[x] += chance
        return all(
            joint[seen] == prod(law[x] for law, x in zip(own, seen, strict=True))
            for seen in product(*own)
        )

    def _mean(self, term: Expr, conditions: Sequence[Expr], at: Indices) -> Quantity:
        """Given an event it is a number, and given a term it depends on the outcome."""
        wanted = [True if _is_event(c) else self._seen(c, at) for c in conditions]

        def observe() -> Quantity | None:
            is_met = all(self._seen(c, at) == x for c, x in zip(conditions, wanted, strict=True))
            return self.value(term, at) if is_met else None

        kept = [(chance, x) for chance, x in self.law(observe) if x is not None]
        if (mass := sum((chance for chance, _ in kept), ZERO)) == 0:
            return self.lacking(conditions[0], "what is given has the probability 0")
        if len({x for _, x in kept}) == 1:
            return kept[0][1]
        return self.sum(self.operate("*", chance / mass, x) for chance, x in kept)

    def _seen(self, node: Expr, at: Indices) -> Hashable:
        """The value, in a form in which equal values are the same."""
        if _is_event(node):
            return self.truth(node, at)
        x = self.value(node, at)
        if not all(isinstance(entry, Fraction) for entry in entries(x)):
            raise Unknown
        return x


def _is_event(node: Expr) -> bool:
    return sort_of(node) in (Sort.EVENT, Sort.ELEMENT)
