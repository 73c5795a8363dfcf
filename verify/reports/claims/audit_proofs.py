"""A shipped derivation on the audit page, with its comments."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup, escape

from bounds.checking.results import CheckResult
from bounds.sizes.derivations import FOLDER
from verify.reports.proofs.check_page import listing

_SIGNS = {"&lt;=": "≤", "&gt;=": "≥", "*": "·", "eps": "ε", "delta": "δ", "eta": "η"}
_SIGN = re.compile(r"&[lg]t;=|\*|(?<![a-z])(?:eps|delta|eta)(?![a-z]|\.pac)")
_SUBSCRIPT = re.compile(r"(?<=\w)_([A-Za-z]+)")
_POWER = re.compile(r"\^(?:(-?\w+)|\(((?:[^()]|\([^()]*\))*)\))")
_SYMBOL = re.compile(r" {3}(\S.*?) {2,}(.*)")


def prose(text: str) -> Markup:
    """Text whose symbols are written as in the formulas beside it."""
    signed = _SIGN.sub(lambda found: _SIGNS[found[0]], str(escape(text)))
    raised = _POWER.sub(r"<sup>\1\2</sup>", signed)
    return Markup(_SUBSCRIPT.sub(r"<sub>\1</sub>", raised))


def annotated(checked: CheckResult) -> Markup:
    """The steps of one file. Its opening comment, which explains the symbols, stands above them."""
    (derivation,) = checked.derivations
    remarks = dict(_comments((FOLDER / derivation.file).read_text(encoding="utf-8")))
    opening = remarks.pop(1, Markup())
    boxed = {at: Markup('<div class="remark">{}</div>').format(it) for at, it in remarks.items()}
    return opening + listing(checked, remarks=boxed)


def _comments(text: str) -> Iterator[tuple[int, Markup]]:
    """Each run of comment lines, by the number of its first."""
    numbered = enumerate(text.splitlines(), 1)
    for is_comment, run in groupby(numbered, lambda pair: pair[1].startswith("#")):
        if is_comment:
            numbers, lines = zip(*run, strict=True)
            yield numbers[0], Markup().join(_blocks([line[1:] for line in lines]))


def _blocks(lines: list[str]) -> Iterator[Markup]:
    """Paragraphs, and lists of symbols, whose lines are indented."""
    for (blank, listed), run in groupby(lines, lambda x: (not x.strip(), bool(_SYMBOL.match(x)))):
        if listed:
            rows = (map(prose, _SYMBOL.findall(line)[0]) for line in run)
            items = Markup().join(Markup("<dt>{}</dt><dd>{}</dd>").format(*row) for row in rows)
            yield Markup('<dl class="fields symbols">{}</dl>').format(items)
        elif not blank:
            yield Markup("<p>{}</p>").format(prose(" ".join(line.strip() for line in run)))
