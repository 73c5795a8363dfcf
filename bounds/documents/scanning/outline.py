"""Collects the parts of a document, and keeps its blocks properly nested."""

from collections import Counter
from dataclasses import dataclass, replace

from bounds.documents.parts import (
    Begin,
    Comment,
    Display,
    End,
    Heading,
    Inline,
    Paragraph,
    Part,
    Unreached,
    Words,
)
from bounds.documents.scanning.kinds import head_of
from bounds.language.source import Source

RUN_IN = "run-in"
ASIDE = "footnote"


@dataclass(slots=True)
class _Block:
    """`place` is where its `Begin` stands, if it has one. A `soft` block has no end mark."""

    name: str
    parts: list[Part]
    place: int | None
    is_soft: bool
    is_quiet: bool
    is_labelled: bool = False


class Outline:
    """The parts so far. `source` is the file that is being read.

    `is_fresh` says that the paragraph is still empty. While `is_quiet`, as in a table, running
    text is dropped and displays are kept. While `is_muted`, all is dropped.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_fresh = True
        self.is_muted = False
        self._main: list[Part] = []
        self._asides: list[Part] = []
        self._parts = self._main
        self._words: list[str] = []
        self._cites: list[str] = []
        self._words_at = (source, 0)
        self._blocks: list[_Block] = []
        self._open: Counter[str] = Counter()

    @property
    def is_quiet(self) -> bool:
        """Whether running text is being dropped."""
        return self.is_muted or bool(self._blocks and self._blocks[-1].is_quiet)

    @property
    def may_head(self) -> bool:
        """Whether emphasised words here would be the first of a paragraph."""
        return self.is_fresh and not self.is_quiet

    @property
    def innermost(self) -> str:
        """The name of the innermost block."""
        return self._blocks[-1].name if self._blocks else ""

    def finished(self) -> list[Part]:
        """All the parts, with every block closed."""
        end = len(self.source.text)
        while self._blocks:
            self._pop(end)
        self.paragraph(end)
        return self._main

    def words(self, text: str, offset: int) -> None:
        """Add running text. Each line of the file makes its own `Words`."""
        is_blank = text.isspace()
        if not text or self.is_quiet or (is_blank and self.is_fresh):
            return
        if not self._words:
            self._words_at = (self.source, offset)
        self._words.append(text)
        self.is_fresh = False
        if text[-1] == "\n":
            self._flush()

    def reference(self, label: str, offset: int) -> None:
        """Add a reference to the running text."""
        self._cites += [label] * (not self.is_quiet)
        self.words("REF", offset)

    def label_display(self, label: str) -> None:
        """Give a label to the display that was added last, if nothing has followed it."""
        if self._parts and isinstance(last := self._parts[-1], Display):
            self._parts[-1] = replace(last, labels=(*last.labels, label))

    def add(self, part: Part) -> None:
        """Add a part that is no running text."""
        if self.is_muted or (isinstance(part, Inline) and self.is_quiet):
            return
        self._flush()
        (self._main if isinstance(part, Comment) else self._parts).append(part)
        if isinstance(part, Inline | Display | Unreached) and self._parts is self._main:
            self.is_fresh = False

    def paragraph(self, offset: int, *, item: bool = False) -> None:
        """End the paragraph, and give the footnotes in it that hold a display."""
        if self.is_quiet:
            return
        if item or not self.is_fresh:
            self.add(Paragraph(self.source, offset, item))
        self._main += self._asides
        self._asides.clear()
        self.is_fresh = True

    def item(self, offset: int) -> None:
        """Start an item of a list."""
        self.end_run_in(offset)
        self.paragraph(offset, item=True)

    def heading(self, offset: int, level: int, title: str) -> None:
        """Add a heading. One such as `Proof of Lemma 2` also starts a block."""
        while self._blocks and self._blocks[-1].is_soft:
            self._pop(offset)
        self.paragraph(offset)
        self.add(Heading(self.source, offset, level, title))
        if (head := head_of(title)) and head[0] != "notation":
            self.run_in(head[0], offset)

    def run_in(self, kind: str, offset: int, refers_to: tuple[str, ...] = ()) -> None:
        """Start a block that only a bold or emphasised word announces."""
        self.end_run_in(offset)
        self.open(RUN_IN, kind, offset, is_soft=True)
        self.refer(refers_to)

    def end_run_in(self, offset: int) -> None:
        """End such a block, if it is the innermost."""
        if self.innermost == RUN_IN:
            self._pop(offset)

    def open(
        self, name: str, kind: str, offset: int, *, is_soft: bool = False, is_quiet: bool = False
    ) -> None:
        """Start a block, which `close(name)` ends. Without a `kind` it gives no parts."""
        self._flush()
        if kind == ASIDE:
            self._parts = self._asides
        elif kind and kind != "list" and not is_quiet:
            self.paragraph(offset)
        place = len(self._parts) if kind and not self.is_muted else None
        if place is not None:
            self.add(Begin(self.source, offset, kind))
        self._blocks.append(_Block(name, self._parts, place, is_soft, is_quiet or self.is_quiet))
        self._open[name] += 1

    def close(self, name: str, offset: int) -> None:
        """End the innermost block of that name, and all inside it."""
        while self._open[name] and self._pop(offset) != name:
            pass

    def label(self, label: str) -> None:
        """Give the innermost block its label, unless it has one."""
        block = self._blocks[-1] if self._blocks else None
        if block and not block.is_labelled and (begin := self._begin()) and begin.kind != "list":
            block.is_labelled = True
            block.parts[block.place or 0] = replace(begin, label=label)

    def refer(self, labels: tuple[str, ...]) -> None:
        """Note labels that the title of the innermost block refers to."""
        if labels and (begin := self._begin()):
            block = self._blocks[-1]
            block.parts[block.place or 0] = replace(begin, refers_to=begin.refers_to + labels)

    def _begin(self) -> Begin | None:
        block = self._blocks[-1] if self._blocks else None
        part = block.parts[block.place] if block and block.place is not None else None
        return part if isinstance(part, Begin) else None

    def _pop(self, offset: int) -> str:
        self._flush()
        begin, block = self._begin(), self._blocks.pop()
        self._open[block.name] -= 1
        if begin and block.is_quiet and block.parts[-1] is begin:
            block.parts.pop()
        elif begin:
            block.parts.append(End(self.source, offset))
            self.is_fresh = self.is_fresh or not block.is_quiet
        self._parts = self._blocks[-1].parts if self._blocks else self._main
        return block.name

    def _flush(self) -> None:
        if self._words:
            text = "".join(self._words).replace("\n", " ")
            self._parts.append(Words(*self._words_at, text, tuple(self._cites)))
            self._words.clear()
            self._cites.clear()
