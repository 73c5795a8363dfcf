"""What a text lays down for all the formulas that follow: "throughout, we work over a field"."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bounds.documents.prose import qualifiers
from bounds.documents.prose.cues import any_of
from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.shapes import is_sum, summands
from bounds.logic.terms import Binary, Expr, Relation, Variable, children, subterms

_UNCANCELLED = re.compile(r"\b(?:(?:sub)?set|interval|language|string|word|cardinal|ordinal)s?$")


def _has_no_order(formula: Expr) -> bool:
    return isinstance(formula, Relation) and formula.op in ("=", "!=")


def _divides(formula: Expr) -> bool:
    return any(isinstance(part, Binary) and part.op == "/" for part in subterms(formula))


def adds_sets(formulas: Iterable[Expr], known: Knowledge) -> str:
    """Why a sum in the formulas may not be one of numbers or vectors."""
    sums = (side for formula in formulas for side in children(formula) if is_sum(side))
    for term in (term for side in sums for term in summands(side)):
        if isinstance(term, Variable) and _UNCANCELLED.search(known.letter(term.name).noun):
            return f"{term.name} is no number, so a sum with it need not cancel"
    return ""


class _Arithmetic(NamedTuple):
    """One that is not the real numbers'. It `bears` on the formulas that may be meant in it."""

    name: str
    words: re.Pattern[str]
    bears: Callable[[Expr], bool]


_ARITHMETICS = (
    _Arithmetic(
        "division that rounds",
        any_of(r"""
            (?:integer|floor|truncating|euclidean) divisions?|quotients? (?:is|are) rounded
            divisions? (?:\w+ ){0,3}(?:round|truncat|discard)
        """),
        _divides,
    ),
    _Arithmetic(
        "a machine's arithmetic",
        any_of(
            r"floating.point|(?:machine|saturating|wrap-?around|-bit \w+) arithmetic|\bieee.754"
        ),
        _has_no_order,
    ),
    _Arithmetic(
        "another field or ring",
        any_of(r"""
            (?:finite|galois|binary|prime) field|field (?:with|of) (?:\S+ elements|order|size)
            \bcharacteristic (?:two|2|§)|semiring|boolean algebra
            non-?commut|modular arithmetic|(?:everything|work\w*|equalities)(?: \w+){0,3} modulo
            (?:arithmetic|operations|additions?|sums)(?: \w+){0,3} modulo
        """),
        _has_no_order,
    ),
    _Arithmetic(
        "infinite values",
        any_of(r"extended real|(?:possibly|may be|can be) infinite"),
        lambda formula: _has_no_order(formula) and any(map(is_sum, children(formula))),
    ),
    _Arithmetic(
        "other meanings for the operations",
        any_of(r"(?:addition|multiplication|juxtaposition) (?:denotes|means|stands for)|tropical"),
        lambda _: True,
    ),
)
_LAID_DOWN = any_of(r"""
    \bwe (?:\w+ )?(?:work|ignore|omit|suppress|drop|hide)\b|\bconvention\b
    \ball (?:\w+ )?(?:operations|arithmetic|divisions|computations|bounds|\w*equalities|estimates)
""")
_IN_A_SECTION = re.compile(r"\b(?:this|the) (?:sub)?section")
_VARIES = any_of(r"""
    line to line|from (?:one )?(?:occurrence|appearance|place|line|step)s? to
    constants?\b.*\b(?:may|can|might) (?:change|vary|differ)|generic constant
""")
_IS_ADJUSTED = any_of(r"""
    (?:possibly|perhaps) (?:\w+ )?(?:larger|smaller|different|new)
    (?:enlarg|increas|decreas|adjust)\w+ (?:\S+ ){0,3}(?:if|as|when) (?:necessary|needed)
""")
_PASSING = (qualifiers.FOR_SOME, qualifiers.BY_CONTRADICTION)
_PARAGRAPH, _DOCUMENT = 9, 0  # as the levels of the headings that would end them


class _Convention(NamedTuple):
    line: int
    level: int
    caveat: str = ""
    arithmetic: _Arithmetic | None = None


@dataclass
class Conventions:
    """`varying` are the constants that need not be the same in any two places.

    The `adjusted` ones are so in this section. That set grows until the section ends.
    """

    varying: frozenset[str] = frozenset()
    adjusted: set[str] = field(default_factory=set)
    _in_force: list[_Convention] = field(default_factory=list)
    _level: int = _DOCUMENT

    def note(self, words: str, line: int, names: Iterable[str]) -> None:
        """Take in a sentence, and the names that it speaks of."""
        if _VARIES.search(words):
            self.varying |= frozenset(names) or {"c", "C"}
        elif _IS_ADJUSTED.search(words):
            self.adjusted.update(names or ("c", "C"))
        lasts = bool(qualifiers.LASTING.match(words) or _LAID_DOWN.search(words))
        lasts &= not words.startswith("(")
        level = (self._level if _IN_A_SECTION.search(words) else _DOCUMENT) if lasts else _PARAGRAPH
        if lasts and (caveat := qualifiers.qualifier(words)) and caveat not in _PASSING:
            self._in_force.append(_Convention(line, level, f"by line {line}, {caveat}"))
        for arithmetic in _ARITHMETICS:
            if arithmetic.words.search(words):
                self._in_force.append(_Convention(line, level, arithmetic=arithmetic))

    def end_paragraph(self) -> None:
        """What was not said to last ends here."""
        self._in_force = [each for each in self._in_force if each.level < _PARAGRAPH]

    def heading(self, level: int) -> None:
        """What was said of a section ends with it."""
        self._in_force = [each for each in self._in_force if each.level < level]
        self._level, self.adjusted = level, set()

    @property
    def caveat(self) -> str:
        """Why no step here may be called a slip."""
        return next((each.caveat for each in self._in_force if each.caveat), "")

    def obstacle(self, formulas: Iterable[Expr]) -> str:
        """Why the formulas may not be read in the real numbers."""
        for formula in formulas:
            for each in self._in_force:
                if each.arithmetic and each.arithmetic.bears(formula):
                    return f"line {each.line} speaks of {each.arithmetic.name}"
        return ""
