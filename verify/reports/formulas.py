"""Lets long formulas run over several lines, which browsers do not do for MathML."""

import re
from collections.abc import Iterator

_SHORT = 16  # characters
_MATH = re.compile(r"(<math\b[^>]*>)<mrow>(.*?)</mrow></math>", re.DOTALL)
_TAG = re.compile(r"<(/?)[^>]*?(/?)>")
_COMPARISON = re.compile(r"<mo>(?:&lt;|&gt;|[=≤≥≠≈⇒⇔⟹⟺⪯⪰⊆∧∨])</mo>")
_ADDITION = re.compile(r"<mo>[+−]</mo>")


def breakable(page: str) -> str:
    """The page, with each long formula in pieces.

    A line breaks before a comparison if that is enough, and otherwise before a plus or a minus.
    """
    return _MATH.sub(_in_pieces, page)


def _in_pieces(formula: re.Match[str]) -> str:
    opening, body = formula.groups()
    sides = [list(_cut(side, _ADDITION)) for side in _cut(body, _COMPARISON)]
    if len(_TAG.sub("", body)) <= _SHORT or sum(map(len, sides)) == 1:
        return formula[0]
    # The empty row keeps a leading sign infix, with its usual spacing.
    lines = (
        "<wbr>".join(f"{opening}<mrow><mrow></mrow>{term}</mrow></math>" for term in terms)
        for terms in sides
    )
    return f'<span class="formula"><span>{"</span><span>".join(lines)}</span></span>'


def _cut(row: str, sign: re.Pattern[str]) -> Iterator[str]:
    """The row, cut before each such sign that stands inside no other element."""
    start = depth = 0
    for tag in _TAG.finditer(row):
        if depth == 0 and tag.start() > start and sign.match(row, tag.start()):
            yield row[start : tag.start()]
            start = tag.start()
        depth += -1 if tag[1] else 0 if tag[2] else 1
        if depth < 0:  # the formula is not one row
            break
    yield row[start:]
