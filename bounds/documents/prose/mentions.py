"""Reads inline mathematics, and the words that describe it, into statements and notes on names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from bounds.documents.parts import Inline
from bounds.documents.prose.descriptions import Description, describe
from bounds.documents.prose.moods import Frame
from bounds.documents.prose.qualifiers import CHANGED, IS_CHANGED
from bounds.documents.prose.shapes import defined, head_name, is_name, is_range, names_in, subjects
from bounds.language.latex.formulas import Context
from bounds.language.latex.rows import has_relation
from bounds.language.latex.statements import read_conditions, read_names, read_side
from bounds.language.source import ReadError, Token
from bounds.logic.formulas import as_universal, conjuncts, quantified
from bounds.logic.terms import (
    Apply,
    Constant,
    Expr,
    Formulas,
    Variable,
    children,
    free_variables,
    substitute,
)

_LISTED = re.compile(r" ?(?:,|,? and(?: (?:its|their|the) [\w-]+)?) ?$")
_OBJECT = re.compile(
    r"\b(?:of|in|at|on|than|to|from|most|least|between|over|(?<!denote )by|times|plus|minus"
    r"|n?or|neither|either|no|some|not all|not every) $"
)
_NOT_EACH = re.compile(r"\b(?:(?:not all|one|some|none) of|neither|n?or|no|not all) $")
_APPOSITION = re.compile(r", (?:an?|which is) ")


@dataclass
class Mention:
    """One inline formula: a statement, some names, or some other term.

    `described` are the facts that the words around it give. `unread` holds the letters of a
    statement that could not be read.
    """

    inline: Inline
    frame: Frame
    stated: Formulas = ()
    named: list[Expr] = field(default_factory=list)
    value: Expr | None = None
    unread: frozenset[str] = frozenset()
    description: Description = field(default_factory=Description)
    described: Formulas = ()
    is_changed: bool = False  # its names get other values, as by "we double n"

    @cached_property
    def targets(self) -> list[Expr]:
        """The names that a description beside it is about."""
        if len(self.stated) == 1 and (head := defined(self.stated[0])):
            return [head]
        if not is_range(self.stated):
            return self.named
        bodies = [as_universal(formula).body for formula in self.stated]
        own = [side for body in bodies for side in children(body)[:1] if isinstance(side, Apply)]
        is_chain = all(
            is_name(side) or not free_variables(side) for b in bodies for side in children(b)
        )
        is_plural = is_chain and self.frame.before.rstrip().endswith("s") and len(bodies) > 1
        sides = (side for body in bodies for side in children(body) if is_name(side))
        chained = [side for side in sides if not (head_name(side) or "").endswith("_bb")]
        return list(dict.fromkeys(chained if is_plural else (*subjects(bodies), *own)))

    @property
    def names(self) -> frozenset[str]:
        """Every name in it."""
        return self.unread | names_in(*self.stated, *self.named, *filter(None, [self.value]))


class Mentions:
    """Reads inline formulas. A text repeats most of them, and each is parsed once."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._read: dict[tuple[tuple[str, str, bool], ...], Mention] = {}

    def of(self, inline: Inline, frame: Frame) -> Mention:
        """What can be read of the formula."""
        tokens = inline.tokens
        spelling = tuple(
            (token.kind, token.text, token.start == before.end)
            for before, token in zip((*tokens[:1], *tokens), tokens, strict=False)
        )
        if spelling not in self._read:
            self._read[spelling] = _mention(inline, frame, self._context)
        return replace(self._read[spelling], inline=inline, frame=frame)


def _mention(inline: Inline, frame: Frame, context: Context) -> Mention:
    found = Mention(inline, frame)
    tokens = list(inline.tokens)
    while tokens and tokens[-1].is_sign(",", ".", ";"):
        tokens.pop()
    if has_relation(tokens):
        try:
            found.stated = tuple(conjuncts(*read_conditions([tokens], context)))
        except ReadError:
            found.unread = frozenset(token.text for token in tokens if token.kind == "name")
    elif tokens:
        value = read_side(tokens, context, tokens[0])
        found.value = None if isinstance(value, ReadError) else value
        with suppress(ReadError):
            found.named = [
                n for n in read_names(tokens, context) if head_name(n) or isinstance(n, Constant)
            ]
    return found


def add_descriptions(
    mentions: Sequence[Mention | None], frames: Sequence[Frame], context: Context
) -> None:
    """Read the words around each run of names, such as `x, y and z are positive`."""
    for start, end in _runs(mentions):
        run = [each for each in mentions[start:end] if each]
        rest = "§".join(frame.after for frame in frames[end - 1 : end + 4])
        before, following = frames[start].before, mentions[end : end + 4]
        values = [each.value if each else None for each in following]
        is_subject = not _OBJECT.search(before) or _APPOSITION.match(rest)
        description = describe(before, rest if is_subject else "", values)
        description.is_free |= bool(_NOT_EACH.search(before))
        is_changed = bool(CHANGED.search(before) or IS_CHANGED.match(rest))
        for each in run:
            each.description, each.is_changed = description, is_changed and bool(each.named)
            facts = [(name, fact(name)) for name in each.targets for fact in description.facts]
            for position in description.intervals:
                if position < len(following) and (interval := following[position]):
                    facts += [(n, f) for n in each.targets for f in _within(n, interval, context)]
            each.described = tuple(_for_each_index(name, fact, each) for name, fact in facts)


def _runs(mentions: Sequence[Mention | None]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(mentions):
        end, first = start + 1, mentions[start]
        if first and first.targets:
            while first.named and end < len(mentions) and (more := mentions[end]):
                if not (more.named and _LISTED.fullmatch(more.frame.before)):
                    break
                end += 1
            yield start, end
        start = end


def _within(name: Expr, interval: Mention, context: Context) -> Formulas:
    """That the name lies in a set, which is read as if the author had written the sign."""
    first = interval.inline.tokens[0]
    head = [Token("name", "z", first.start, first.end), Token("sign", "in", first.start, first.end)]
    with suppress(ReadError):
        formulas = read_conditions([[*head, *interval.inline.tokens]], context)
        if "z" not in interval.names:
            return tuple(_replaced(formula, name) for formula in formulas)
    return ()


def _replaced(formula: Expr, name: Expr) -> Expr:
    return substitute(formula, {v: name for v in free_variables(formula) if v.name == "z"})


def _for_each_index(name: Expr, fact: Expr, where: Mention) -> Expr:
    """What is said of `x_1, ..., x_n` is said of each."""
    is_listed = any(token.is_sign(",") for token in where.inline.tokens)
    if not (is_listed and isinstance(name, Apply) and name.indexed):
        return fact
    written = {token.text for token in where.inline.tokens}
    fresh = [i for i in name.args if isinstance(i, Variable) and i.name not in written]
    anywhere = {i: Variable(i.name) for i in fresh}  # the text need not call an index an integer
    return quantified("forall", list(anywhere.values()), (), substitute(fact, anywhere))
