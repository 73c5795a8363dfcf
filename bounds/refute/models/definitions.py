"""Equations that a model meets by construction, since they define a name without a circle."""

from collections.abc import Iterator
from fractions import Fraction

from bounds.kernel.syntax import is_random
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Expr,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    number,
    substitute,
)
from bounds.numeric.models.model import SIZE, Definition, Name, arguments, root


def uses(node: Expr, bound: frozenset[Variable] = frozenset()) -> Iterator[Variable | Apply]:
    """Each free letter, with its arguments if it has any."""
    parts = children(node)
    if isinstance(node, Variable | Apply) and Name.of(node):
        parts = arguments(node)
        if root(node) not in bound:
            yield node
    for part in parts:
        if isinstance(node, Binder) and part not in (node.lower, node.upper):
            yield from uses(part, bound | {node.index})
        else:
            yield from uses(part, bound)


def letters(*nodes: Expr) -> set[str]:
    """The names of the free letters."""
    return {variable.name for variable in free_variables(*nodes)}


class Definitions:
    """If `lenient`, a recursion that is stated for every index starts from the index 0."""

    def __init__(self, *, lenient: bool) -> None:
        self.of: dict[Name, tuple[Definition, ...]] = {}
        self._lenient = lenient
        self._general: set[Name] = set()
        self._needs: dict[str, set[str]] = {}

    def take(self, formula: Expr, *, defines: bool = False, pointwise: bool = False) -> bool:
        """Whether the formula now holds in every model that has these definitions.

        With `pointwise` it takes the value of a function at one place. That may clash with another,
        so the formula is still to be checked.
        """
        indices, guards, body = as_universal(formula)
        if not (isinstance(body, Relation) and body.op == "=") or (guards and not indices):
            return False
        for head, term in ((body.left, body.right), (body.right, body.left)):
            name = Name.of(head)
            if name is None or name in self._general or root(head) in (*indices, SIZE):
                continue
            if pointwise != bool(name.brackets and not indices) or name.letter[0] == '"':
                continue
            if _kind(head) != _kind(term) or (is_random(term) and not (is_random(head) or defines)):
                continue
            definition = self._matched(head, term, indices, guards)
            if definition and self._is_founded(name, definition):
                self.of[name] = (*self.of.get(name, ()), definition)
                self._general |= set() if pointwise else {name}
                return not pointwise
        return False

    def _matched(
        self, head: Expr, term: Expr, indices: tuple[Variable, ...], guards: tuple[Expr, ...]
    ) -> Definition | None:
        parameters: list[Variable] = []
        values: dict[Variable, Expr] = {}
        for position, argument in enumerate(arguments(head)):
            index, offset = _shifted(argument)
            if isinstance(index, Variable) and index in indices and index not in values:
                parameters.append(index)
                values[index] = Binary("-", index, Number(offset)) if offset else index
            elif free_variables(argument).isdisjoint(indices):
                parameters.append(Variable(f"#{position}"))
                guards += (Relation("=", parameters[-1], argument),)
            else:
                return None
        if len(values) < len(indices):
            return None
        definition = Definition(
            tuple(parameters),
            substitute(term, values),
            tuple(substitute(guard, values) for guard in guards),
        )
        own = [use for use in uses(term, frozenset(indices)) if root(use) == root(head)]
        if not own:
            return definition
        for position, argument in enumerate(arguments(head)):
            index, offset = _shifted(argument)
            if index not in indices or any(Name.of(use) != Name.of(head) for use in own):
                continue
            earlier = (_shifted(arguments(use)[position]) for use in own)
            if all(other == index and shift <= offset - 1 for other, shift in earlier):
                if any(_bounds_below(guard, index) for guard in guards):
                    return definition
                if self._lenient:
                    start = Relation(">=", index, number(1))
                    return definition._replace(guards=(*definition.guards, start))
        return None

    def _is_founded(self, name: Name, definition: Definition) -> bool:
        own = {parameter.name for parameter in definition.parameters}
        if name.letter in letters(*definition.guards) - own:
            return False
        needs = letters(definition.body, *definition.guards) - own - {name.letter}
        reached, waiting = set(needs), list(needs)
        while waiting:
            more = self._needs.get(waiting.pop(), set()) - reached
            reached |= more
            waiting += more
        if name.letter in reached:
            return False
        self._needs.setdefault(name.letter, set()).update(needs)
        return True


def _kind(term: Expr) -> bool:
    return sort_of(term) is Sort.EVENT


def _shifted(argument: Expr) -> tuple[Expr, Fraction]:
    if isinstance(argument, Binary) and argument.op in "+-" and isinstance(argument.right, Number):
        return argument.left, argument.right.value * (1 if argument.op == "+" else -1)
    return argument, Fraction(0)


def _bounds_below(guard: Expr, index: Expr) -> bool:
    return isinstance(guard, Relation) and any(
        side == index and guard.op[0] == op and index not in free_variables(other)
        for side, other, op in ((guard.left, guard.right, ">"), (guard.right, guard.left, "<"))
    )
