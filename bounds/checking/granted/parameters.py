"""A step that does away with a letter of the rows before it: by a choice, or in a limit.

The rows have to be said for all values of the letter, or else the step's words have to free it.
What else depends on the letter may not have been read, so the result is always a condition.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.checking.choices import is_range
from bounds.checking.granted.rows import CLAIMS
from bounds.kernel.statement import read
from bounds.language.derivation import Premise, Setting, Standing
from bounds.language.printing import to_text
from bounds.logic.changes import MIRRORED, WEAKER
from bounds.logic.formulas import LOG_BASE, as_universal, conjuncts, joined
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Number,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.prover.theories.optima import stationary
from bounds.prover.theories.screening import is_polynomial_step
from bounds.prover.theories.unknowns import unknowns

_MOST_ROWS = 2


class _Row(NamedTuple):
    """The ends of a chain, which is said for all `general` letters that meet the `guards`."""

    premise: Premise
    claim: Relation
    general: frozenset[str]
    guards: tuple[Expr, ...]


def without_a_letter(formulas: Sequence[Expr], setting: Setting) -> list[Premise]:
    """What the latest chains say at the values that are meant for letters which the step lacks."""
    kept = {x.name for x in free_variables(*formulas, LOG_BASE)}
    kept |= {to_text(children(p.statement[0])[0]) for p in setting.premises if _is_set(p)}
    firm = [p for p in setting.premises if p.standing is not Standing.PERHAPS]
    ranges = [f for p in firm if is_range(p) or _is_a_sign(p) for f in p.statement]
    found: list[Premise] = []
    for row in _chains([p for p in firm if not _is_a_sign(p)])[:_MOST_ROWS]:
        own, text = replace(row.premise, standing=Standing.CLAIMED), to_text(row.claim)
        for t in _stepped(row.claim) if setting.frees else ():
            general = bind("forall", row.claim, t, where=row.guards)
            found.append(replace(own, text=f"{text}, for every {t.name}", statement=(general,)))
        for x in sorted(free_variables(row.claim), key=repr):
            if x.name in kept or x.random or not x.sort.is_number:
                continue
            guards = row.guards if x.name in row.general else (*row.guards, *ranges)
            guards = tuple(guard for guard in guards if x in free_variables(guard))
            is_free = setting.frees or x.name in row.general
            ways = [*_at_values(row.claim, x, guards, setting.premises)] if is_free else []
            ways += _in_limits(row.claim, x, guards, formulas, setting, is_free and not ways)
            found += [
                replace(own, text=f"{text}, {how}", statement=(*conjuncts(f),)) for how, f in ways
            ]
    return found


def _is_set(premise: Premise) -> bool:
    return premise.defines and premise.standing is Standing.ASSUMED


def _is_a_sign(premise: Premise) -> bool:
    """Whether it only compares a letter with a number, as in "since eps > 0 is arbitrary"."""
    sides = [type(side) for formula in premise.statement for side in children(formula)]
    return sides in ([Variable, Number], [Number, Variable])


def _stepped(claim: Relation) -> frozenset[Variable]:
    """The t of a row that ties `a[t + 1]` to `a[t]`."""
    places = [x for t in subterms(claim) if isinstance(t, Apply) and t.indexed for x in t.args]
    shifted = free_variables(*(place for place in places if isinstance(place, Binary)))
    return shifted.intersection(places) if len(shifted) == 1 else frozenset()


def _chains(premises: Sequence[Premise]) -> list[_Row]:
    """The claims, the latest first, each joined to those that lead up to it."""
    rows: dict[Relation, _Row] = {}
    for premise in (p for p in premises if p.standing in CLAIMS and p.statement):
        indices, guards, body = as_universal(premise.statement[0])
        if isinstance(body, Relation) and body.op != "!=" and (indices or body not in rows):
            names = frozenset(x.name for x in indices)
            rows[body] = _Row(premise, body, names, tuple(conjuncts(*guards)))
    chains: list[_Row] = []
    for row in rows.values():
        last = chains[-1] if chains else row
        signs = {row.claim.op, last.claim.op} - {"="}
        if chains and row.claim.right == last.claim.left and len({s[0] for s in signs}) < 2:
            claim = Relation(min(signs, key=len, default="="), row.claim.left, last.claim.right)
            chains[-1] = last._replace(claim=claim, guards=(*last.guards, *row.guards))
        else:
            chains.append(row)
    return chains


def _at_values(
    claim: Relation, x: Variable, guards: Sequence[Expr], premises: Sequence[Premise]
) -> Iterator[tuple[str, Expr]]:
    """At a value that the text names, or at the best one, which is granted a plain sign."""
    equations = (f for p in premises for f in p.statement if getattr(f, "op", "") == "=")
    named = (value for name, value in map(children, equations) if name == x)
    values = {value: False for value in named if x not in free_variables(value)}
    for value, is_positive in (values | stationary(read(claim), x)).items():
        needs = {substitute(guard, {x: value}): None for guard in guards}
        signs = [Relation(">", value, number(0)), Relation("<", number(0), value)] * is_positive
        instance = substitute(claim, {x: value})
        if rest := [need for need in needs if need not in signs]:
            instance = Call("implies", (joined("and", rest), instance))
        said = f"at {x.name} = {to_text(value)}{' > 0' * is_positive}"
        yield said, joined("and", (*signs[:1], instance))


def _in_limits(
    claim: Relation,
    x: Variable,
    guards: Sequence[Expr],
    formulas: Sequence[Expr],
    setting: Setting,
    is_free: bool,
) -> Iterator[tuple[str, Expr]]:
    """Where the letter is said to tend, or else at an open end of its range."""
    turned = (g if g.left == x else _turned(g) for g in guards if isinstance(g, Relation))
    ends = [g for g in turned if g.left == x and g.op != "=" and x not in free_variables(g.right)]
    limits = [t for f in formulas for t in subterms(f) if getattr(t, "kind", "") == "lim"]
    told = [children(f)[1] for f in setting.limits if to_text(children(f)[0]) == x.name]
    told += [t.upper for t in limits if isinstance(t, Binder) and t.index.name == x.name]
    for point in dict.fromkeys(told or [g.right for g in ends if is_free and g.op in "<>"]):
        if point == INFINITY and any("<" in g.op for g in ends):
            continue
        side = tuple(replace(g, op=g.op[0]) for g in ends if g.right == point)[:1]  # type: ignore[arg-type]
        left, right = (_limit(each, x, point, side, limits) for each in children(claim))
        if left and right:
            law: Expr = Relation(WEAKER.get(claim.op, claim.op), left, right)
            needs = [replace(g, left=point, op=WEAKER.get(g.op, g.op)) for g in ends]
            if needs and point != INFINITY:
                law = Call("implies", (joined("and", needs), law))
            yield f"in the limit {x.name} -> {to_text(point)}", law


def _turned(relation: Relation) -> Relation:
    return Relation(MIRRORED.get(relation.op, relation.op), relation.right, relation.left)


def _limit(
    term: Expr, x: Variable, point: Expr, side: tuple[Expr, ...], own: Sequence[Expr]
) -> Expr | None:
    """Summand by summand, if each is explicit in x or is one whose limit the step has."""
    if x not in free_variables(term):
        return term
    if point != INFINITY and _is_a_polynomial(term, x):
        return substitute(term, {x: point})
    if x not in free_variables(*unknowns(term)):
        return bind("lim", term, x, upper=point, where=side)
    if isinstance(term, Binary) and term.op in "+-":
        left, right = (_limit(part, x, point, side, own) for part in children(term))
        return left and right and Binary(term.op, left, right)
    same = (t for t in own if isinstance(t, Binder) and t.upper == point)
    return next((t for t in same if to_text(t.term) == to_text(term)), None)


def _is_a_polynomial(term: Expr, x: Variable) -> bool:
    if term == x or x not in free_variables(term):
        return True
    is_scaled = isinstance(term, Binary) and term.op == "/" and x not in free_variables(term.right)
    is_step = is_scaled or (is_polynomial_step(term) and not isinstance(term, Call))
    return is_step and all(_is_a_polynomial(part, x) for part in children(term))
