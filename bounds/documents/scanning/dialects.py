"""Where Markdown's dialects differ: their fences, delimiters and escapes."""

import html
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bounds.documents.scanning.delimiters import PROSE
from bounds.documents.scanning.kinds import kind_of

ROWS = re.compile(r"\\begin\{(?:align|equation|eqnarray|gather|split)|\\tag")
LINE_END = re.compile(r"[ \t.,;]*(?:\{#[^{}]*\}|\([\w:.-]+\)|<br ?/?>|</\w+>|\\\\)?[ \t]*$", re.M)
LABEL_AFTER = re.compile(r"[ \t.,;]*(?:\{#|\()([\w:.-]+)(?:[^{}\n]*\}|\))")
LABEL_OPTION = re.compile(r":label:[ \t]*(\S+)")

_DIRECTIVE = re.compile(r"\{([\w:=-]+)([^{}]*)\}(.*)")
_PROSE_DIRECTIVES = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|margin"
    "|sidebar|dropdown|toggle|div|card|topic|epigraph|tab-.*|grid.*|prf:.*|proof:.*|=(la)?tex"
)
_OPTIONS = re.compile(r"(?:\s*\n[ \t>]*:[\w-]+:.*|\s*\n---\n(?:.*\n){0,9}?---)*(?:\s*(?=\n))?")
_DELIMITER = re.compile(r"\\{1,3}[\[\]()]|\\(?:begin|end)\{\w+\*?\}|\\[\s\S]|\$\$|\n[ \t>]*\n")
_INLINE = re.compile(
    r"(?:\\(?:text\w*|mbox)\{[^{}]*\}|\\[\s\S]|[^$\\\n`]|\n(?![ \t>]*\n))++(?=\$(?!\d))"
)
_MATHEMATICAL = re.compile(r"[=<>^+≤≥]|\\[A-Za-z]|_[{\w]\b|^\s*\n")
_TWO_WORDS = re.compile(
    r"(?<![\\\w{])[A-Za-z]{2,}[,.]? [A-Za-z]{2,}\b(?![^{}]*\})|^\d[\d,.]*\W* \w+ $"
)
_DOUBLE = re.compile(r"\$\$([^$]*)\$\$")
_ROW_OR_ENTITY = r"(?P<row>\\{4}|\\{2,3}(?=\s))|&(?:lt|gt|amp);"
_IN_MATH = re.compile(rf"{_ROW_OR_ENTITY}|\\\\|\\(?P<sign>[_*^<])")
_IN_TEXT = re.compile(rf"{_ROW_OR_ENTITY}|\\(?P<sign>[\\_*^<>|~()\[\]{{}}+.-])")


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
        is_prose = bool(kind or _PROSE_DIRECTIVES.fullmatch(name))
        is_prose = is_prose or (fence[0] == ":" and not re.match("code|eval|raw|mermaid", name))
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


def closer_for(opener: str) -> str:
    """The delimiter that closes this one."""
    return opener.replace("[", "]").replace("(", ")").replace("begin", "end", 1)


def closer_span(opener: str, text: str, start: int, end: int) -> tuple[int, int] | None:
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
    closer = closer_for(opener)
    for found in _DELIMITER.finditer(text, start, end):
        if found[0] == closer or (
            len(closer) > 2 and found[0] in (closer[1:], "\\" + closer) and len(found[0]) > 2
        ):
            return found.span()
        if found[0] == opener and not re.match(
            r"-?[\d.]+[a-z]{2}\]", text[found.end() : found.end() + 12]
        ):
            break
        if found[0] == "$$" and opener.startswith(r"\begin"):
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


def unescaped(formula: str, *, is_escaped: bool) -> tuple[str, Sequence[int]]:
    """A formula without the escapes that carry it through a renderer, and each character's place.

    With `is_escaped`, as between `\\\\(` and `\\\\)`, the renderer takes it for running text.
    """
    pattern = _IN_TEXT if is_escaped or "\\\\}" in formula else _IN_MATH
    chunks: list[str] = []
    places: list[int] = []
    position = 0
    for found in pattern.finditer(formula):
        meant = "\\\\" if found["row"] else found["sign"] or html.unescape(found[0])
        chunks += (formula[position : found.start()], meant)
        places += (*range(position, found.start()), *[found.start()] * len(meant))
        position = found.end()
    return "".join(chunks) + formula[position:], [*places, *range(position, len(formula) + 1)]
