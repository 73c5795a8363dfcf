"""Why a claim may not be meant at every point that meets what was read."""

import re
from collections.abc import Iterable, Sequence, Set

from bounds.documents.prose import qualifiers
from bounds.documents.prose.cues import any_of
from bounds.documents.prose.mentions import Mention
from bounds.documents.prose.moods import Frame, Mood
from bounds.documents.prose.passage import Passage
from bounds.documents.prose.sentences import DISPLAY
from bounds.documents.prose.shapes import is_algebraic, is_asymptotic, names_in
from bounds.documents.steps import Piece
from bounds.logic.formulas import is_call
from bounds.logic.terms import INFINITY, Apply, Call, Expr, Variable, children, map_children, number

CHANCE = re.compile(r"with (?:\w+ )?probability $")
_TENDS = re.compile(r"\s*(?:tends?|go(?:es)?|grows?) to (infinity|zero)\b")
_ONLY_SHOWN = "it may be an equation for its letters, and no identity"
_TUNES = any_of(r"""
    \b(?:optimi[sz]|minimi[sz]|maximi[sz]|tun|balanc)(?:e|ing)\b|\b(?:is|was|are|were) arbitrary
    \b(?:best|optimal|optimum) (?:choice|value|§|step|learning)
    \b(?:since|as|because) (?:\w+ ){1,3}(?:holds?|true|valid) for (?:all|every|any|each)
""")
_LIKENS = any_of(r"""
    \b(?:similarly|likewise|analogous(?:ly)?|symmetrically|by symmetry|two-sided|compare)\b
    \b(?:same|similar|symmetric) (?:argument|reasoning|way|manner|proof|bound)|\bthe roles\b
    \b(?:replac|substitut)\w+ (?:§ )?(?:by|with|for) §|\bin (?:the )?place of\b|\bthis with §
    \b(?:improv|sharpen|strengthen|refin)\w+|\b(?:sharper|tighter|stronger|more careful)\b
    \babsorb|\bin fact\b|\bet al\b
""")
_TURNS = any_of(r"\b(?:conversely|on the other hand|(?:other|reverse|opposite) direction)\b")
_REPEATS = any_of(r"\b(?:iterating|unroll\w*|recursively|repeatedly|inductively|by induction)\b")
_PASSES = any_of(r"\b(?:let(?:ting)?|send(?:ing)?) §|\b(?:tak|pass)\w+ (?:to )?(?:the )?limits?\b")


def of_claim(piece: Piece, frame: Frame, passage: Passage, around: str, *, is_stated: bool) -> str:
    """Its passage's caveat, or else the one `around` that. It `is_stated` if it is a theorem's."""
    own, words = passage.caveat, passage.words
    if own == qualifiers.IN_A_LIMIT and any(map(is_asymptotic, piece.formulas)):
        own = ""
    if own or around:
        return own or around
    is_derived = piece.continues or piece.link or len(piece.chain.readings) > 1
    if not piece.continues and _TUNES.search(words):
        return "it rests on what an earlier row says for some value"
    if not is_derived and _LIKENS.search(words):
        return "it is said to be like an earlier claim"
    if not is_derived and _TURNS.search(words):
        return "it is said for the other direction"
    is_asserted = frame.main in (Mood.ASSERT, Mood.REASON, Mood.GOAL) or passage.quantified
    is_plain = qualifiers.is_plain(words.partition(DISPLAY)[0])
    if is_derived or is_asserted or is_stated or is_plain or qualifiers.VOUCHES.search(words):
        return ""
    return _ONLY_SHOWN * all(map(is_algebraic, piece.formulas))


def frees(words: str) -> bool:
    """Whether a sentence takes the rows before it at other values of their letters."""
    return bool(_TUNES.search(words) or _REPEATS.search(words))


def is_past_the_limit(names: Set[str], passage: Passage) -> bool:
    """Whether a claim in these names is what is left after "letting t -> 1", and so holds on."""
    tending = names_in(*(children(limit)[0] for limit in passage.limits))
    is_plain = passage.caveat == qualifiers.IN_A_LIMIT and not passage.is_conditional
    return is_plain and bool(tending and _PASSES.search(passage.words)) and not tending & names


def limits(inline: Sequence[Mention]) -> Iterable[Expr]:
    """Where letters are said to tend, in symbols or in words."""
    for each in inline:
        yield from (map_children(f, _two_sided) for f in each.stated if is_call(f, "tends"))
        if len(each.named) == 1 and (words := _TENDS.match(each.frame.after)):
            yield Call("tends", (*each.named, INFINITY if words[1] == "infinity" else number(0)))


def _two_sided(point: Expr) -> Expr:
    """The 1 of `1^-`."""
    match point:
        case Apply(Variable("minus" | "plus"), (inner,)):
            return inner
    return point


def in_symbols(inline: Sequence[Mention]) -> str:
    """A qualifier that is written in symbols."""
    for each in inline:
        if any(isinstance(f, Call) and f.function in ("tends", "muchless") for f in each.stated):
            return qualifiers.IN_A_LIMIT
        if CHANCE.search(each.frame.before) and not each.stated and each.frame.after.strip() != "":
            return qualifiers.BY_CHANCE
    return ""
