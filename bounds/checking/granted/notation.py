"""What standard notation means where a text does not say. docs/theories.md lists it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise, permutations, product

from bounds.checking.granted import Meaning
from bounds.checking.granted.blocks import blocks
from bounds.checking.granted.densities import densities
from bounds.checking.granted.gradients import gradients
from bounds.checking.granted.matrices import matrices
from bounds.checking.granted.measures import measures
from bounds.elaborate.steps import total
from bounds.kernel.syntax import is_random
from bounds.language.derivation import Premise
from bounds.language.latex.parser.ranges import unstated
from bounds.language.printing import to_text
from bounds.logic.binders import EXTREMA, range_of
from bounds.logic.formulas import as_universal, is_call, joined, quantified
from bounds.logic.fragments import is_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Comparison,
    Expr,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)
from bounds.prover.theories.matching import matched
from bounds.prover.theories.ranges import is_sum, range_key

_BEST: dict[str, Comparison] = {"argmin": "<=", "argmax": ">="}
_DUALS: dict[Expr, Expr] = {number(1): INFINITY, number(2): number(2), INFINITY: number(1)}
_DISTANCE = re.compile(r"(?:d|dist|rho)(?:\[\w+\])?")
_MOST_POINTS = 5


def meanings(
    formulas: Sequence[Expr], binders: Sequence[Binder], premises: Sequence[Premise]
) -> Iterator[Meaning]:
    """Those of a step's terms. Its `binders` run over whole numbers, and stand under no other."""
    free = free_variables(*formulas)
    yield from _means(binders, free, premises)
    yield from _coordinates(formulas, binders)
    yield from _derivatives(formulas, premises)
    yield from _extremes(free, premises)
    yield from _ranges_of_extrema(formulas)
    yield from _inclusions(formulas, premises)
    yield from (*blocks(formulas), *matrices(formulas), *measures(formulas))
    yield from gradients(formulas, premises)
    calls: dict[Expr, list[Apply]] = {}
    for term in dict.fromkeys(term for formula in formulas for term in subterms(formula)):
        if isinstance(term, Apply) and term.args and not term.indexed:
            calls.setdefault(term.head, []).append(term)
    yield from densities(formulas, calls, premises)
    heads = {to_text(head): head for head in calls}
    for head, terms in calls.items():
        outer = [term for term in terms if free_variables(term) <= free]
        yield from _distance(to_text(head), outer)
        yield from _pointwise(head, outer, heads)


def _pointwise(head: Expr, terms: Sequence[Apply], heads: dict[str, Expr]) -> Iterator[Meaning]:
    """`(f + g)(x)` is `f(x) + g(x)`."""
    match head:
        case Binary("+" | "-" as op, Variable() as first, Variable() as second) if terms:
            f, g = (heads.get(x.name, x) for x in (first, second))
            sums = (Binary(op, replace(t, head=f), replace(t, head=g)) for t in terms)
            laws = [Relation("=", *sides) for sides in zip(terms, sums, strict=True)]
            yield f"{to_text(head)} is taken point by point", joined("and", laws)


