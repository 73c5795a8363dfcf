"""Names in LaTeX: `\\hat\\eta_b` is `eta_hat_b` if so declared, or else `eta_hat[b]`."""

import re
from dataclasses import replace

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.parser.base import SpanParser
from bounds.language.latex.spans import Name, Span
from bounds.language.latex.words import is_declared
from bounds.language.names import Definition
from bounds.language.source import ReadError, Token
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Call, Constant, Expr, Variable, number

_IN_SUBSCRIPT = {"+": "_plus_", "-": "_minus_", ",": "_", "*": "star", "oo": "infty", "'": "'"} | {
    **dict.fromkeys("{}", ""),
    **{sign: f"{accent}_" for sign, accent in tex.ACCENTS.items()},
    "_": "_",
    "^": "_",
    "<": "below_",
    "<=": "upto_",
    ":": "_to_",
}
_PREFIXES = {"<": "below", "<=": "upto", ">": "above", ">=": "onward", r"\mid": "restricted"} | {
    sign: f"{word}_power" for sign, word in tex.TIGHT.items()
}
_NUMBER_SETS = ("R_bb", "N_bb", "Z_bb", "Q_bb", "C_bb")
_LONGEST_SUBSCRIPT = 40


class SymbolParser(SpanParser):
    """The part of the LaTeX grammar that reads one name with its decorations."""

    def name_ahead(self) -> Name | None:
        """The name that comes next."""
        return None if self.finished else self.spans.name_at(self.position)

    def symbol(self) -> Token:
        """The next name as one word, in the spelling under which it is declared, if it is."""
        name = self.name_ahead()
        spelling = name and not name.raised and self.spelling(name)
        if not name or not spelling:
            raise self.unexpected("a name")
        self.position = name.end
        return self.token(name, spelling)

    def token(self, name: Name, text: str) -> Token:
        """The name as one token."""
        return replace(self.tokens[name.start], kind="name", text=text)

    def spelling(self, name: Name) -> str | None:
        """The name with its subscript as one word, if it can be written so."""
        if not (name.subscripts or name.accents):
            return name.stem
        words = [self._flat(span) for span in name.subscripts]
        if None in words:
            return None
        subscript, base, accents = "_".join(filter(None, words)), name.base, name.accents
        joints = ("_", "") if subscript.isdigit() else ("_",)
        endings = [joint + subscript for joint in joints] if subscript else [""]
        stems = ["_".join((base, *accents))]
        if accents:
            stems += [j.join(p) for p in ((base, *accents), (*accents, base)) for j in ("_", "")]
        spellings = [stem + ending + name.primes for stem in stems for ending in endings]
        spellings += ["_".join((base + ending, *accents)) + name.primes for ending in endings]
        return next((each for each in spellings if is_declared(each, self.scope)), spellings[0])

    def _flat(self, span: Span) -> str | None:
        if span.size > _LONGEST_SUBSCRIPT:
            return None
        text = ""
        for token in self.tokens[span.start : span.end]:
            if token.kind == "sign" and token.text in _IN_SUBSCRIPT:
                text += _IN_SUBSCRIPT[token.text]
            elif token.kind == "text" or token.text in tex.OPERATORS or token.text.isalnum():
                text += re.sub(r"\W", "", token.text)
            elif span.size == 1 and token.text[1:].isalpha():
                text += token.text[1:]
            else:
                return None
        return (text.strip("_").replace("__", "_") if span.size < 3 else text) or None

    def has_bound(self, span: Span) -> bool:
        """Whether a bound name stands in the span."""
        tokens = self.tokens[span.start : span.end]
        return any(token.kind == "name" and self.scope.is_bound(token.text) for token in tokens)

    def declared(self, name: Name) -> str | None:
        """The spelling under which the whole name is bound, declared or defined."""
        spelling = self.spelling(name)
        if not spelling or not is_declared(spelling, self.scope):
            return None
        is_indexed = any(map(self.has_bound, name.subscripts))
        return spelling if self.scope.is_bound(spelling) or not is_indexed else None

    def letter(self, name: Name, text: str, *, is_head: bool = False) -> Expr:
        """What one word stands for. A head that is not declared is never a constant."""
        meaning = self.scope.find(text)
        if isinstance(meaning, Constant) and (is_head or text in self.context.letters):
            meaning = None
        if meaning is None and (is_head or self.scope.adopted is None):
            return self.stranger(text)
        self.context.used.add(text)
        return self.scope.resolve(self.token(name, text))

    def value(self, name: Name, *, is_head: bool = False, above: Span | None = None) -> Expr:
        """The name with its subscripts, and with the index `above` it."""
        if not above and (spelling := self.declared(name)):
            return self.letter(name, spelling)
        if name.stem in _NUMBER_SETS:
            return self._number_set(name)
        stem, spans = "_".join((name.base, *name.accents)), []
        for span in name.subscripts:
            if self.spans.is_label(span) and not self.has_bound(span):
                stem += f"_{self._flat(span)}"
            else:
                spans.append(span)
        if above and self.spans.is_label(above):
            stem, above = f"{stem}_up_{self._flat(above)}", None
        stem += "_up" * bool(above) + name.primes
        if not (spans or above):
            return self.letter(name, stem, is_head=is_head)
        meaning = self.scope.find(stem)
        is_number = isinstance(meaning, Definition) or (
            isinstance(meaning, Variable) and meaning.sort.is_number
        )
        is_taken = is_number and not self.scope.is_bound(stem)
        is_fixed = not above and not any(map(self.has_bound, spans))
        is_adopted = (
            self.scope.adopted is not None and not is_head and not is_declared(stem, self.scope)
        )
        if (is_taken or is_adopted) and is_fixed and (spelling := self.spelling(name)):
            return self.letter(name, spelling, is_head=is_head)
        is_counted = isinstance(meaning, Variable) and meaning.integer
        head = self.letter(name, f"{stem}_seq" if is_taken or is_counted else stem, is_head=True)
        sort = self.scope.result_sort(head)
        if above:
            head = Apply(head, tuple(self.indices(above, "")), indexed=True, sort=sort)
        indices = tuple(each for span in spans for each in self.indices(span, name.key))
        return Apply(head, indices, indexed=True, sort=sort) if indices else head

    def _number_set(self, name: Name) -> Expr:
        marks = [text for span in name.subscripts for text in self.spans.texts(span)]
        stem = name.stem + {"+": "_plus", ">=0": "_plus", "++": "_pos", ">0": "_pos"}.get(
            "".join(marks), "".join(f"_{re.sub(r'[^A-Za-z0-9]', 'x', mark)}" for mark in marks)
        )
        return Variable(stem)

    def indices(self, span: Span, key: str) -> list[Expr]:
        """The indices in a script: `t, i` and `ij` are two, and `2n` is one."""
        spans = self.spans
        if spans.is_group(span.start, "(") and spans.after(span.start) == span.end and not key:
            span = spans.inside(span.start)
        parts = spans.split(span, (",", ";"))
        if len(parts) == 1 and 1 < span.size <= _LONGEST_SUBSCRIPT:
            parts = self._juxtaposed(span, key) or parts
        return [self._index(part) for part in parts]

    def _juxtaposed(self, span: Span, key: str) -> list[Span]:
        parts, i = [], span.start
        while i < span.end:
            name = self.spans.name_at(i)
            if not name and self.spans.kind(i) != "number":
                return []
            parts.append(Span(i, name.end if name else i + 1))
            i = parts[-1].end
        first = self.tokens[span.start]
        is_multiple = first.kind == "number" and key not in self.usage.tables
        return [] if is_multiple and first.text not in ("0", "1") else parts

    def _index(self, span: Span) -> Expr:
        if self.spans.is_label(span) and not is_declared(self.tokens[span.start].text, self.scope):
            return self.stranger(self._flat(span) or "label")
        if (word := _PREFIXES.get(self.spans.signs[span.start])) and span.size > 1:
            return Apply(self.stranger(word), (self.read(Span(span.start + 1, span.end)),))
        if len(ends := self.spans.split(span, (r"\mid",))) == 2 and all(end.size for end in ends):
            return Call("given", tuple(map(self.read, ends)))
        if len(ends := self.spans.split(span, (":",))) == 2 and all(end.size for end in ends):
            return Apply(self.stranger("slice"), tuple(map(self.read, ends)))
        return self.read(span)

    def names_in(self, span: Span) -> list[Expr]:
        found: list[Expr] = []
        for name in self.spans.names(span):
            found += self._meanings(name, self.declared(name) or name.stem)
        for token in self.tokens[span.start : span.end]:
            words = re.findall(r"\w+", token.text) if token.kind in ("text", "name") else []
            bound = filter(self.scope.is_bound, words)
            found += (self.scope.resolve(replace(token, text=word)) for word in bound)
        return found

    def _meanings(self, name: Name, text: str) -> list[Expr]:
        meaning = self.scope.find(text)
        if isinstance(meaning, Definition):
            blanks = dict.fromkeys(meaning.parameters, number(0))
            try:
                return [self.scope.resolve(self.token(name, text), list(blanks.values()))]
            except ReadError:
                return [Call("dots", ())]
        if isinstance(meaning, Variable):
            self.context.used.add(text)
            return [meaning]
        return [] if meaning and text not in self.context.letters else [self.stranger(text)]

    def applied(self, head: Expr, arguments: list[Expr]) -> Apply:
        """An unknown function at its arguments."""
        sort: Sort = self.scope.result_sort(head)
        return Apply(head, tuple(arguments), sort=sort)
