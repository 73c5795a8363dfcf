"""Where Markdown's dialects differ: their fences, delimiters and escapes."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from bounds.documents.scanning.delimiters import PROSE
from bounds.documents.scanning.kinds import kind_of
from bounds.documents.scanning.text import PAR
from bounds.language.latex.macros import Piece, texts

ROWS = re.compile(r"\\begin\{(?:align|equation|eqnarray|gather|split)|\\tag")
LINE_END = re.compile(r"[ \t.,;]*(?:\{#[^{}]*\}|\([\w:.-]+\)|<br ?/?>|</\w+>|\\\\)?[ \t]*$", re.M)

_DIRECTIVE = re.compile(r"\{([\w:=-]+)([^{}]*)\}(.*)")
_PROSE_DIRECTIVES = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|margin"
    "|sidebar|dropdown|toggle|div|card|topic|epigraph|tab-.*|grid.*|prf:.*|proof:.*|=(la)?tex"
)
_OPTIONS = re.compile(r"(?:\s*\n[ \t>]*:[\w-]+:.*|\s*\n---\n(?:.*\n){0,9}?---)*")
_CLOSERS = {"$$": "$$", r"\[": r"\]", r"\(": r"\)", r"\\[": r"\\]", r"\\(": r"\\)"}
_DELIMITER = re.compile(r"\\\\?[\[\]()]|\\[\s\S]|\$\$|\n[ \t>]*\n")
_INLINE = re.compile(
    r"(?:\\(?:text\w*|mbox)\{[^{}]*\}|\\[\s\S]|[^$\\\n`]|\n(?![ \t>]*\n))++(?=\$(?!\d))"
)
_MATHEMATICAL = re.compile(r"[=<>^+≤≥]|\\[A-Za-z]|_[{\w]\b|^\s*\n")
_TWO_WORDS = re.compile(
    r"(?<![\\\w{])[A-Za-z]{2,}[,.]? [A-Za-z]{2,}\b(?![^{}]*\})|^\d[\d,.]*\W* \w+ $"
)
_DOUBLE = re.compile(r"\$\$([^$]*)\$\$")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


class Fenced(NamedTuple):
    """What a fence holds. `argument` is the rest of its first line."""

    content: Literal["prose", "math", "code", "file"]
    kind: str = ""
    label: str = ""
    refers_to: tuple[str, ...] = ()
    argument: str = ""


def fenced(fence: str, info: str) -> Fenced:
    """What the words after a fence announce, in GitHub's, MyST's, Quarto's or bookdown's way."""
    directive = _DIRECTIVE.fullmatch(info)
    name, argument = (directive[1], directive[3]) if directive else (info.lower(), "")
    if name == "math":
        return Fenced("math", argument=argument)
    if name == "include":
        return Fenced("file", argument=argument)
    refers_to = tuple(re.findall(r"(?:ref\}`|@)([\w:-]+)", info))
    if directive:
        kind = kind_of(argument.split()[0] if name == "admonition" and argument.strip() else name)
        is_prose = kind or _PROSE_DIRECTIVES.fullmatch(name)
        return Fenced("prose" if is_prose else "code", kind, refers_to=refers_to)
    if fence[0] != ":":
        return Fenced("code")
    label = re.search(r"#([\w:-]+)", info)
    names = [*re.findall(r"(?:^|\.)([A-Za-z]+)", info), label[1].partition("-")[0] if label else ""]
    kind = next(filter(None, map(kind_of, names)), "")
    return Fenced("prose", kind, label[1] if label else "", refers_to)


def past_options(text: str, start: int, end: int) -> int:
    """Where a directive's content starts, after lines such as `:label: x`."""
    found = _OPTIONS.match(text, start, end)
    return found.end() if found else start


def closer_of(opener: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """The span of the delimiter that closes a formula, or None if it is left open."""
    if opener == "$":
        found = _INLINE.match(text, start, end)
        is_loose = found and found[0] != found[0].strip()
        is_money = (
            found
            and is_loose
            and (_TWO_WORDS.search(found[0]) or text.startswith("$$", found.end()))
        )
        return (found.end(), found.end() + 1) if found and not is_money else None
    for found in _DELIMITER.finditer(text, start, end):
        if found[0] == _CLOSERS[opener]:
            return found.span()
        if found[0] == opener and not re.match(
            r"-?[\d.]+[a-z]{2}\]", text[found.end() : found.end() + 12]
        ):
            break
        if found[0][0] == "\n" and (opener[-1] == "(" or _is_text(text, found.end(), end)):
            break
    return None


def _is_text(text: str, start: int, end: int) -> bool:
    """Whether prose, or the next display, starts here."""
    ahead = text[start : min(end, start + 80)]
    return bool(PROSE.match(ahead) or re.match(r"[\s>]*\$\$ *[^\s{(]", ahead))


def opens_formula(inner: str) -> bool:
    """Whether what follows `\\[` is mathematics, and no citation in escaped brackets."""
    return bool(_MATHEMATICAL.search(inner))


def is_kramdown(text: str) -> bool:
    """Whether the text writes its inline mathematics between `$$`, as Jekyll's sites do."""
    symbols = sum(
        len(found[1]) < 30 and not re.search(r"[=<>≤≥\n]|\\[lg]e|command", found[1])
        for found in _DOUBLE.finditer(text)
    )
    return symbols > _DOUBLE.sub("", text).count("$") // 2


def unescaped(found: Sequence[Piece], *, is_escaped: bool, are_rows: bool) -> list[Piece]:
    """A formula without the escapes that carry it through a Markdown renderer.

    With `is_escaped`, as between `\\\\(` and `\\\\)`, every backslash may be doubled. With
    `are_rows` an empty line starts another formula.
    """
    words = texts(found)
    is_escaped = is_escaped or (r"\\", "}") in pairwise(words)
    result: list[Piece] = []
    i = 0
    while i < len(found):
        word, length = words[i], 1
        if word == r"\\":
            word, length = _after_backslashes(words, i, is_escaped=is_escaped)
        elif word == "&":
            ahead = "".join(words[i : i + 5])
            entity = next((name for name in _ENTITIES if ahead.startswith(name)), "&")
            word, length = _ENTITIES.get(entity, "&"), len(entity)
        elif word in (r"\_", r"\*", r"\^", r"\<", r"\="):
            word = word[1]
        elif word == PAR:
            word = r"\\" if are_rows else " "
        result.append(Piece(word, found[i].start))
        i += length
    return result


def _after_backslashes(words: Sequence[str], i: int, *, is_escaped: bool) -> tuple[str, int]:
    """What the `\\\\` at that place starts, and how many pieces it takes."""
    ahead = words[i + 1 : i + 20]
    if ahead[:1] in ((r"\\",), ("\\\n",), ("\\ ",)):
        return r"\\", 2
    letters = re.match(r"[A-Za-z]{2,}|[{}|,;!]", "".join(ahead)) if is_escaped else None
    return ("\\" + letters[0], 1 + len(letters[0])) if letters else (r"\\", 1)
