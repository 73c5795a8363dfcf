"""Reads sides, relations, conditions and lists of names from their tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.dots import is_dots, progression, spelled_out
from bounds.language.latex.formulas import Context, LatexParser
from bounds.language.latex.rows import GAPS, STOPS, Tokens, has_relation, top_level
from bounds.language.latex.sets import conjuncts, related
from bounds.language.latex.shapes import at_commas, is_list_of_names, is_range, shares_bounds, sides
from bounds.language.latex.spans import Span
from bounds.language.source import ReadError, Token
from bounds.logic.terms import INFINITY, Apply, Call, Expr, Formulas, Relation, Variable, is_opaque

__all__ = ["at_commas", "read_conditions", "read_names", "read_side", "relation"]


def read_side(tokens: Tokens, context: Context, beside: Token) -> Expr | ReadError:
    """One side of the relation `beside`, or why it cannot be read."""
    is_right = bool(tokens) and beside.start <= tokens[0].start
    is_set = beside.text in tex.BEFORE_SET and (is_right or "set" in beside.text)
    try:
        if not is_right and len(items := at_commas(tokens)) > 1 and is_list_of_names(items):
            found = [LatexParser(item, context).whole() for item in items]
            return spelled_out(found, "family") or Call("tuple", tuple(found))
        return LatexParser(tokens, context, beside.end).whole(is_set=is_set)
    except ReadError as error:
        return error


def relation(sign: Token, left: Expr | ReadError, right: Expr | ReadError) -> Expr | ReadError:
    """The formula that a relation sign makes of two sides, or why there is none."""
    if isinstance(left, ReadError):
        return left
    if isinstance(right, ReadError):
        return right
    if sign.text not in tex.RELATIONS:
        return ReadError(f"{sign} is no relation", sign.start)
    return related(sign.text, left, right)


def read_conditions(parts: Sequence[Tokens], context: Context) -> Formulas:
    """What is stated inline or beside a display: `x, y > 0`, `p \\in (0, 1]`, `i = 1, \\dots, n`.

    Names that are only listed, as after a bare `\\forall`, are not restricted.
    """
    items = [item for part in parts for item in at_commas(_trimmed(part))]
    if not any(map(has_relation, items)):
        for item in items:
            name = LatexParser(item, context).whole()
            if not (isinstance(name, Variable) or is_dots(name) or _is_element(name)):
                raise ReadError("expected a comparison", item[0].start)
        return ()
    shared = _with_shared_bounds(items)
    comma = replace(items[0][0], kind="sign", text=",")
    parser = LatexParser([token for item in shared for token in (comma, *item)][1:], context)
    if shared != items:
        parser.doubt = ReadError("'a < x, y < b' is ambiguous: bound each name", comma.start)
    found = parser.checked(lambda: Call("and", tuple(_stated(parser))))
    formulas = [each for formula in conjuncts(found) for each in conjuncts(formula)]
    for formula in formulas:
        if isinstance(formula, Relation) and any(map(is_opaque, (formula.left, formula.right))):
            raise parser.doubt or ReadError("a side is not read", comma.start)
    return tuple(each for each in formulas if not _says_nothing(each, context))


def read_names(tokens: Tokens, context: Context) -> list[Expr]:
    """The things in a list such as `a, b`. `g_1, \\dots, g_T` is one, with a fresh index."""
    found = [LatexParser(item, context).whole() for item in at_commas(_trimmed(tokens))]
    if run := progression(found):
        found[run.first : run.end] = [run.term]
    return [each for each in found if not is_dots(each)]


def _trimmed(tokens: Tokens) -> list[Token]:
    """The tokens without gaps and a closing stop, and with the commas that dots often lack."""
    kept = [token for token in tokens if not token.is_sign(*GAPS)]
    while kept and kept[-1].is_sign(*STOPS):
        kept.pop()
    places = {
        i for i, token in top_level(kept) if token.is_sign(r"\dots") and 0 < i < len(kept) - 1
    }
    found = []
    for i, token in enumerate(kept):
        is_run = i in places and (
            kept[i - 1].is_sign(",")
            or kept[i + 1].is_sign(",")
            or (i > 1 and kept[i - 2].text == "=" and kept[i - 1].kind == "number")
        )
        comma = replace(token, text=",")
        found += [comma, token, comma] if is_run else [token]
    return found


def _is_element(node: Expr) -> bool:
    return isinstance(node, Apply) and node.indexed


def _stated(parser: LatexParser) -> list[Expr]:
    spans, span = parser.spans, Span(0, len(parser.tokens))
    words = [parser.word(i) for i in spans.outer(span)]
    if words[0] == "forall" and words.count("forall") == 1:
        parts = spans.split(Span(1, span.end), (",", ":"))
        if ":" not in words and all(
            is_range(parser.tokens[a:b]) or not parser.states(Span(a, b)) for a, b in parts
        ):
            return parser.conditions(parts)
    if not {"forall", "exists", "implies", "iff", "or", "and"}.isdisjoint(words):
        return [parser.formula_in(span)]
    names, *rest = spans.split(span, (":",))
    if len(rest) == 1 and len(ends := spans.split(rest[0], (r"\to", r"\mapsto", r"\leadsto"))) == 2:
        heads = [spans.lone_name(part) for part in spans.split(names, (",",))]
        if all(heads) and not any(map(parser.states, ends)):
            maps = Call("maps", (parser.set_in(ends[0]), parser.set_in(ends[1])))
            return [Call("member", (parser.value(h, is_head=True), maps)) for h in heads if h]
    return parser.conditions(spans.split(span, (",", ";")))


def _with_shared_bounds(items: list[Tokens]) -> list[Tokens]:
    """`0 < x, y < 1` as `0 < x < 1, 0 < y < 1`."""
    found = list(items)
    stating = [i for i, item in enumerate(items) if has_relation(item)]
    for first, last in pairwise(stating):
        if shares_bounds(items[first], items[last]):
            (low, name), (other, _) = sides(items[first])[0], sides(items[last])[0]
            below, above = items[first][: len(low) + 1], items[last][len(other) :]
            names = [name, *items[first + 1 : last], other]
            found[first : last + 1] = [[*below, *each, *above] for each in names]
    return found


def _says_nothing(formula: Expr, context: Context) -> bool:
    """That a declared number is real, or finite, goes without saying."""
    match formula:
        case Relation("<", Variable(name), top) if top == INFINITY:
            return context.scope.find(name) is not None
        case Call("member", (Variable(name), Variable("R_bb"))):
            return isinstance(context.scope.find(name), Variable)
    return False
