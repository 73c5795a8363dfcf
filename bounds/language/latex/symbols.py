"""Names as LaTeX writes them: `\\hat\\eta_b` is `eta_hat_b`, and `x^*` is `x_star`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bounds.language.grammar import Grammar
from bounds.language.latex.remarks import is_name
from bounds.language.names import GREEK, Scope, canonical
from bounds.language.source import ReadError, Token

FUNCTION_WORDS = ("ln", "log", "lg", "exp", "sqrt", "min", "max", "sinh", "cosh", "tanh")

_OTHER_WORDS = ("Pr", "Var", "KL", "sin", "cos", "tan", "sup", "inf", "lim")
_ACCENTS = {r"\hat": "hat", r"\bar": "bar", r"\tilde": "tilde", r"\mathcal": "cal"}
_IN_SUBSCRIPT = {"+": "_plus_", "-": "_minus_", ",": "_", "*": "star", "oo": "infty"} | {
    **{f"\\{word}": word for word in ("min", "max")},
    **dict.fromkeys("{}", ""),
    "_": "_",
}


def with_words(tokens: Sequence[Token], scope: Scope) -> Iterator[Token]:
    """Letters in a row are a product, unless they spell a function, a Greek letter or a name."""
    runs = groupby(enumerate(tokens), lambda it: _is_letter(it[1]) and it[1].start - it[0] + 0.5)
    for is_letters, run in runs:
        found = [token for _, token in run]
        if is_letters and len(found) > 1:
            yield from _letters(found, scope)
        else:
            yield from (_word(token, scope) for token in found)


def _is_letter(token: Token) -> bool:
    return token.kind == "name" and len(token.text) == 1


def _letters(letters: list[Token], scope: Scope) -> list[Token]:
    word = "".join(letter.text for letter in letters)
    function = next((name for name in FUNCTION_WORDS if word.endswith(name)), None)
    if (scope.find(word) and word != "pi") or (len(word) > 2 and canonical(word) in GREEK):
        cut, meaning = 0, replace(letters[0], text=word)
    elif function:
        cut = len(word) - len(function)
        meaning = replace(letters[cut], kind="sign", text=f"\\{function}")
    elif word in _OTHER_WORDS and not all(map(scope.find, word)):
        return [replace(letters[0], kind="sign", text=f"\\{word}")]
    else:
        return letters
    if all(scope.find(letter) for letter in word[cut:]):
        cause = f"'{word[cut:]}' is ambiguous: it may be one word or a product"
        meaning = replace(meaning, kind="fault", text=cause)
    return [*letters[:cut], meaning]


def _word(token: Token, scope: Scope) -> Token:
    """`\\text{err}` is a name, and so is an undefined `\\gap` if `gap` is declared."""
    if token.kind == "text" and token.text.strip() in FUNCTION_WORDS:
        return replace(token, kind="sign", text=f"\\{token.text.strip()}")
    if token.kind == "text" and is_name(token.text):
        return replace(token, kind="name")
    word = token.text.removeprefix("\\")
    if token.kind == "sign" and word != token.text and word not in (*FUNCTION_WORDS, "sum"):
        return replace(token, kind="name", text=word) if scope.find(word) else token
    return token


class SymbolParser(Grammar):
    """The part of the LaTeX grammar that reads one name with its decorations."""

    def at_symbol(self) -> bool:
        """Whether a name comes next."""
        return self.peek().kind == "name" or self.peek().is_sign(*_ACCENTS)

    def symbol(self) -> Token:
        """The next name, in the spelling under which it is declared, if it is."""
        first = self.peek()
        base, accents, subscript, primes = self._parts()
        joints = ("_", "") if subscript.isdigit() else ("_",)
        endings = [joint + subscript for joint in joints] if subscript else [""]
        stems = ["_".join((base, *accents))]
        if accents:
            stems += [j.join(p) for p in ((base, *accents), (*accents, base)) for j in ("_", "")]
        spellings = [stem + ending + primes for stem in stems for ending in endings]
        spellings += ["_".join((base + ending, *accents)) + primes for ending in endings]
        name = next((each for each in spellings if self.scope.find(each)), spellings[0])
        return replace(first, kind="name", text=name)

    def _parts(self) -> tuple[str, tuple[str, ...], str, str]:
        accents: tuple[str, ...] = ()
        subscript = primes = ""
        if accent := self.accept(*_ACCENTS):
            braced = self.accept("{")
            with self.nested():
                base, accents, subscript, primes = self._parts()
            if braced:
                self.expect("}")
            accents += (_ACCENTS[accent.text],)
        elif self.peek().kind == "name":
            base = self.take().text
        else:
            raise self.unexpected("a name")
        while True:
            if self.accept("'") or self._raised("'"):
                primes += "'"
            elif self._raised("*"):
                accents += ("star",)
            elif not subscript and self.accept("_"):
                subscript = self._subscript()
            elif subscript or not self._put_subscript_first():
                return base, accents, subscript, primes

    def _put_subscript_first(self) -> bool:
        """Turn `^2_b` into `_b^2`, if that is what comes next."""
        if not self.peek().is_sign("^"):
            return False
        middle = self._script_end(self.position)
        if not self.peek(middle - self.position).is_sign("_"):
            return False
        start, end, tokens = self.position, self._script_end(middle), self.tokens
        self.tokens = [*tokens[:start], *tokens[middle:end], *tokens[start:middle], *tokens[end:]]
        return True

    def _script_end(self, start: int) -> int:
        depth = 0
        for i in range(start + 1, len(self.tokens)):
            depth += self.tokens[i].is_sign("{") - self.tokens[i].is_sign("}")
            if depth <= 0:
                return i + 1
        return len(self.tokens)

    def _raised(self, sign: str) -> bool:
        for pattern in (("^", sign), ("^", "{", sign, "}")):
            if all(self.peek(i).is_sign(text) for i, text in enumerate(pattern)):
                self.position += len(pattern)
                return True
        return False

    def _subscript(self) -> str:
        text, depth = "", 0
        while not text or depth:
            token = self.peek()
            if token.kind == "name" and self.scope.is_bound(token.text):
                raise ReadError(
                    f"a name with the subscript {token} changes with {token}, and sequences are "
                    "not read",
                    token.start,
                )
            if token.kind in ("name", "number", "text") and token.text.isalnum():
                text += token.text
            elif token.is_sign(*_IN_SUBSCRIPT):
                text += _IN_SUBSCRIPT[token.text]
                depth += token.is_sign("{") - token.is_sign("}")
            else:
                raise self.unexpected("a letter or a digit in the subscript")
            self.take()
        return text
