"""A run of tokens with its brackets matched, and the names that stand in it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.kinds import is_command, sign_of
from bounds.language.latex.words import is_word
from bounds.language.source import Token

_MARKS = {"*": "star", "+": "plus", "-": "minus", r"\dagger": "dagger", r"\circ": "circ"} | {
    r"\perp": "perp",
    r"\#": "sharp",
    r"\sharp": "sharp",
}
_DIVIDERS = frozenset({",", ";", r"\mid", r"\|", *tex.RELATIONS})
_DEEPEST_ACCENT = 8


class Span(NamedTuple):
    """The tokens from `start` up to, but without, `end`."""

    start: int
    end: int

    @property
    def size(self) -> int:
        """How many tokens it has."""
        return self.end - self.start


@dataclass(slots=True)
class Name:
    """A letter or a word with all that is attached to it. `raised` is a power or an index."""

    start: int
    end: int
    base: str
    accents: list[str] = field(default_factory=list)
    primes: str = ""
    subscripts: list[Span] = field(default_factory=list)
    raised: Span | None = None

    @property
    def stem(self) -> str:
        """The name without its subscript."""
        return "_".join((self.base, *self.accents)) + self.primes

    @property
    def key(self) -> str:
        """What it shares with the other members of its sequence."""
        return self.stem + "_" * bool(self.subscripts)


class Spans:
    """`symbols` are the undefined commands that are known to stand for a name."""

    def __init__(self, tokens: Sequence[Token], symbols: Container[str] = ()) -> None:
        self.tokens = tokens
        self.signs = [*map(sign_of, tokens), "", "", ""]
        self.partner: dict[int, int] = {}
        self.depth = 0
        self._symbols = symbols
        opened: list[int] = []
        for i, sign in enumerate(self.signs):
            if sign in tex.BRACKETS:
                opened.append(i)
                self.depth = max(self.depth, len(opened))
            elif sign in tex.CLOSERS:
                self._close(opened, i)

    def _close(self, opened: list[int], end: int) -> None:
        """A stray bracket has no partner, and does not part the braces round it."""
        sign = self.signs[end]
        while sign == "}" and opened and self.signs[opened[-1]] != "{":
            opened.pop()
        closer = tex.BRACKETS[self.signs[opened[-1]]] if opened else ""
        if closer == sign or {closer, sign} == {")", "]"}:
            start = opened.pop()
            self.partner[start], self.partner[end] = end, start

    def kind(self, i: int) -> str:
        """The kind of the token at i, which may lie outside."""
        return self.tokens[i].kind if 0 <= i < len(self.tokens) else "end"

    def after(self, i: int) -> int:
        """The place after the token at i, or after the bracket that it opens."""
        return max(i, self.partner.get(i, i)) + 1

    def inside(self, i: int) -> Span:
        """What the bracket at i encloses."""
        return Span(i + 1, self.after(i) - 1)

    def is_group(self, i: int, *openers: str) -> bool:
        """Whether one of the brackets opens at i, and is closed."""
        return self.signs[i] in openers and i in self.partner

    def outer(self, span: Span) -> Iterator[int]:
        """The places in the span that no bracket encloses, without scripts of one token."""
        i = span.start
        while i < span.end:
            yield i
            i = self.after(i + 1) if self.signs[i] in ("^", "_") else self.after(i)

    def outer_signs(self, span: Span) -> set[str]:
        """The signs at those places."""
        return {self.signs[i] for i in self.outer(span)}

    def split(self, span: Span, signs: Container[str]) -> list[Span]:
        """The stretches between those of the signs that no bracket encloses."""
        cuts = [i for i in self.outer(span) if self.signs[i] in signs]
        starts = [span.start, *(cut + 1 for cut in cuts)]
        return [Span(*ends) for ends in zip(starts, [*cuts, span.end], strict=True)]

    def bare(self, span: Span) -> Span:
        """The span without braces round all of it."""
        while (
            span.size > 1 and self.is_group(span.start, "{") and self.after(span.start) == span.end
        ):
            span = self.inside(span.start)
        return span

    def texts(self, span: Span) -> list[str]:
        """The text of each token."""
        return [token.text for token in self.tokens[span.start : span.end]]

    def is_only(self, span: Span, *texts: str) -> bool:
        """Whether the span is one token, with one of these texts."""
        return span.size == 1 and self.tokens[span.start].text in texts

    def argument(self, i: int) -> tuple[Span, int]:
        """What TeX takes as an argument at i, and the place after it."""
        if self.signs[i - 1] == "^" and self.is_group(i, *tex.ROUND):
            return self.inside(i), self.after(i)
        if self.signs[i - 1] == "^" and self.is_group(i, "(|", "⌈", "⌊"):
            return Span(i, self.after(i)), self.after(i)
        end = i
        while self.signs[end] in tex.ACCENTS or self.signs[end] == r"\sqrt":
            end += 1
        if self.signs[end] in (r"\frac", r"\binom"):
            end = self.after(end + 1)
        end = min(self.after(end) if self.signs[end] == "{" else end + 1, len(self.tokens))
        return self.bare(Span(min(i, end), end)), end

    def name_at(self, i: int, depth: int = 0) -> Name | None:
        """The name that starts at i."""
        sign = self.signs[i]
        if self.kind(i) == "name":
            name = Name(i, i + 1, self.tokens[i].text)
        elif sign in self._symbols:
            name = Name(i, i + 1, sign[1:] + "_macro" * (len(sign) == 2))
        elif sign in tex.ACCENTS and (inner := self._accented(i, depth)):
            name = inner
        else:
            return None
        is_argument = depth or self.signs[i - 1] in ("^", "_", r"\sqrt")
        while not is_argument and self._attach(name):
            pass
        return name

    def _accented(self, i: int, depth: int) -> Name | None:
        span, end = self.argument(i + 1)
        if self.is_only(span, "1"):
            name: Name | None = Name(i, span.end, "one")
        elif span.size == 1 and is_command(self.signs[span.start]):
            name = Name(i, span.end, self.signs[span.start][1:])
        else:
            name = self.name_at(span.start, depth + 1) if depth < _DEEPEST_ACCENT else None
        while name and name.end < span.end and self._attach(name):
            pass
        if not name or name.end != span.end or (name.raised and self.signs[i] not in tex.FONTS):
            return None
        name.accents.append(tex.ACCENTS[self.signs[i]])
        name.start, name.end = i, end
        return name

    def _attach(self, name: Name) -> bool:
        """Add the next prime or script, if there is one."""
        sign = self.signs[name.end]
        if sign == "'":
            name.primes += "'"
            name.end += 1
            return True
        if sign not in ("^", "_"):
            return False
        span, end = self.argument(name.end + 1)
        signs = self.signs[span.start : min(span.end, span.start + 4)]
        if not span.size or self.kind(span.start) == "fault":
            return False
        if sign == "_":
            name.subscripts.append(span)
        elif span.size < 4 and set(signs) == {"'"}:
            name.primes += "".join(signs)
        elif span.size < 4 and all(mark in _MARKS for mark in signs):
            name.accents += (_MARKS[mark] for mark in signs)
        elif name.raised:
            return False
        elif signs[0] in ("'", "*") and span.size > 1:
            name.primes += "'" * (signs[0] == "'")
            name.accents += ["star"] * (signs[0] == "*")
            name.raised = Span(span.start + 1, span.end)
        else:
            name.raised = span
        name.end = end
        return True

    def names(self, span: Span) -> Iterator[Name]:
        """Each name that starts in the span, those in scripts too."""
        i = span.start
        while i < span.end:
            name = self.name_at(i)
            if name:
                yield name
            i = (
                self.argument(i + 1)[1]
                if name and self.signs[i] in tex.ACCENTS and not name.subscripts
                else i + 1
            )

    def lone_name(self, span: Span) -> Name | None:
        """The name that fills the span, if it has no power."""
        span = self.bare(span)
        name = self.name_at(span.start) if span.size else None
        return name if name and name.end == span.end and not name.raised else None

    def is_list(self, span: Span) -> bool:
        """Whether the span has several items, or states something."""
        return not span.size or not _DIVIDERS.isdisjoint(self.outer_signs(self.bare(span)))

    def holds_arguments(self, i: int) -> bool:
        """Whether the bracket at i would be idle in a product, so that it shows a function."""
        span = self.inside(i)
        if self.is_list(span) or self.lone_name(span) or span.size == 1:
            return True
        signs = self.outer_signs(span)
        is_needed = (
            signs & {*tex.ADDING, "/", r"\frac", r"\over", r"\dots", r"\matrix"}
            or signs & tex.OPERATORS
        )
        return not is_needed and self.signs[span.end + 1] not in ("^", "!")

    def is_label(self, span: Span) -> bool:
        """Whether a script is a word, and so no index or power."""
        if span.size != 1:
            return False
        token = self.tokens[span.start]
        if token.kind == "name":
            return is_word(token.text)
        return token.kind == "text" or token.text in tex.OPERATORS or token.text in _MARKS
