"""The table of the macros in force, and the expansion of a text under it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import ClassVar

from bounds.errors import FormulaError
from bounds.language.latex import conditionals
from bounds.language.latex.definers import DEFINERS
from bounds.language.latex.macros import Macro, Piece, Stream, pieces, spelled, texts
from bounds.language.latex.packages import PACKAGES
from bounds.language.limits import MAX_NESTING

MAX_EXPANSION = 200_000
MAX_TOTAL_EXPANSION = 10_000_000

_SILENT = frozenset(rf"\{name}" for name in ("relax", "long", "protected", "noexpand", "protect"))
# Authors redefine these to change how they look, never what they mean.
_FIXED = re.compile(
    r"\\(\\|left|right|begin|end|label|tag|(eq|c|C|auto)?ref|cite[pt]?|proves|item|par|input|include|caption"
    r"|footnote|chapter|(sub)*(section|paragraph)|qed(here|symbol)?|emph|text(bf|it)?"
    r"|(begin|end)\{(document|equation|align|eqnarray|gather|multline|cases|.?matrix|array)\*?\})"
)


class Runaway(FormulaError):
    """Macros expand past the limits at this offset. That ends the reading of the document."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset


class Macros(Mapping[str, Macro]):
    """The macros in force, by name. Those of common packages are there from the start."""

    def __init__(self, table: Mapping[str, Macro] | None = None) -> None:
        self._packaged = _packages() if table is None or table else {}
        self._table = dict(table or self._packaged)
        self._groups: list[dict[str, Macro]] = []
        self._snapshot: Macros | None = None
        self._is_global = False
        self._expanded = 0
        self._depth = 0

    def __getitem__(self, name: str) -> Macro:
        return self._table[name]

    def __contains__(self, name: object) -> bool:
        return name in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    @property
    def is_spent(self) -> bool:
        """Whether the macros have expanded as far as one project's may."""
        return self._expanded > MAX_TOTAL_EXPANSION

    def snapshot(self) -> "Macros":
        """A copy that later definitions do not reach."""
        if self._snapshot is None:
            self._snapshot = Macros(self._table)
        return self._snapshot

    def define(self, name: str, macro: Macro, *, is_global: bool = False) -> None:
        """Give a name a meaning."""
        if _FIXED.fullmatch(name):
            return
        if self._groups and not is_global and self._is_authors(name):
            self._groups[-1].setdefault(name, self._table[name])
        self._table[name], self._snapshot = macro, None

    def open_group(self) -> None:
        """Start a group, at whose end a macro that it redefined has its old meaning again."""
        self._groups.append({})

    def close_group(self, *, restores: bool = True) -> None:
        """End the innermost group."""
        if self._groups and (saved := self._groups.pop()) and restores:
            self._table.update(saved)
            self._snapshot = None

    def take(self, stream: Stream) -> Piece | None:
        """The next piece of a formula that is no macro, or None at the end."""
        while stream.peek():
            piece = stream.take()
            if piece.text[0] != "\\":
                return piece
            is_environment = piece.text in (r"\begin", r"\end")
            name = self._environment(piece.text, stream) if is_environment else piece.text
            if word := self.expand(name, stream):
                return piece if word == name else Piece(word, piece.start)
        return None

    def expand(self, word: str, stream: Stream) -> str:
        """Carry out a command that was just taken. If it is not one to expand, return it."""
        macro = self._table.get(word)
        if macro and macro.alias:
            word = macro.alias if conditionals.is_defined(word, self._table) else word
        elif macro and self.is_expanded(word):
            self.count(word, stream, 1 + macro.expand(stream))
            return ""
        if word in DEFINERS:
            self._definition(word, stream)
        elif word in self._PRIMITIVES:
            self._PRIMITIVES[word](self, stream)
        elif word in conditionals.CHOICES:
            return "" if conditionals.choose(word, stream, self._table) else word
        elif conditionals.opens_branch(word, stream):
            return "" if conditionals.branch(word, stream, self._table) else word
        elif word not in _SILENT:
            return word
        return ""

    def is_expanded(self, word: str) -> bool:
        """Whether it is a macro that does not rest on the unknown insides of a package."""
        macro = self._table.get(word)
        return macro is not None and all(
            name in self._table or name in self._PRIMITIVES for name in macro.internals
        )

    def count(self, word: str, stream: Stream, length: int) -> None:
        """Count pieces that a command produced against the limits."""
        stream.expanded += length
        self._expanded += length
        if stream.expanded > MAX_EXPANSION:
            cause = f"{word} expands without end, or is too long: the limit is {MAX_EXPANSION:,}"
            raise Runaway(f"{cause} symbols", stream.offset)
        if self.is_spent:
            cause = (
                f"the macros expand too far: the limit is {MAX_TOTAL_EXPANSION:,} symbols in all"
            )
            raise Runaway(cause, stream.offset)

    def _is_authors(self, name: str) -> bool:
        return name in self._table and self._table[name] is not self._packaged.get(name)

    def _environment(self, word: str, stream: Stream) -> str:
        """The macro for the author's environment, whose name is then taken, or else the word."""
        name = stream.argument()
        if self.is_expanded(macro := f"{word}{{{spelled(name)}}}"):
            return macro
        stream.put_back("{", name, "}")
        return word

    def _definition(self, definer: str, stream: Stream) -> None:
        is_global, self._is_global = self._is_global or definer in (r"\gdef", r"\xdef"), False
        stream.accept("*")
        name = spelled(stream.argument())
        for key, macro in DEFINERS[definer](name, stream, self._table).items():
            if definer in (r"\edef", r"\xdef"):
                self.count(name, stream, len(macro.body))
            is_kept = definer[1:].lower().startswith("provide") and self._is_authors(key)
            if not (is_kept and conditionals.is_defined(key, self._table)):
                self.define(key, macro, is_global=is_global)

    def _global(self, _: Stream) -> None:
        self._is_global = True

    def _else(self, stream: Stream) -> None:
        if stream.branches and stream.branches[-1]:
            stream.branches.pop()
            conditionals.skip_branch(stream, self._table)

    def _fi(self, stream: Stream) -> None:
        del stream.branches[-1:]

    def _expand_after(self, stream: Stream) -> None:
        stream.skip_blanks()
        first = stream.take()
        stream.skip_blanks()
        if stream.peek() not in DEFINERS and self._depth < MAX_NESTING:
            self._depth += 1
            try:
                if word := self.expand(stream.take().text, stream):
                    stream.put_back(word)
            finally:
                self._depth -= 1
        stream.put_back([first])

    def _command_name(self, stream: Stream) -> None:
        letters = texts(stream.until(r"\endcsname"))
        name = "".join("".join(self[t].body) if t in self else t for t in letters)
        self.count(r"\csname", stream, len(name))
        stream.put_back("\\" + name.replace(" ", ""))

    def _if_next(self, stream: Stream) -> None:
        wanted, yes, no = spelled(stream.argument()), stream.argument(), stream.argument()
        stream.skip_blanks()
        stream.put_back(yes if stream.peek() == wanted.replace(r"\bgroup", "{") else no)

    def _for_each(self, stream: Stream) -> None:
        """`\\foreach \\x in {A,...,Z} {...}`, with which whole alphabets are defined."""
        variable = spelled(stream.argument())
        if stream.accept("i") and stream.accept("n"):
            listed, body = spelled(stream.argument()), stream.argument()
            listed = re.sub(r"(?<!\w)(\w),(?:\w,)?\.\.\.,(\w)(?!\w)", _letters, listed)
            for item in reversed(listed.split(",")):
                self.count(r"\foreach", stream, 1 + len(body) * len(item))
                value = [Piece(text, stream.offset) for text in texts(pieces(item))]
                stream.put_back(*(value if p.text == variable else [p] for p in body))

    _PRIMITIVES: ClassVar[dict[str, Callable[["Macros", Stream], None]]] = {
        r"\global": _global,
        r"\else": _else,
        r"\fi": _fi,
        r"\expandafter": _expand_after,
        r"\csname": _command_name,
        r"\@ifnextchar": _if_next,
        r"\foreach": _for_each,
    }


def _letters(ends: re.Match[str]) -> str:
    return ",".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))


@cache
def _packages() -> dict[str, Macro]:
    macros, stream = Macros({}), Stream(pieces(PACKAGES))
    while macros.take(stream):
        pass
    return dict(macros)
