"""Which letters in a row, upright words and undefined commands are one name or one operator."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from bounds.language.latex import vocabulary as tex
from bounds.language.latex.kinds import is_command
from bounds.language.latex.remarks import is_name
from bounds.language.names import GREEK, Scope, canonical
from bounds.language.source import Token
from bounds.logic.terms import Constant

_ENDINGS = ("ln", "log", "lg", "exp", "sqrt", "min", "max", "sinh", "cosh", "tanh")
_OPERATORS = {
    sign[1:]: sign
    for sign in (*tex.OPERATORS, r"\sqrt", r"\arg")
    if sign[1:] not in ("E", "sum", "prod", "int", "partial", "sec")
} | {
    **dict.fromkeys(("Tr", "trace", "Trace"), r"\tr"),
    **dict.fromkeys(("Prob", "prob"), r"\Pr"),
    **dict.fromkeys(("minimize", "minimise"), r"\min"),
    **dict.fromkeys(("maximize", "maximise"), r"\max"),
    "var": r"\Var",
    "cov": r"\Cov",
    "mod": r"\bmod",
}
SHORT_WORDS = ("KL", "TV", "kl")
_INDEX_LETTERS = "abcd ijklmn ijl ijt ikl pqrst xyz uvw"

# What these commands mean wherever they are defined, for a document whose macros are not at hand.
_CUSTOMARY = {f"\\{x * n}": (r"\mathbb", x) for x in "RNZ" for n in (1, 2)} | {
    r"\EE": (r"\E",),
    r"\PP": (r"\Pr",),
    r"\P": (r"\Pr",),
}


_CUSTOMARY_WORDS = frozenset(
    {"diag", "rank", "dom", "sign", "sgn", "erf", "prox", "supp", "poly", "polylog", "KL", "TV"}
    | {"dim", "ker", "deg", "gcd", "hom", "Re", "Im", "coth", "hbar", "aleph", "imath", "jmath"}
)


def is_declared(name: str, scope: Scope) -> bool:
    """Whether the name is bound, declared or defined. The constants are not."""
    meaning = scope.find(name)
    return meaning is not None and not isinstance(meaning, Constant)


def is_word(name: str) -> bool:
    """Whether a name is more than one letter."""
    return len(name) > 1 and name not in GREEK


def runs(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Letters with no blank between them, and each other token by itself."""
    run: list[Token] = []
    for token in tokens:
        is_letter = token.kind == "name" and len(token.text) == 1
        if run and not (is_letter and 0 <= token.start - run[-1].start <= 1):
            yield run
            run = []
        if is_letter:
            run.append(token)
        else:
            yield [token]
    if run:
        yield run


def with_words(tokens: Sequence[Token], scope: Scope, lone: Container[str]) -> list[Token]:
    """Letters in a row are a product, unless they spell a function, a Greek letter or a name.

    Three or more are a name if one of them is not among the letters that also stand `lone`.
    """
    found: list[Token] = []
    for run in runs(tokens):
        if len(run) > 1:
            is_script = len(found) > 1 and found[-1].is_sign("{") and found[-2].is_sign("_", "^")
            found += _letters(run, scope, lone, is_script=is_script)
        else:
            found += _single(run[0], scope)
        if len(found) > 1 and found[-2].is_sign(r"\arg") and found[-1].is_sign(r"\min", r"\max"):
            found[-2:] = [replace(found[-2], text=r"\arg" + found[-1].text[1:])]
    return found


def _letters(
    run: list[Token], scope: Scope, lone: Container[str], *, is_script: bool
) -> list[Token]:
    word = "".join(letter.text for letter in run)
    ending = next((name for name in _ENDINGS if word.endswith(name)), None)
    cut, meaning = 0, replace(run[0], text=word)
    if is_declared(word, scope) or (len(word) > 2 and canonical(word) in GREEK):
        pass
    elif word in _OPERATORS and (len(word) > 2 or word == "Pr") and ending != word:
        if all(map(scope.find, word)):
            return run
        meaning = replace(meaning, kind="sign", text=_OPERATORS[word])
    elif ending and (len(word) - len(ending) < 3 or all(map(scope.find, word[: -len(ending)]))):
        cut = len(word) - len(ending)
        meaning = replace(run[cut], kind="sign", text=f"\\{ending}")
    else:
        return [meaning] if _spells_name(word, scope, lone, is_script=is_script) else run
    if all(scope.find(letter) for letter in word[cut:]):
        cause = f"'{word[cut:]}' is ambiguous: it may be one word or a product"
        meaning = replace(meaning, kind="fault", text=cause)
    return [*run[:cut], meaning]


def _spells_name(word: str, scope: Scope, lone: Container[str], *, is_script: bool) -> bool:
    strangers = [letter for letter in word if letter not in lone and not scope.find(letter)]
    if len(word) == 2:
        return word in SHORT_WORDS and not all(map(scope.find, word))
    if is_script and word in _INDEX_LETTERS:
        return False
    has_vowel = any(letter in "aeiou" for letter in word[1:])
    is_long = len(word) > 3 and word[1:].islower() and has_vowel
    if is_long and not all(map(scope.find, word)):
        return True
    return bool(strangers) and (has_vowel or word.isupper() or len(strangers) == len(word))


def _single(token: Token, scope: Scope) -> list[Token]:
    """`\\text{err}` is a name, and so is an undefined `\\gap` if `gap` is declared."""
    if token.kind in ("text", "name"):
        word = token.text.replace(" ", "")
        if word in _OPERATORS and (word in _ENDINGS or not is_declared(word, scope)):
            return [replace(token, kind="sign", text=_OPERATORS[word])]
        return [replace(token, kind="name") if is_name(token.text) else token]
    if token.kind != "sign" or token.text[:1] != "\\":
        return [token]
    word = token.text[1:]
    if word not in (*_ENDINGS, "sum") and is_declared(word, scope):
        return [replace(token, kind="name", text=word)]
    if token.text in _CUSTOMARY:
        return [
            replace(token, kind="sign" if text[0] == "\\" else "name", text=text)
            for text in _CUSTOMARY[token.text]
        ]
    if word in _CUSTOMARY_WORDS:
        return [replace(token, kind="name", text=word)]
    if is_command(token.text) and word in _OPERATORS:
        return [replace(token, text=_OPERATORS[word])]
    return [token]
