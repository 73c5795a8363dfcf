"""Where a formula uses each name: in an average, opposite one, or as an event."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard

from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.shapes import AVERAGES, MAY_BE_RANDOM, names_in
from bounds.kernel.syntax import is_given, is_random
from bounds.logic.formulas import as_universal, at_random, is_call
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    subterms,
)

_FILTRATION = re.compile(r"[FH]_cal")
_OF_EVENTS = ("and", "or", "not", "implies", "union", "intersection", "without", "complement")
_OVER_EVENTS = ("bigunion", "bigintersection")
SIZE = re.compile(r"[BCDGKLMT]")


class Use(NamedTuple):
    """A sequence or a function may share its letter with a number."""

    name: str
    is_applied: bool


def is_average(node: Expr) -> TypeGuard[Call]:
    """Whether it is a probability, an expectation or the like."""
    return isinstance(node, Call) and node.function in AVERAGES


def is_event(node: Expr) -> bool:
    """Whether it is a formula, or is made of events."""
    return sort_of(node) is Sort.EVENT or (
        isinstance(node, Call) and node.function in _OF_EVENTS and all(map(is_event, node.args))
    )


def operands_of(average: Call) -> list[Expr]:
    """What is averaged, and each thing that is given."""
    count = 2 if average.function in ("Cov", "independent", "eqdist") else 1
    return [x for arg in average.args[:count] for x in (children(arg) if is_given(arg) else (arg,))]


def drawn_by(average: Call) -> Iterator[Expr]:
    """The names that a subscript binds, as in `E_{x ~ D}`."""
    for part in (t for arg in average.args[1:] for t in subterms(arg)):
        if isinstance(part, Call) and part.function in ("sim", "member", "relates", "gets"):
            yield part.args[0]
    for script in average.args[1:] if average.function == "E" else ():
        for name in children(script) if getattr(script, "function", "") == "tuple" else (script,):
            if not (use := use_of(name)) or use.name in ("t", "k", "theta", "mu", "nu", "p"):
                continue
            yield from (node for other, node in uses_in(average) if other.name == use.name)


def use_of(node: Expr) -> Use | None:
    """The name that the node is a use of, if it is one."""
    head = node
    while isinstance(head, Apply):
        head = head.head
    return Use(head.name, head is not node) if isinstance(head, Variable) else None


def uses_in(
    node: Expr, *, outside: bool = False, bound: frozenset[str] = frozenset()
) -> Iterator[tuple[Use, Expr]]:
    """The free names, or those `outside` each average that is a constant."""
    if isinstance(node, Binder):
        bound |= {node.index.name}
    if use := use_of(node):
        yield from [(use, node)] * (use.name not in bound)
        while isinstance(node, Apply):
            for argument in node.args:
                yield from uses_in(argument, outside=outside, bound=bound)
            node = node.head
    elif not (outside and is_unconditional(node)):
        for child in children(node):
            yield from uses_in(child, outside=outside, bound=bound)


def is_unconditional(node: Expr) -> bool:
    """Whether it is an average over all the chance that there is."""
    return is_average(node) and not is_random(at_random(node, names_in(node)))


def names_used(*nodes: Expr, outside: bool = False) -> set[Use]:
    """Those of `uses_in`, without their places."""
    return {use for node in nodes for use, _ in uses_in(node, outside=outside)}


def opposite_averages(*formulas: Expr) -> set[Use]:
    """The names outside all averages, where one side of a comparison has none but in averages."""
    found: set[Use] = set()
    for formula in formulas:
        indices, _, body = as_universal(formula)
        sides = children(body) if isinstance(body, Relation) else ()
        averages = [t for side in sides for t in subterms(side) if is_average(t)]
        if not averages or not all(map(is_unconditional, averages)):
            continue
        for side in (side for side in sides if any(map(is_average, subterms(side)))):
            loose = names_used(side, outside=True)
            if not any(MAY_BE_RANDOM.match(x.name) and not SIZE.fullmatch(x.name) for x in loose):
                found |= {
                    x for x in names_used(body, outside=True) if x.name not in names_in(*indices)
                }
    return found


def event_sorts(
    averages: Sequence[Call], formulas: Sequence[Expr], known: Knowledge
) -> dict[Use, Sort]:
    """The names of events. What is given is opaque, unless it is surely no event."""
    if not averages:
        return {}
    parts = [part for formula in formulas for part in subterms(formula)]
    numbers = {use_of(x) for p in parts if isinstance(p, Binary) for x in children(p)}
    compared = (children(f) for f in formulas if isinstance(f, Relation))
    numbers |= {use_of(x) for pair in compared if not is_call(pair[1], "set") for x in pair}
    numbers |= {use_of(operands_of(each)[0]) for each in averages if each.function != "Pr"}
    numbers |= {use_of(x) for p in parts if isinstance(p, Apply) and not p.indexed for x in p.args}
    found: dict[Use, Sort] = {}
    for condition in (c for a in averages for x in a.args if is_given(x) for c in children(x)[1:]):
        if (use := use_of(condition)) and sort_of(condition).is_number and use not in numbers:
            noun = known.letter(use.name + "()" * use.is_applied).noun
            if not (_FILTRATION.match(use.name) or re.search("variable|filtration|field", noun)):
                found[use] = Sort.ELEMENT
    events = [operands_of(each)[0] for each in averages if each.function == "Pr"]
    events += [p.args[0] for p in parts if isinstance(p, Call) and p.function == "indicator"]
    events += [
        c for a in averages for c in operands_of(a)[1:] if not use_of(c) and a.function != "Cov"
    ]
    while events:
        node = events.pop()
        if isinstance(node, Call) and node.function in _OF_EVENTS:
            events += node.args
        elif isinstance(node, Binder) and node.kind in _OVER_EVENTS:
            events.append(node.term)
        elif (use := use_of(node)) and (use not in numbers or sort_of(node) is Sort.EVENT):
            found[use] = Sort.EVENT
    return found
