"""What statements and descriptions tell of the names in them, beside what they state."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bounds.documents.parts import Placed
from bounds.documents.prose.descriptions import Description
from bounds.documents.prose.knowledge import Knowledge, Letter
from bounds.documents.prose.shapes import head_name, is_name, is_range
from bounds.logic.binders import range_of
from bounds.logic.formulas import as_universal, is_whole
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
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
    number,
    substitute,
)

_SYMMETRIC = re.compile(r"SS?(?:_bb|_bf)?(?:_plus)?")
_NUMBERS = re.compile(r"(?P<set>[RNZQ])(?:_bb|_bf)?(?:_\w+)?")


def key(node: Expr) -> str:
    """What a note is filed under. A sequence or function may share its letter with a number."""
    return f"{head_name(node)}{'()' * isinstance(node, Apply)}"


def note_description(known: Knowledge, names: Iterable[Expr], said: Description) -> Knowledge:
    """Take in what words say of some names."""

    def change(old: Letter) -> Letter:
        return replace(
            old,
            sort=said.sort or (Sort.REAL if said.facts else old.sort),
            noun=said.noun or old.noun,
            is_free=old.is_free or said.is_free,
            is_random=old.is_random or said.is_random,
            is_fixed=said.is_fixed or (old.is_fixed and not said.is_random),
            has_range=old.has_range or said.is_free or any(f is not is_whole for f in said.facts),
            is_limited=old.is_limited or said.limits,
        )

    return known.noting(map(key, names), change)


def note_statement(known: Knowledge, formula: Expr, place: Placed) -> Knowledge:
    """Take in the ranges and the sorts that a statement gives."""
    body = as_universal(formula).body
    match body:
        case Call("member", (Variable() as name, space)) if _is_symmetric(name, space):
            told = partial(replace, sort=Sort.MATRIX, noun="symmetric matrix", is_limited=True)
            return known.noting([key(name)], told)
        case Call("member", (name, kind)) if is_name(name):
            sort = _sort_of_members(kind)
            is_free = sort is Sort.REAL and _letter_of(kind) not in "NZ"
            is_cube = sort is Sort.VECTOR and isinstance(kind, Binary)
            return known.noting(
                [key(name)],
                lambda old: replace(
                    old,
                    sort=sort or old.sort,
                    dimension=(children(kind)[1], place) if is_cube else old.dimension,
                    has_range=old.has_range or is_free,
                    is_free=old.is_free or is_free,
                    is_limited=old.is_limited or sort is not Sort.REAL,
                ),
            )
        case Call("sim", (name, _)) if is_name(name):
            return known.noting(
                [key(name)], partial(replace, is_random=True, is_fixed=False, is_limited=True)
            )
        case Relation("!=", left, right) if is_name(left) and is_name(right):
            pass  # as is said of matrices too
        case Relation() if is_range([body]):
            for name in filter(is_name, children(body)):
                # Some write A > 0 of a matrix.
                is_kept = known.letter(key(name)).sort is Sort.MATRIX or key(name)[0].isupper()
                sort = known.letter(key(name)).sort if is_kept else Sort.REAL
                known = known.noting([key(name)], partial(replace, has_range=True, sort=sort))
    return known


def in_numbers(formula: Expr) -> list[Expr]:
    """The formula, with membership in a set of numbers or vectors as what it says of a number.

    A member of a subdifferential gives a tangent below its function.
    """
    indices, _guards, body = as_universal(formula)
    if not (isinstance(body, Call) and body.function == "member") or not is_name(body.args[0]):
        return [formula]
    name, kind = body.args
    match kind:
        case Apply(Apply(Variable("partial"), (f,)), (x,)) if not indices:
            y = Variable("v_any", Sort.VECTOR)
            tangent = Binary("+", Apply(f, (x,)), Call("inner", (name, Binary("-", y, x))))
            return [formula, bind("forall", Relation(">=", Apply(f, (y,)), tangent), y)]
    if isinstance(name, Variable) and not indices and (each := _of_values(name, kind)):
        return [*[formula] * (not _sort_of_members(kind)), *each]
    if (letter := _letter_of(kind)) in "NZ" and not indices:
        return [is_whole(name), *[Relation(">=", name, number(0))] * (letter == "N")]
    return [] if _sort_of_members(kind) and letter not in "NZ" else [formula]


def _of_values(name: Variable, kind: Expr) -> list[Expr]:
    """The ranges of the entries of a point in a cube, or of the values of a map to an interval."""
    match kind:
        case Binary("^", Binder(kind="setof") as values, Variable() | Number()):
            index, indexed = Variable("i_any", Sort.INTEGER), True
        case Call("maps", (domain, Binder(kind="setof") as values)):
            sort = _sort_of_members(domain)
            if sort not in (Sort.REAL, Sort.VECTOR):
                return []
            index, indexed = Variable("x_any" if sort is Sort.REAL else "u_any", sort), False
        case _:
            return []
    if values.term != values.index or values.index.integer:
        return []
    term = Apply(name, (index,), indexed)
    return [bind("forall", substitute(f, {values.index: term}), index) for f in range_of(values)]


def _letter_of(kind: Expr) -> str:
    """R, N, Z or Q for those sets of numbers, and else a mark that is none of them."""
    is_set = isinstance(kind, Variable) and "_b" in kind.name and _NUMBERS.fullmatch(kind.name)
    return is_set["set"] if is_set else "?"


def _is_symmetric(name: Variable, space: Expr) -> bool:
    """Whether it is a capital in `S^n`, where a small letter would lie on a sphere."""
    is_named = isinstance(space, Binary) and _SYMMETRIC.fullmatch(head_name(space.left) or "")
    return bool(is_named) and not name.name[:2].islower()


def _sort_of_members(kind: Expr) -> Sort | None:
    match kind:
        case Variable("C_bb") | Binary("^", Variable("C_bb"), Variable() | Number()):
            return Sort.ELEMENT
        case Variable() if _letter_of(kind) != "?":
            return Sort.REAL
        case Binary("^", _, Binary("*")) | Binary("^", Variable("S_bb" | "SS" | "S_bf")):
            return Sort.MATRIX
        case Binary("^") | Variable("V_bb" | "VV"):
            return Sort.VECTOR
    return None
