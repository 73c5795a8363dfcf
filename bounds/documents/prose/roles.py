"""Tells a display's claims from its definitions, its hypotheses and what is only shown."""

import re

from bounds.documents.prose.moods import Frame, Mood
from bounds.documents.prose.scopes import DEFINITIONS, THEOREMS, Block
from bounds.documents.prose.sentences import DISPLAY
from bounds.documents.prose.shapes import defined
from bounds.documents.steps import Piece, Shown
from bounds.language.derivation import Role
from bounds.logic.terms import subterms

_PROGRAM = re.compile(r"\b(?:m(?:ax|in)imi[sz]e|subject to|s\. ?t\b|subj\. to)", re.IGNORECASE)
_NAMING = re.compile(
    r"(?:\b(?:defined|defines?|denotes?|denoted|updates?|updated|updating|iteration|recursion"
    r"|recurrence|generated|repeat"
    r"|choice|choos\w+|chosen|balanced|abbreviat\w+|notation|shorthand|reweights?"
    r"|initiali[sz]\w+|introduc\w+)\b(?:[ ,:]+[^ ,]+){0,6}"
    r"|\b(?:the|a) (?:function|quantity|sequence|map|potential))[ ,:]*$"
)
_NAMED = re.compile(
    r"[ ,]*(?:is|are|be|which is) (?:called|known as|termed|the|an?)\b|[ ,]*denotes?\b"
)
_EXPLAINS = re.compile(r"§ (?:is|are) (?:the|an?)\b[^¶]*$")
_WORKED_OUT = re.compile(r"(?:by )?(?:unroll|unfold|solv|iterat|expand|summ|telescop)ing\b")
_SUPPOSED = (Mood.LET, Mood.SUPPOSE, Mood.WHERE, Mood.IF, Mood.REQUIRE)


def assign_roles(
    shown: Shown, frame: Frame, words: str, block: Block | None, *, rejected: bool
) -> None:
    """Give each piece of the display its role. Links and the later rows of a chain are claims."""
    text = " ".join(token.text for token in shown.display.tokens if token.kind == "text")
    is_quoted = rejected or frame.mood is Mood.DENY or bool(_PROGRAM.search(text))
    first: Piece | None = None
    for piece in shown.pieces:
        if piece.role != "claim" or shown.is_claimed or shown.is_declared:
            continue
        if is_quoted:
            piece.role = "other"
        elif not piece.link and not piece.continues:
            piece.role, first = _opening(piece, frame, words, block), piece
        elif first and first.role == "hypothesis" and not piece.link and piece.row == first.row:
            piece.role = "hypothesis"


def _opening(piece: Piece, frame: Frame, words: str, block: Block | None) -> Role:
    """Words after a chain speak of its last row."""
    formulas, is_last = piece.formulas, len(piece.chain.readings) == 1
    head, kind = defined(formulas[0]) if len(formulas) == 1 else None, block.kind if block else ""
    may_define = head is not None
    if frame.mood in (Mood.LET, Mood.WHERE) and may_define:
        return "definition"
    if kind in DEFINITIONS:
        return "definition"
    claimed = (f for each in block.claims for f in each.formulas) if block else ()
    uses = [defined(formula) for formula in claimed if head and head in subterms(formula)]
    if kind in THEOREMS and uses and head not in uses and _EXPLAINS.search(words):
        return "definition"  # of a name in what the theorem has said
    is_named = _NAMING.search(words) or (is_last and _NAMED.match(frame.after))
    clause = words.rpartition(DISPLAY)[2]
    is_concluded = frame.main is Mood.ASSERT and (kind in THEOREMS or "defin" not in clause[-40:])
    if may_define and is_named and not (is_concluded or _WORKED_OUT.match(words)):
        return "definition"
    return "hypothesis" if frame.mood in _SUPPOSED else "claim"
