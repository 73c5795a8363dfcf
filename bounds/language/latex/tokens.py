"""Turns a display into the tokens that its reader would see, without what only sets their style."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bounds.language.grammar import COMPARISONS
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.macros import DEFINERS, Macro, Piece, Stream, define, spelled
from bounds.language.latex.remarks import may_restrict
from bounds.language.names import GREEK, canonical
from bounds.language.source import Kind, ReadError, Token

_PAIRS = {
    (":", "="): ":=",
    ("=", ":"): "=:",
    ("<", "="): "<=",
    (">", "="): ">=",
    (r"\not", "="): "!=",
}
_LONE = (*COMPARISONS, ":=", "=:", "iff", "implies", "if", "+", "-", "*", "/")
_THOUSANDS = (["{", ",", "}"], [r"\,"])


def tokenize(found: Iterable[Piece], macros: dict[str, Macro]) -> list[Token]:
    """The tokens of a display. What cannot be read becomes a `fault` token."""
    lexer = _Lexer(Stream(found), macros)
    lexer.run()
    return list(_joined(_unbraced(lexer.tokens)))


class _Lexer:
    def __init__(self, stream: Stream, macros: dict[str, Macro]) -> None:
        self.tokens: list[Token] = []
        self._stream = stream
        self._macros = macros
        self._one_formula = False
        self._offset = 0

    def run(self) -> None:
        """Read every row. After an error, go on from the next one."""
        stream = self._stream
        while stream.peek():
            try:
                self._read()
            except ReadError as error:
                self._offset = error.offset
                self._emit("fault", str(error))
                while stream.peek() not in ("", r"\\"):
                    stream.take()

    def _read(self) -> None:
        stream = self._stream
        while stream.peek():
            word, self._offset = stream.take()
            if word == r"\relax":
                if stream.peek() in self._macros:
                    self._piece(stream.take().text)
            elif word in self._macros:
                self._macros[word].expand(stream)
            elif word in DEFINERS:
                define(word, stream, self._macros)
            else:
                self._piece(word)

    def _piece(self, word: str) -> None:
        if not (self._style(word) or self._prose(word) or self._structure(word)):
            self._symbol(tex.SIGNS.get(word, word))

    def _emit(self, kind: Kind, text: str) -> None:
        self.tokens.append(Token(kind, text, self._offset, self._offset + 1))

    def _style(self, word: str) -> bool:
        """Handle a command that changes only how a formula looks."""
        stream = self._stream
        if word in tex.OPENING or word in tex.CLOSING:
            if stream.accept("|") or stream.accept(r"\vert"):
                self._emit("sign", "(|" if word in tex.OPENING else "|)")
            else:
                stream.accept(".")
        elif word in tex.INVISIBLE or word == r"\hspace":
            stream.accept("*")
            stream.option()
            length = spelled(stream.argument())
            if word == r"\hspace" and re.match(r"[0-9.]*(cm|in)|[1-9][0-9.]*em|[0-9]{2}", length):
                self._emit("sign", r"\quad")
        elif word in tex.TRANSPARENT or word == r"\textcolor":
            if word == r"\textcolor":
                stream.option()
                stream.argument()
            stream.put_back(stream.argument())
        elif word in (r"\underbrace", r"\overbrace", r"\boxed"):
            inner = stream.argument()
            if word != r"\boxed" and (stream.accept("_") or stream.accept("^")):
                stream.argument()
            is_claim = any(tex.SIGNS.get(p.text, p.text) in COMPARISONS for p in inner)
            stream.put_back(*([inner] if is_claim else ["(", inner, ")"]))
        elif word in (r"\displaybreak", r"\MoveEqLeft"):
            stream.option()
        elif word in tex.STACKED:
            self._stacked(word)
        else:
            return word in tex.BLANKS
        return True

    def _stacked(self, word: str) -> None:
        note, base = self._stream.argument(), self._stream.argument()
        sign = spelled(base)
        if sign == "=" and re.search(r"(?i)\bdef\b|triangle|Delta", spelled(note)):
            self._emit("sign", ":=")
        elif tex.SIGNS.get(sign, sign) in _LONE or sign in tex.UNCHECKED or sign in self._macros:
            self._stream.put_back(base)
        else:
            self._emit("fault", f"{word} is read only over a comparison or an arrow")

    def _prose(self, word: str) -> bool:
        """Handle a command whose argument is words."""
        stream = self._stream
        if word in tex.WORDS:
            self._emit("text", tex.WORDS[word])
        elif word in tex.TEXT:
            self._text(stream.argument())
        elif word in tex.UPRIGHT or word == r"\rm":
            stream.accept("*")
            if word == r"\rm":
                stream.put_back("{", stream.until("}"), "}", "}")
            inner = stream.argument()
            if re.fullmatch(r"[A-Za-z(][A-Za-z.()~\\,;]+", spelled(inner)):
                self._text([p for p in inner if p.text != " "])
            else:
                stream.put_back(inner)
        elif word in tex.REFERENCES:
            stream.option()
            stream.argument()
            self._emit("text", "(see)")
        elif word == r"\tag":
            stream.accept("*")
            inner = stream.argument()
            if may_restrict("".join(piece.text for piece in inner)):
                stream.put_back(r"\quad", r"\text", "{", inner, "}")
        elif word in (r"\intertext", r"\shortintertext"):
            stream.argument()
            self._emit("newline", "")
        else:
            return False
        return True

    def _text(self, inner: list[Piece]) -> None:
        """Emit words up to the first `$`, and put back the mathematics and the rest."""
        marks = [i for i, piece in enumerate(inner) if piece.text in ("$", r"\(", r"\)")][:2]
        words = inner[: marks[0]] if len(marks) == 2 else inner
        text = "".join(" " if p.text in tex.BLANKS else p.text for p in words)
        if text.strip():
            self._emit("text", text)
        if len(marks) == 2:
            formula, rest = inner[marks[0] + 1 : marks[1]], inner[marks[1] + 1 :]
            self._stream.put_back(formula, r"\text", "{", rest, "}")

    def _structure(self, word: str) -> bool:
        """Handle rows, environments, and commands that take single characters as arguments."""
        stream = self._stream
        if tex.SIGNS.get(word, word) == r"\\":
            stream.accept("*")
            spacing = stream.option()
            if spacing and not re.search(r"(pt|em|ex|mm|cm|in|skip\w*|jot)$", spelled(spacing)):
                stream.put_back("[", spacing, "]")
            self._emit("newline", "soft" if self._one_formula else "")
        elif word == r"\begin":
            self._environment(spelled(stream.argument()))
        elif word == r"\end":
            stream.argument()
        elif word in tex.TWO_ARGUMENTS:
            first, second = stream.argument(), stream.argument()
            self._emit("sign", tex.TWO_ARGUMENTS[word])
            stream.put_back("{", first, "}", "{", second, "}")
        elif tex.SIGNS.get(word, word) in ("^", "_", r"\sqrt"):
            self._emit("sign", tex.SIGNS.get(word, word))
            self._lone_argument(word)
        else:
            return False
        return True

    def _lone_argument(self, word: str) -> None:
        """Without braces TeX takes one character, which may not be what the author meant."""
        stream = self._stream
        stream.accept(" ")
        if len(stream.peek()) == 1 and stream.peek().isalnum():
            first = stream.take()
            if first.text.isdigit() and stream.peek().isdigit():
                self._emit("fault", f"ambiguous: without braces, {word} takes only one digit")
            stream.put_back("{", [first], "}")

    def _environment(self, name: str) -> None:
        stream, kind = self._stream, name.rstrip("*")
        if kind in tex.LAYOUTS and not (kind == "array" and self.tokens):
            self._one_formula |= kind in ("multline", "multlined")
            placement = stream.option()
            if placement and spelled(placement) not in ("t", "b", "c") and kind != "empheq":
                stream.put_back("[", placement, "]")
            if kind in tex.LAYOUTS_WITH_ARGUMENT:
                stream.argument()
            return
        self._emit("fault", f"the environment {name} is not read")
        while stream.take().text != r"\end" or spelled(stream.argument()) != name:
            pass

    def _symbol(self, word: str) -> None:
        is_digit = word.isascii() and word.isdigit()
        if is_digit or (word == "." and re.fullmatch("[0-9]", self._stream.peek())):
            self._emit("number", self._number(word))
        elif word.startswith("\\") and canonical(word[1:]) in GREEK:
            self._emit("name", canonical(word[1:]))
        elif len(word) == 1 and word.isalpha():
            self._emit("name", canonical(word))
        elif word in "⁰¹²³⁴⁵⁶⁷⁸⁹":
            self._stream.put_back("^", unicodedata.normalize("NFKD", word))
        else:
            self._emit("sign", word)

    def _number(self, digits: str) -> str:
        """The rest of a number, with `1{,}000` and `1\\,000` as thousands."""
        stream = self._stream
        while True:
            ahead = [stream.take() for _ in range(7) if stream.peek()]
            texts = [piece.text for piece in ahead]
            skip = next((len(mark) for mark in _THOUSANDS if texts[: len(mark)] == mark), 0)
            pattern = r"[0-9]{3}(?![0-9])" if skip else r"[0-9]" if "." in digits else r"\.?[0-9]"
            more = re.match(pattern, "".join(texts[skip:]))
            stream.put_back(ahead[skip + more.end() :] if more else ahead)
            if not more:
                return digits
            digits += more[0]


def _unbraced(tokens: Sequence[Token]) -> list[Token]:
    """Drop braces round a whole comparison, as in `{\\color{red} a < b}`."""
    opened: list[int] = []
    stating: set[int] = set()
    dropped: set[int] = set()
    for i, token in enumerate(tokens):
        if token.is_sign("{"):
            opened.append(i)
        elif opened and token.is_sign(*COMPARISONS):
            stating.add(opened[-1])
        elif opened and token.is_sign("}"):
            start = opened.pop()
            if start in stating and not (start and tokens[start - 1].is_sign("_", "^")):
                dropped |= {start, i}
    return [token for i, token in enumerate(tokens) if i not in dropped]


def _joined(tokens: Sequence[Token]) -> Iterator[Token]:
    """Make one sign of `:=`, and drop braces that only adjust the space round a sign."""
    i = 0
    while i < len(tokens):
        texts = tuple(t.text if t.kind == "sign" else "" for t in tokens[i : i + 3])
        is_script = i > 0 and tokens[i - 1].is_sign("^", "_", r"\frac", r"\sqrt")
        if texts[:2] in _PAIRS:
            yield replace(tokens[i], text=_PAIRS[texts[0], texts[1]])
            i += 2
        elif texts[:2] == ("{", "}") and not is_script:
            i += 2
        elif texts[::2] == ("{", "}") and texts[1] in _LONE and not is_script:
            yield tokens[i + 1]
            i += 3
        else:
            yield tokens[i]
            i += 1
