"""Cuts a document's running text into sentences, with its formulas in their places."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeAlias

from bounds.documents.comments import Forget
from bounds.documents.parts import Begin, End, Heading, Inline, Paragraph, Placed, Words
from bounds.documents.steps import Shown

INLINE, DISPLAY = "§", "¶"

_STOP = re.compile(r"[.?!]+[)\"'”’]*(?=\s|$)")
_ABBREVIATION = re.compile(
    r"(?:\b(?:i\.e|e\.g|s\.t|w\.p|w\.h\.p|a\.s|a\.e|i\.i\.d|r\.v|w\.r\.t|w\.l\.o\.g|cf|eqs?|eqn"
    r"|ineq"
    r"|thm|lem|prop|def|sec|fig|resp|al|vs|viz|iid)|\s[a-z])$",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(r"\s*(here|where|in which)\b(?! and below)", re.IGNORECASE)
_GROUNDS = re.compile(
    r"\s*(?:in |for )?the (?:first|second|third|fourth|last|final) (?:(?:in)?equality|step|line)\b",
    re.IGNORECASE,
)
_TAG = re.compile(r"\(([\w.*]{1,8})\)")
_LONGEST = 4000


@dataclass
class Sentence:
    """`text` has a mark for each of `formulas`. `place` is where it starts."""

    place: Placed
    text: str = ""
    formulas: list[Inline | Shown] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)  # the labels that it refers to

    @property
    def words(self) -> str:
        """The text in lower case, with single blanks."""
        return " ".join(self.text.lower().split())


Running: TypeAlias = Words | Inline | Shown | Forget | Paragraph | Heading | Begin | End
Event: TypeAlias = Sentence | Forget | Paragraph | Heading | Begin | End


def sentences(parts: Iterable[Running]) -> list[Event]:
    """The sentences, among the breaks and blocks. A blank line beside a display ends none."""
    cutter = _Cutter()
    for part in parts:
        match part:
            case Words():
                cutter.words(part)
            case Inline() | Shown():
                cutter.formula(part)
            case Paragraph(item=False):
                cutter.gap = part
            case _:
                cutter.close()
                cutter.events.append(part)
    cutter.close()
    return list(_with_afterthoughts(cutter.events))


class _Cutter:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.gap: Paragraph | None = None
        self._open: Sentence | None = None

    def close(self) -> None:
        if self._open and self._open.text.strip(" .,"):
            self.events.append(self._open)
        self._open = None
        if self.gap:
            self.events.append(self.gap)
        self.gap = None

    def words(self, part: Words) -> None:
        text = part.text.replace(INLINE, " ").replace(DISPLAY, " ")
        if not text.strip():
            self._current(part).text += " " * bool(text)
            return
        is_after_display = self._open is not None and self._open.text.rstrip().endswith(DISPLAY)
        if is_after_display and not text.lstrip()[0].isupper():
            self.gap = None
        elif is_after_display or self.gap:
            self.close()
        start, cites = 0, iter(part.cites)
        for stop in _STOP.finditer(text):
            if not _ABBREVIATION.search(text, max(0, stop.start() - 12), stop.start()):
                self._extend(part, text[start : stop.start()], cites)
                start = stop.end()
                self.close()
        self._extend(part, text[start:], cites)

    def _extend(self, part: Words, text: str, cites: Iterator[str]) -> None:
        sentence = self._current(part)
        sentence.text += text
        listed = (label for each in islice(cites, text.count("REF")) for label in each.split(","))
        sentence.cites += [*listed, *_TAG.findall(text)]

    def formula(self, part: Inline | Shown) -> None:
        if isinstance(part, Shown):
            self.gap = None
        elif self.gap:
            self.close()
        sentence = self._current(part if isinstance(part, Inline) else part.display)
        sentence.text += INLINE if isinstance(part, Inline) else f" {DISPLAY} "
        sentence.formulas.append(part)
        tokens = part.tokens if isinstance(part, Inline) else part.display.tokens
        last = next((t for t in reversed(tokens) if t.kind != "newline"), None)
        if (last and last.is_sign(".")) or len(sentence.text) > _LONGEST:
            self.close()

    def _current(self, place: Placed) -> Sentence:
        if self._open is None or not self._open.text.strip():
            self._open = Sentence(place)
        return self._open


def _with_afterthoughts(events: list[Event]) -> Iterator[Event]:
    """Join `Here, x is ...` and `The last step uses ...` to the display before them."""
    held: list[Event] = []
    for event in events:
        last = held[0] if held else None
        if isinstance(event, Sentence) and isinstance(last, Sentence):
            clause = _as_a_clause(event.text)
            if clause and last.text.rstrip().endswith(DISPLAY):
                last.text += clause
                last.formulas += event.formulas
                last.cites += event.cites
                del held[1:]
                continue
        if not (isinstance(event, Paragraph) and not event.item and len(held) == 1):
            yield from held
            held = []
        held.append(event)
    yield from held


def _as_a_clause(text: str) -> str:
    if lead := _AFTERTHOUGHT.match(text):
        return f" where {text[lead.end() :]}"
    return f" since {text}" if _GROUNDS.match(text) and DISPLAY not in text else ""
