"""Finds where a formula ends. One that is never closed spoils nothing after it."""

import re
from collections.abc import Mapping

from bounds.documents.scanning.commands import DISPLAYS, LEVELS, TEXT_BOXES
from bounds.documents.scanning.text import PAR, Text
from bounds.language.latex.expansion import Macros
from bounds.language.latex.macros import Macro, Piece, pieces, spelled
from bounds.language.source import ReadError

PROSE = re.compile(
    r"[\s>]*(?:#+ |```|:::|[*_]*(?:[^\W\d_]{2,}[,.:]?[*_]*\s+){2}|[A-Z][a-z]{2,}[ ,])"
)
_INLINE = ("$", r"\)", r"\end{math}")
_OUTSIDE = frozenset(LEVELS) | {r"\item", r"\end{document}", r"\end{proof}"}
_SHORTHAND_DEPTH = 4


def formula(stream: Text, macros: Macros, opener: str, closer: str) -> list[Piece]:
    """Take the pieces up to the closer, for which a macro may stand."""
    start = stream.offset
    found: list[Piece] = []
    boxes: list[bool] = []
    is_inner = False
    in_text, mark, taken = 0, stream.mark(), list[Piece]()
    while stream.peek():
        taken.append(piece := stream.take())
        word, written = piece.text, [piece]
        if word == "{":
            boxes.append(bool(found) and found[-1].text in TEXT_BOXES)
            in_text += boxes[-1]
        elif word == "}":
            in_text -= bool(boxes) and boxes.pop()
        elif in_text and word in ("$", r"\(", r"\)") and (is_inner or stream.peek() != "$"):
            is_inner = not is_inner
        elif word[0] in "\\$":
            is_adjacent = closer == "$" and bool(found) and found[-1].text != " "
            word, written = _delimiter(piece, stream, is_adjacent=is_adjacent)
            taken += written[1:]
            if word == closer and not (word == "$$" and _opens_next(taken, stream)):
                return found
            if _closes(word, macros, _SHORTHAND_DEPTH):
                macros.expand(word, stream)
                mark, taken = stream.mark(), []
                continue
            if word not in macros and _breaks_off(word, stream, opener, closer):
                break
        found += written if word != PAR else [Piece(" ", piece.start)]
    stream.rewind(mark, taken)
    raise ReadError(f"{opener} is never closed by {closer}", start)


def environment(word: str) -> str:
    """The display environment that plain TeX's `\\equation` or `\\endequation` stands for."""
    name = word[1:].removeprefix("end")
    if name.rstrip("*") not in DISPLAYS:
        return word
    return rf"\{'begin' if name == word[1:] else 'end'}{{{name}}}"


def as_pieces(text: str, offset: int) -> list[Piece]:
    """A text as pieces that all stand at one place."""
    return [Piece(piece.text, offset) for piece in pieces(text)]


def _delimiter(piece: Piece, stream: Text, *, is_adjacent: bool) -> tuple[str, list[Piece]]:
    """`$$` and `\\end{name}` as one word, and the pieces that were taken for it.

    In `$a$$b$` one formula is adjacent to the next, and there is no `$$`.
    """
    written = [piece]
    if piece.text == "$" and stream.peek() == "$" and not is_adjacent:
        return "$$", [piece, stream.take()]
    if piece.text in (r"\begin", r"\end"):
        while stream.peek() and written[-1].text != "}" and len(written) < 40:
            written.append(stream.take())
        return spelled(written), written
    return environment(piece.text), written


def _opens_next(taken: list[Piece], stream: Text) -> bool:
    """Whether a `$$` after an empty line starts the next display, and so closes none."""
    return len(taken) > 2 and taken[-3].text == PAR and bool(re.match(r" *\S", stream.ahead(9)))


def _closes(word: str, macros: Mapping[str, Macro], depth: int) -> bool:
    """Whether the word is a macro that ends more than it begins."""
    if word not in macros:
        return False
    macro = macros[word]
    body = macro.body or (macro.alias,)
    ends = sum(text in (r"\end", r"\]", r"\)") or text.startswith(r"\end") for text in body[:200])
    if ends > body.count(r"\begin") + body.count(r"\[") + body.count(r"\("):
        return not macro.alias and not {r"\endgroup", r"\endcsname"} & set(body)
    if "".join(body).strip() in ("$", "$$"):
        return True
    return depth > 0 and len(body) < 4 and any(_closes(text, macros, depth - 1) for text in body)


def _breaks_off(word: str, stream: Text, opener: str, closer: str) -> bool:
    """Whether the word shows that the formula was left open."""
    if word == PAR:
        return closer in _INLINE or bool(PROSE.match(stream.ahead(80)))
    if word.startswith(r"\begin{") and word[7:-1].rstrip("*") in DISPLAYS:
        return word == opener or opener not in ("$$", r"\begin{equation}")
    return word in _OUTSIDE or word in (opener, "$$", r"\[")
