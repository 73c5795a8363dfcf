"""Which of the facts bear on a formula."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from bounds.logic.terms import Expr, Number, Relation, Variable, free_variables

_F = TypeVar("_F", bound=Expr)

variables_in = lru_cache(maxsize=1 << 14)(free_variables)


def related(facts: Sequence[_F], variables: Iterable[Variable]) -> tuple[_F, ...]:
    """The facts that share a variable with these, directly or through other facts, in order."""
    contents = [variables_in(fact) for fact in facts]
    mentions: defaultdict[Variable, list[int]] = defaultdict(list)
    for i, present in enumerate(contents):
        for variable in present:
            mentions[variable].append(i)
    kept: set[int] = set()
    waiting = list(variables)
    while waiting:
        for i in mentions.pop(waiting.pop(), ()):
            if i not in kept:
                kept.add(i)
                waiting += contents[i]
    return tuple(facts[i] for i in sorted(kept))


def needed(facts: Sequence[Relation], variables: frozenset[Variable]) -> tuple[Relation, ...]:
    """The related facts, less those that only bound some other variable, all from one side.

    That variable can be taken far enough out to meet them, so they say nothing about the rest.
    """
    kept = dict(enumerate(_tightest(related(facts, variables))))
    uses: defaultdict[Variable, dict[int, str]] = defaultdict(dict)
    for i, fact in kept.items():
        for variable in variables_in(fact) - variables:
            uses[variable][i] = _bounded_from(fact, variable)
    waiting = list(uses)
    while waiting:
        own = uses[waiting.pop()]
        if set(own.values()) in ({"above"}, {"below"}):
            for i in list(own):
                for variable in variables_in(kept.pop(i)) - variables:
                    del uses[variable][i]
                    waiting.append(variable)
    return related(list(kept.values()), variables)


def _tightest(facts: Sequence[Relation]) -> Iterable[Relation]:
    """The facts, with `x >= 5` standing in the place of an earlier `x >= 1`."""
    kept: dict[object, Relation] = {}
    for fact in facts:
        if not isinstance(fact.right, Number) or fact.op[0] not in "<>":
            kept[fact] = fact
            continue
        key = (fact.left, fact.op[0])
        kept[key] = max(kept.get(key, fact), fact, key=_strength)
    return kept.values()


def _strength(bound: Relation) -> tuple[Fraction, bool]:
    assert isinstance(bound.right, Number)
    return bound.right.value * (1 if bound.op[0] == ">" else -1), len(bound.op) == 1


def _bounded_from(fact: Relation, x: Variable) -> str:
    for side, other, ops in ((fact.left, fact.right, "<>"), (fact.right, fact.left, "><")):
        if side == x and fact.op[0] in ops and x not in variables_in(other):
            return "above" if fact.op[0] == ops[0] else "below"
    return ""
