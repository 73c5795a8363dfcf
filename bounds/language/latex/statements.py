"""Reads runs of comparisons and conditions from their tokens."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from bounds.language.grammar import COMPARISONS
from bounds.language.latex.formulas import Context, LatexParser
from bounds.language.latex.rows import Tokens, has_relation, top_level
from bounds.language.latex.shapes import sides
from bounds.language.source import ReadError, Token
from bounds.logic.terms import Comparison, Expr, Relation, Statement, Variable


def read_side(tokens: Tokens, context: Context, beside: Token) -> Expr | ReadError:
    """One side of a comparison, or why it cannot be read."""
    try:
        return LatexParser(tokens, context, beside.end).whole()
    except ReadError as error:
        return error


def relation(sign: Token, left: Expr | ReadError, right: Expr | ReadError) -> Relation | ReadError:
    """The comparison of two sides, or why there is none."""
    if isinstance(left, ReadError):
        return left
    if isinstance(right, ReadError):
        return right
    if sign.text not in COMPARISONS:
        return ReadError(f"{sign} is not a comparison that can be checked", sign.start)
    return Relation(cast(Comparison, sign.text), left, right)


def read_conditions(parts: Sequence[Tokens], context: Context) -> Statement:
    """Comparisons and ranges that had commas between them: `x, y > 0`, `p \\in (0, 1]`.

    Names that are only listed, as after a bare `\\forall`, are not restricted.
    """
    found: list[Relation] = []
    listed: list[Tokens] = []
    items = [item for part in parts for item in at_commas(part)]
    for part in items:
        if not has_relation(part):
            listed.append(part)
            continue
        (first, *rest), signs = sides(part)
        if listed and len(signs) > 1:
            raise ReadError("a list of names before a chain is ambiguous", part[0].start)
        for subject in (*listed, first):
            found += _comparisons([subject, *rest], signs, context)
        listed = []
    for name in listed:
        if found or not isinstance(LatexParser(name, context).whole(), Variable):
            raise ReadError("expected a comparison", name[0].start)
    _refuse_shared_bounds(items)
    return tuple(found)


def _refuse_shared_bounds(items: Sequence[Tokens]) -> None:
    """`0 < x, y < 1` may bound both names on both sides, or each on one."""
    for (before, first), (_, second) in pairwise(map(sides, items)):
        signs = [sign.text[0] for sign in (*first, *second)]
        if signs == ["<", "<"] and first and second and all(t.kind != "name" for t in before[0]):
            raise ReadError("'a < x, y < b' is ambiguous: bound each name", second[0].start)


def at_commas(tokens: Tokens) -> list[Tokens]:
    """The items of a list."""
    places = [i for i, token in top_level(tokens) if token.is_sign(",")]
    bounds = zip([-1, *places], [*places, len(tokens)], strict=True)
    return [tokens[start + 1 : end] for start, end in bounds if end > start + 1]


def _comparisons(parts: list[Tokens], signs: list[Token], context: Context) -> list[Relation]:
    values = [LatexParser(parts[0], context, signs[0].start).whole()]
    if [sign.text for sign in signs] == ["in"]:
        return _membership(values[0], parts[1], context, signs[0])
    found = []
    for sign, part in zip(signs, parts[1:], strict=True):
        if [token.text for token in part] == ["oo"] and sign.text == "<":
            continue
        values.append(LatexParser(part, context, sign.end).whole())
        result = relation(sign, *values[-2:])
        if isinstance(result, ReadError):
            raise result
        found.append(result)
    return found


def _membership(subject: Expr, tokens: Tokens, context: Context, sign: Token) -> list[Relation]:
    if "".join(token.text for token in tokens) in (r"\mathbb{R}", r"\mathbbR"):
        return []
    ends = at_commas(tokens[1:-1])
    if len(ends) != 2 or not tokens[0].is_sign("(", "[") or not tokens[-1].is_sign(")", "]"):
        raise ReadError(r"\in is read only with an interval", sign.start)
    low, high = (
        None if [t.text for t in end] in infinite else LatexParser(end, context).whole()
        for end, infinite in zip(ends, ([["-", "oo"]], [["oo"], ["+", "oo"]]), strict=True)
    )
    found = [Relation("<" if tokens[0].text == "(" else "<=", low, subject)] if low else []
    if high:
        found.append(Relation("<" if tokens[-1].text == ")" else "<=", subject, high))
    return found
