"""Turns a display into the tokens that its reader would see, without what only sets their style."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.expansion import Macros
from bounds.language.latex.macros import Piece, Stream, spelled
from bounds.language.latex.remarks import is_name, may_restrict, role
from bounds.language.latex.tidying import LONE, tidied
from bounds.language.names import GREEK, canonical
from bounds.language.source import Kind, ReadError, Token

_SIZED = {
    **dict.fromkeys(("|", r"\vert"), ("(|", "|)")),
    **dict.fromkeys((r"\|", r"\Vert"), ("(‖", "‖)")),
    **dict.fromkeys("<>", ("⟨", "⟩")),
}
_WIDE = ("~", "\\ ", r"\;", r"\enspace")
_OPENERS = ("(", "[", "_", r"\left")
_UPRIGHT_LETTERS = {"E": r"\E", "P": r"\Pr"}
_NOTE_STYLE = re.compile(r"\\(text|math|script|tiny|small|rm|operator)[a-z]*|\\[,;!]|[{}.]")
_THOUSANDS = (["{", ",", "}"], [r"\,"])


def tokenize(found: Iterable[Piece], macros: Macros) -> list[Token]:
    """The tokens of a display. What cannot be read becomes a `fault` token."""
    lexer = _Lexer(Stream(found), macros)
    lexer.run()
    return tidied(lexer.tokens, lexer.spaces)


class _Lexer:
    def __init__(self, stream: Stream, macros: Macros) -> None:
        self.tokens: list[Token] = []
        # How many wide blanks stand before the token at each place.
        self.spaces: Counter[int] = Counter()
        self._stream = stream
        self._macros = macros
        self._one_formula = False
        self._offset = 0
        self._tables: list[bool] = []
        self._notes: list[Token] = []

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
        self.tokens += self._notes

    def _read(self) -> None:
        while piece := self._macros.take(self._stream):
            word, self._offset = piece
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
            if bar := next(filter(stream.accept, _SIZED), None):
                self._emit("sign", _SIZED[bar][word in tex.CLOSING])
            else:
                stream.accept(".")
        elif word in tex.TRANSPARENT or word == r"\textcolor":
            if word == r"\textcolor":
                stream.option()
                stream.argument()
            stream.put_back(stream.argument())
        elif word in (r"\underbrace", r"\overbrace", r"\boxed"):
            inner = stream.argument()
            if word != r"\boxed" and (stream.accept("_") or stream.accept("^")):
                stream.argument()
            stream.put_back("{", inner, "}")
        elif word in (r"\xrightarrow", r"\xlongrightarrow"):
            below = stream.option() or []
            above = stream.argument()
            self._noted(r"\to", above or below)
        elif word in tex.STACKED:
            self._stacked(word)
        else:
            return self._unseen(word)
        return True

    def _unseen(self, word: str) -> bool:
        """Handle a command that prints nothing but space."""
        stream = self._stream
        if word in tex.INVISIBLE or word == r"\hspace":
            stream.accept("*")
            stream.option()
            length = spelled(stream.argument())
            if word == r"\hspace" and re.match(r"[0-9.]*(cm|in)|[1-9][0-9.]*em|[0-9]{2}", length):
                self._emit("sign", r"\quad")
        elif word in (r"\addtocounter", r"\setcounter"):
            stream.argument(), stream.argument()
        elif word in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            while re.fullmatch(r"[-0-9. ]", stream.peek()):
                stream.take()
            stream.take(), stream.take()
        elif word in (r"\displaybreak", r"\MoveEqLeft"):
            stream.option()
        elif word in _WIDE:
            self.spaces[len(self.tokens)] += 1 + (word == r"\enspace")
        else:
            return word in tex.BLANKS
        return True

    def _stacked(self, word: str) -> None:
        """A note on a relation may define, restrict or change it. On all else it is a script."""
        stream = self._stream
        note, base = stream.argument(), stream.argument()
        sign = spelled(base).strip("{}")
        body = self._macros[sign].body if sign in self._macros else (sign,)
        signs = [tex.SIGNS.get(text, text) for text in body if text not in (r"\relax", " ")]
        if len(signs) == 1 and (signs[0] in LONE or signs[0] in tex.RELATIONS):
            self._noted(signs[0], note)
        elif len(signs) > 1 and word != r"\underset" and not tex.RELATIONS.isdisjoint(signs):
            stream.put_back(base)
        else:
            stream.put_back(base, "_" if word == r"\underset" else "^", "{", note, "}")

    def _noted(self, sign: str, note: list[Piece]) -> None:
        words = _NOTE_STYLE.sub("", "".join(p.text + " " * (len(p.text) > 1) for p in note))
        words = words.replace(" ", "")
        if sign == "=" and re.fullmatch(r"(?i)\(?(def|\\(vartriangle|triangle|Delta))\)?", words):
            sign = ":="
        elif sign == "=" and re.fullmatch(r"\(?(d|D|L|law|dist)\)?", words) and words != "(d)":
            sign = r"\eqdist"
        elif sign == r"\to" and words and not re.search(r"\\(to|rightarrow)", words):
            sign = r"\leadsto"
        elif sign != r"\to" and (
            words in ("?", "!", "as", "whp")
            or any(tex.SIGNS.get(piece.text, piece.text) in tex.RELATIONS for piece in note)
        ):
            remark = f"(only if {words})"
            self._notes = [Token("text", remark, self._offset, self._offset + 1)]
        self._emit("sign", sign)

    def _font(self, font: str) -> None:
        """A font sets one symbol, a word, or each of two letters."""
        stream = self._stream
        inner = stream.argument()
        letters = [piece for piece in inner if piece.text != " "]
        word = spelled(inner)
        if font == r"\mathbf" and word != "Pr" and re.fullmatch("[A-Za-z]{2}", word):
            stream.put_back(font, letters[:1], font, letters[1:])
        elif re.fullmatch("[A-Za-z]{2,}", word):
            self._emit("text", word)
        else:
            self._emit("sign", font)
            stream.put_back(*([inner] if word in tex.ACCENTS else ["{", inner, "}"]))

    def _upright(self, command: str) -> None:
        stream = self._stream
        stream.accept("*")
        inner = stream.argument()
        word = "".join(p.text for p in inner if p.text not in tex.BLANKS)
        last = [token.text for token in self.tokens[-2:]]
        is_raised = last[-1:] == ["^"] or last == ["^", "{"]
        if word == "T" and is_raised:
            self._emit("sign", r"\top")
        elif word in _UPRIGHT_LETTERS and not {"^", "_"} & {*last[-1:], *last[:1] * ("{" in last)}:
            self._emit("sign", _UPRIGHT_LETTERS[word])
        elif command == r"\operatorname" and len(word) > 1 and is_name(word):
            self._emit("name", word)
        elif re.fullmatch(r"[A-Za-z(][A-Za-z.()~\\,;]+", spelled(inner)) and not any(
            piece.text[1:].isalpha() for piece in inner
        ):
            self._text([p for p in inner if p.text != " "])
        elif re.fullmatch(r"[A-Za-z]{2,}[-A-Za-z0-9]*", word):
            self._emit("text", word.replace("-", ""))
        else:
            stream.put_back(*(["{", inner, "}"] if last[-1:] in (["^"], ["_"]) else [inner]))

    def _prose(self, word: str) -> bool:
        """Handle a command whose argument is words."""
        stream = self._stream
        if word in tex.WORDS:
            self._emit("text", tex.WORDS[word])
        elif word in tex.TEXT:
            self._text(stream.argument())
        elif word in tex.SWITCHES:
            self._switch(tex.SWITCHES[word])
        elif word in tex.UPRIGHT:
            self._upright(word)
        elif tex.SIGNS.get(word, word) in tex.FONTS:
            self._font(tex.SIGNS.get(word, word))
        elif word in tex.REFERENCES:
            stream.option()
            stream.argument()
            self._emit("text", "(see)")
        elif word == r"\tag":
            stream.accept("*")
            inner = stream.argument()
            words = "".join(piece.text for piece in inner)
            if may_restrict(words) or ("$" in words and role(words) == "reason"):
                stream.put_back(r"\quad", r"\text", "{", inner, "}")
        elif word in (r"\intertext", r"\shortintertext"):
            stream.argument()
            self._emit("newline", "")
        else:
            return False
        return True

    def _switch(self, font: str) -> None:
        """`{\\bf x}` is `{\\mathbf{x}}`."""
        self._stream.put_back(font, "{", self._stream.until("}"), "}", "}")

    def _text(self, inner: list[Piece]) -> None:
        """Emit words up to the first `$`, and put back the mathematics and the rest."""
        marks = [i for i, piece in enumerate(inner) if piece.text in ("$", r"\(", r"\)")][:2]
        words = inner[: marks[0]] if len(marks) == 2 else inner
        text = "".join(" " if p.text in tex.BLANKS else p.text for p in words)
        if text.strip() in ("E", "P", "T") and len(marks) < 2:
            self._stream.put_back(r"\mathrm", "{", words, "}")
        elif re.fullmatch(r"[A-Za-z]+(-[A-Za-z0-9]+)+", text) and self._stream.peek() in _OPENERS:
            self._emit("text", text.replace("-", ""))
        elif text.strip():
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
            if any(self._tables):
                self._emit("sign", r"\row")
            else:
                self.tokens += self._notes
                self._notes = []
                self._emit("newline", "soft" if self._one_formula else "")
        elif word == "&" and any(self._tables):
            self._emit("sign", r"\cell")
        elif word == r"\substack":
            lines = stream.argument()
            inner = [p._replace(text=",") if p.text == r"\\" else p for p in lines]
            stream.put_back(*(["{", inner, "}"] if self._follows("_") else [inner]))
        elif word == r"\begin":
            self._environment(spelled(stream.argument()))
        elif word == r"\end":
            name = spelled(stream.argument())
            if self._tables and self._tables.pop():
                self._emit("sign", ":)")
                stream.put_back(*["|"] * (name == "vmatrix"))
        elif word in tex.TWO_ARGUMENTS:
            first, second = stream.argument(), stream.argument()
            self._emit("sign", tex.TWO_ARGUMENTS[word])
            stream.put_back("{", first, "}", "{", second, "}")
        elif tex.SIGNS.get(word, word) in ("^", "_", r"\sqrt") and word != "√":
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
            ahead = [stream.take() for _ in range(2) if stream.peek()]
            stream.put_back(ahead)
            if first.text.isdigit() and re.match(r"\.?[0-9]", "".join(p.text for p in ahead)):
                self._emit("fault", f"ambiguous: without braces, {word} takes only one digit")
            stream.put_back("{", [first], "}")

    def _follows(self, *signs: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].is_sign(*signs)

    def _environment(self, name: str) -> None:
        stream, kind = self._stream, name.rstrip("*")
        if kind not in (*tex.LAYOUTS, *tex.CASES, *tex.MATRICES):
            self._emit("fault", f"the environment {name} is not read")
            while stream.take().text != r"\end" or spelled(stream.argument()) != name:
                pass
            return
        is_table = kind not in tex.LAYOUTS or self._follows(r"\{")
        is_table = is_table or (kind in ("array", "subarray") and bool(self.tokens))
        self._tables.append(is_table)
        if is_table:
            signs = ["|"] * (kind == "vmatrix") + [r"\cases" if kind in tex.CASES else r"\matrix"]
            for sign in (*signs, "(:"):
                self._emit("sign", sign)
        if kind in tex.LAYOUTS:
            self._one_formula |= kind in ("multline", "multlined")
            placement = stream.option()
            if placement and spelled(placement) not in ("t", "b", "c") and kind != "empheq":
                stream.put_back("[", placement, "]")
            if kind in tex.LAYOUTS_WITH_ARGUMENT:
                stream.argument()

    def _symbol(self, word: str) -> None:
        is_digit = word.isascii() and word.isdigit()
        is_point = word == "." and not self._follows(".")
        if is_digit or (is_point and re.fullmatch("[0-9]", self._stream.peek())):
            self._emit("number", self._number(word))
        elif word.startswith("\\") and canonical(word[1:]) in GREEK:
            self._emit("name", canonical(word[1:]))
        elif word == "#" and self._stream.peek().isalpha():
            self._quoted_name()
        elif word in "ℝℕℤℚℂℙ𝔼":
            self._stream.put_back(r"\mathbb", unicodedata.normalize("NFKD", word))
        elif len(word) == 1 and word.isalpha():
            self._emit("name", canonical(word))
        elif word in "⁰¹²³⁴⁵⁶⁷⁸⁹":
            self._stream.put_back("^", unicodedata.normalize("NFKD", word))
        elif (
            word in tex.RELATIONS
            and self._stream.peek() in ("_", "^")
            and not self._follows("_", "^")
        ):
            self._scripted(word, self._stream.take().text, self._stream.argument())
        else:
            self._emit("sign", word)

    def _scripted(self, sign: str, script: str, note: list[Piece]) -> None:
        """A label above a relation is a note on it. A script below makes another relation."""
        is_note = sign in (r"\to", r"\sim") or (script == "^" and spelled(note)[:1] == "(")
        if is_note or (sign == "=" and re.search("def|^d$", spelled(note))):
            self._noted(sign, note)
        else:
            self._emit("sign", r"\relates")

    def _quoted_name(self) -> None:
        """`#n#` is no TeX, but how some preprocessors mark the name of a program's variable."""
        stream, letters = self._stream, []
        while stream.peek().isalnum():
            letters.append(stream.take())
        if stream.peek() == "#":
            stream.take()
            self._emit("name", spelled(letters))
        else:
            self._emit("sign", "#")
            stream.put_back(letters)

    def _number(self, digits: str) -> str:
        """The rest of a number, with `1{,}000` and `1\\,000` as thousands."""
        stream = self._stream
        while stream.peek() in ("{", r"\,", ".") or stream.peek().isdigit():
            ahead = [stream.take() for _ in range(7) if stream.peek()]
            texts = [piece.text for piece in ahead]
            skip = next((len(mark) for mark in _THOUSANDS if texts[: len(mark)] == mark), 0)
            pattern = r"[0-9]{3}(?![0-9])" if skip else r"[0-9]" if "." in digits else r"\.?[0-9]"
            more = re.match(pattern, "".join(texts[skip:]))
            stream.put_back(ahead[skip + more.end() :] if more else ahead)
            if not more:
                break
            digits += more[0]
        return digits