def _ranges_of_extrema(formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """One with no range is over all values, and a set holds the points that the step tries."""
    free, parts = free_variables(*formulas), [t for f in formulas for t in subterms(f)]
    for each in (b for b in parts if isinstance(b, Binder) and b.kind in EXTREMA):
        match each.where, each.term:
            case where, _ if where == unstated(each.index):
                text = f"the {each.kind} is over every {each.index.name}"
                yield text, bind("forall", each.where[0], each.index)
            case [Call("member", (_, Variable())) as inside], Apply() | Binary() | Binder():
                found = (matched(each.term, part, [each.index], {}) for part in parts)
                others = free - free_variables(each)
                for values in (v for v in found if v and free_variables(*v.values()) <= others):
                    yield to_text(own := substitute(inside, values)), own
            case [Relation("<=", Call("norm", (w, p)), radius)], Call("inner", (u, v)) if (
                (w == u == each.index and EXTREMA[each.kind] == "<=" and p in _DUALS)
                and w not in free_variables(v, radius)
                and free_variables(each) <= free
            ):
                law = Relation("=", each, Binary("*", radius, Call("norm", (v, _DUALS[p]))))
                text = f"norm(., {to_text(_DUALS[p])}) is dual to norm(., {to_text(p)})"
                yield text, Call("surely", (law,)) if is_random(law) else law


def _inclusions(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """A subset is no larger than the whole set, and an index that runs over it stays in that."""
    pairs = [children(f) for p in premises for f in p.statement if is_call(f, "subset")]
    terms = [term for formula in formulas for term in subterms(formula)]
    for part, whole in pairs:
        fewer = Relation("<=", Call("abs", (part,)), Call("abs", (whole,)))
        if all(size in terms for size in children(fewer)):
            yield f"the bars count the members of {to_text(part)} and {to_text(whole)}", fewer
    for each, (part, whole) in product((t for t in terms if isinstance(t, Binder)), pairs):
        inside, outside = (Call("member", (each.index, x)) for x in (part, whole))
        if inside in each.where and free_variables(part, whole) <= free_variables(*formulas):
            law = bind("forall", outside, each.index, where=(inside,))
            yield f"each member of {to_text(part)} is in {to_text(whole)}", law


def _distance(name: str, terms: Sequence[Apply]) -> Iterator[Meaning]:
    points = dict.fromkeys(point for term in terms for point in term.args)
    is_named = _DISTANCE.fullmatch(name) and all(len(term.args) == 2 for term in terms)
    if not (is_named and terms[1:] and len(points) <= _MOST_POINTS):
        return
    between = {frozenset(term.args): term for term in terms}
    laws = [Relation(">=", term, number(0)) for term in between.values()]
    turned = (term for term in terms if term not in between.values())
    laws += [Relation("=", term, between[frozenset(term.args)]) for term in turned]
    for ends, whole in between.items():
        others = [point for point in points if point not in ends]
        for stops in (p for count in (1, 2, 3) for p in permutations(others, count)):
            path = (whole.args[0], *stops, whole.args[1])
            if all(legs := [between.get(frozenset(leg)) for leg in pairwise(path)]):
                laws.append(Relation("<=", whole, total([*filter(None, legs)])))
    yield f"{name} is a distance", joined("and", laws)


def _extremes(free: frozenset[Variable], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """A point that is an argmin or an argmax is in the range, and no other there is better."""
    said = (f for premise in premises for f in premise.statement)
    pairs = (children(f) for f in said if is_call(f, "member") or getattr(f, "op", "") == "=")
    for point, best in pairs:
        if isinstance(best, Binder) and best.kind in _BEST and free_variables(point) <= free:
            at_point, sort = {best.index: point}, sort_of(point)
            other = replace(best.index, sort=sort, random=False)
            where = [f for f in range_of(best) if f not in unstated(best.index)]
            order = Relation(_BEST[best.kind], substitute(best.term, at_point), best.term)
            *guards, order_there = (substitute(f, {best.index: other}) for f in (*where, order))
            laws = [substitute(f, at_point) for f in where]
            laws.append(quantified("forall", (other,), tuple(guards), order_there))
            among = "" if where else f" over every {other.name}"
            yield f"{to_text(point)} attains its {best.kind}{among}", joined("and", laws)


def _coordinates(formulas: Sequence[Expr], binders: Sequence[Binder]) -> Iterator[Meaning]:
    """A sum over the entries of a vector runs over all of them, if the sums have one range."""
    bare = (
        x for f in formulas for t in subterms(f) if not isinstance(t, Apply) for x in children(t)
    )
    vectors = {x.name: x for x in bare if isinstance(x, Variable) and x.sort is Sort.VECTOR}
    sums = [b for b in binders if is_sum(b) and b.lower == number(1) and not b.where]
    if not sums or len(set(map(range_key, binders))) > 1:
        return
    whole, entries = sums[0], dict[Variable, Expr]()
    for each in sums:
        for term in subterms(each.term):
            match term:
                case Apply(Variable(name), (each.index,), True, Sort.REAL) if name in vectors:
                    entries[vectors[name]] = replace(term, args=(whole.index,))
    sides: list[tuple[Expr, Expr]] = [
        (Call("norm", (u, number(1))), Call("abs", (entries[u],))) for u in entries
    ]
    for u, v in combinations_with_replacement(entries, 2):
        sides.append((Call("inner", (u, v)), Binary("*", entries[u], entries[v])))
    if laws := [Relation("=", left, replace(whole, term=term)) for left, term in sides]:
        law, names = joined("and", laws), " and ".join(x.name for x in entries)
        is_random = any(x.random for x in entries)
        text = f"the sums run over all entries of {names}"
        yield text, Call("surely", (law,)) if is_random else law


def _means(
    binders: Sequence[Binder], free: frozenset[Variable], premises: Sequence[Premise]
) -> Iterator[Meaning]:
    """A bar over the letter of a sequence, if nothing defines it and the sums have one range."""
    if len(set(map(range_key, binders))) > 1 or any(children(b.upper) for b in binders):
        return
    sides = {side for p in premises if p.defines for f in p.statement for side in children(f)}
    bars = {x.name: x for x in free if x.name.endswith("_bar") and x not in sides}
    for each in (b for b in binders if isinstance(b, Sum) and b.lower == number(1) and is_sum(b)):
        for term in subterms(each.term):
            match term:
                case Apply(Variable(name), (each.index,), True) if f"{name}_bar" in bars:
                    bar, mean = bars.pop(f"{name}_bar"), replace(each, term=term)
                    text = f"{bar.name} is the mean of the {to_text(term)}"
                    yield text, Relation("=", bar, Binary("/", mean, each.upper))


def _derivatives(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """A prime on a function that a formula defines, unless the primed one is defined too."""
    definitions = [f for p in premises if p.defines for f in p.statement]
    heads = {children(as_universal(f).body)[:1] for f in definitions}
    used = {t.head for f in formulas for t in subterms(f) if isinstance(t, Apply)}
    for definition in definitions:
        match as_universal(definition):
            case (x,), (), Relation("=", Apply(Variable(name) as f, (y,), False), body) if x == y:
                for primes in ("'", "''") if is_scalar(body) and not x.integer else ():
                    body = bind("diff", body, x, upper=x)
                    slope = Apply(replace(f, name=name + primes), (x,))
                    if slope.head in used and (slope,) not in heads:
                        text = f"{name}{primes} is a derivative of {name}"
                        yield text, bind("forall", Relation("=", slope, body), x)
