"""Walks Markdown, in its dialects. LaTeX's commands inside it are left to the LaTeX scanner.

As in the renderers, mathematics binds more tightly than Markdown's own marks: a line of a formula
that starts with `-` or `>` is no list and no quote.
"""

import html
import re
from collections.abc import Callable
from typing import ClassVar

from bounds.documents.scanning import dialects
from bounds.documents.scanning.commands import DISPLAYS, INNER_DISPLAYS
from bounds.documents.scanning.kinds import head_of
from bounds.documents.scanning.latex import LatexScanner, Project
from bounds.documents.scanning.outline import ASIDE
from bounds.documents.scanning.text import PAR, Text
from bounds.language.latex.macros import Piece
from bounds.language.source import Source

_QUOTES = re.compile(r"(?:[ \t]*>)*")
_LINE = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<blank>(?:[-*_=+][ \t]*){3,}$|$)"
    r"|(?P<fence>`{3,}(?!.*`)|~{3,}|:{3,})(?P<info>.*)"
    r"|(?P<hashes>#{1,6})[ \t](?P<title>.*)"
    r"|(?P<item>[-*+]|\d{1,3}[.)])[ \t]+"
    r"|(?P<note>\[\^[^\]\n]+\]:)"
    r"|(?P<dropped>\|(?!.*\$\$).*\|[ \t]*$|\(\S+\)=[ \t]*$|\[[^\]\n]+\]:(?!.*\$\$).*"
    r"|:[\w-]+:(?: .*)?$)"
    r"|(?P<comment>%.*)"
    r"|(?P<setext>(?!.*(?:\$\$|\\begin|\\\[))\S.*)\n(?P<rule>={3,}|-{3,})[ \t]*$|)",
    re.MULTILINE,
)
_STRONG = re.compile(
    r"[ \t]*(?:(\*{1,3}|_{1,3})(?P<title>[^*_\s][^*]{0,200}?)\1"
    r"|<(b|strong|em|i)>(?P<tagged>[^<]{1,200})</\3>)(?:[ \t]*\([^()$\n]*\))?[.:]?"
)
_MARKS = {
    "words": r"(?:[^\\$`<%*_\[\]{!@&^\n∎□■◻◼Q]|Q(?!\.?E\.?D)|(?<=[^\W_])_(?=[^\W_]))+\n?|\n",
    "comment": r"%[ \t]*(?i:pac)[ \t]*:.*",
    "html_comment": r"<!--",
    "code": r"<(?P<tag>pre|code|script|style)\b|\{%-?\s*(?P<liquid>highlight|comment)\b",
    "include": r"\{\{<\s*include\s+(?P<file>\S+)\s*>\}\}",
    "span": r"(?:\{(?P<role>[\w:-]+)\})?(?P<ticks>`{1,9}+)(?P<inner>[^`\n].{0,999}?)(?P=ticks)(?!`)"
    r"|\$`(?P<quoted>[^`]+)`\$",
    "math": r"\$\$?|\\{1,3}[(\[]|(?<![^\n])\\\$\$"
    rf"|(?P<environment>\\begin\{{(?:{'|'.join(sorted(DISPLAYS | INNER_DISPLAYS))})\*?\}})",
    "citation": r"\[-?@[^\]\n]{1,200}\]|\{%\s*cite[^%]*%\}",
    "reference": r"(?<!\w)@[a-z]+[-:][\w:-]*\w|\\@ref\([^()]*\)",
    "qed": r"[∎□■◻◼]|Q\.?E\.?D\b\.?",
    "markup": r"[*_]+|!\[[^\]\n]{0,500}\]\([^()\n]*\)|\[\^[^\]\s]{1,50}\]|\^\[[^\[\]]{0,999}\]"
    r"|\[(?=[^\[\]]{0,300}\][(\[])|\]\((?:[^()\n]|\([^()\n]*\))*\)|\]\[[\w -]*\]"
    r"|</?[A-Za-z][\w-]*(?:\s[^<>$]*|/|:[^<>\s]*)?>|\{%[^%]*%\}|\{[#.:][^{}\n]*\}",
    "escape": r"\\[^A-Za-z\n]|&#?\w+;",
    "sign": r"[^\\]|\\(?![A-Za-z])",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()))
_IN_TITLE = re.compile(r"\{[#.:][^{}]*\}|\]\([^()]*\)|<[^<>]*>|[*`$#\[]")


class MarkdownScanner(LatexScanner):
    """Scans a Markdown file, or a cell of a notebook."""

    def __init__(self, project: Project, source: Source, stream: Text, *, kramdown: bool) -> None:
        super().__init__(project, source, stream)
        self._kramdown = kramdown
        self._fences: list[str] = []
        self._lists: list[int] = []
        self._is_titled = True
        self._after_blank = True
        self._line = self._content = -1

    def run(self) -> None:
        """Scan to the end."""
        super().run()
        self._outline.close(ASIDE, self._stream.end)
        self._end_lists(-1, self._stream.end)
        self._outline.paragraph(self._stream.end)

    def _running_text(self) -> None:
        """Go on to the next of LaTeX's commands."""
        stream = self._stream
        while stream.is_direct and (position := stream.position) < stream.end:
            self._comments(position)
            if position > self._line and stream.text[position - 1 : position] in ("", "\n"):
                self._line = position
                self._start_line()
            elif self._outline.may_head and self._run_in():
                continue
            elif found := stream.match(_MARK):
                self._MARKED[found.lastgroup or ""](self, found)
            else:
                return

    def _end_input(self, _: str, __: int) -> None:
        """Markdown goes on after an `\\end{document}`."""

    def _start_line(self) -> None:
        stream, outline = self._stream, self._outline
        quotes = stream.match(_QUOTES)
        stream.quotes = quotes[0].count(">") if quotes else 0
        line = stream.match(_LINE)
        assert line
        offset, indent, self._content = line.end("indent"), len(line["indent"]), line.end()
        after_blank, self._after_blank = self._after_blank, line["blank"] is not None
        if self._after_blank or line["note"]:
            outline.close(ASIDE, offset)
        if self._after_blank:
            self._break("", offset)
            return
        is_titled, self._is_titled = self._is_titled, True
        if line["item"]:
            self._list_item(indent, offset)
        elif after_blank or line["hashes"]:
            self._end_lists(indent - 1, offset)
        if line["fence"]:
            self._fence(line)
        elif line["note"]:
            outline.open(ASIDE, ASIDE, offset, is_quiet=True)
        elif line["comment"]:
            stream.note_comment(*line.span("comment"))
        elif (title := line["title"] or line["setext"]) and is_titled:
            level = len(line["hashes"] or "") or (1 if "=" in line["rule"] else 2)
            outline.heading(offset, level, " ".join(_IN_TITLE.sub("", title).split()))
        elif line["dropped"] and line["dropped"].startswith(":label:"):
            outline.label(line["dropped"][7:].strip())

    def _list_item(self, indent: int, offset: int) -> None:
        self._end_lists(indent + 1, offset)
        if not self._lists or indent > self._lists[-1] + 1:
            self._lists.append(indent)
            self._outline.open(f"list {indent}", "list", offset, is_soft=True)
        self._outline.item(offset)

    def _end_lists(self, indent: int, offset: int) -> None:
        """End the lists that are indented further."""
        while self._lists and self._lists[-1] > indent:
            self._outline.close(f"list {self._lists.pop()}", offset)

    def _run_in(self) -> bool:
        stream = self._stream
        found = _STRONG.match(stream.text, stream.position, stream.end)
        head = found and head_of(found["title"] or found["tagged"])
        if not (found and head):
            return False
        self._outline.run_in(head[0], found.start())
        start, end = found.span("title" if found["title"] else "tagged")
        stream.position = start + head[1] if start + head[1] < end else found.end()
        return True

    def _fence(self, line: re.Match[str]) -> None:
        stream, outline, fences = self._stream, self._outline, self._fences
        fence, offset, info = line["fence"], line.start("fence"), line["info"].strip(" \t:")
        if (
            not info
            and fences
            and (fence.startswith(fences[-1]) or fence[0] == ":" == fences[-1][0])
        ):
            self._end_lists(len(line["indent"]) - 1, offset)
            outline.close(f"fence {len(fences)}", offset)
            fences.pop()
            return
        block = dialects.fenced(fence, info)
        if block.content == "prose":
            fences.append(fence)
            outline.paragraph(offset)
            outline.open(f"fence {len(fences)}", block.kind, offset)
            outline.refer(block.refers_to)
            self._is_titled = not block.kind
            if block.label:
                outline.label(block.label)
            return
        closing = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE)
        found = closing.search(stream.text, line.end(), stream.end)
        end, stream.position = found.span() if found else (stream.end, stream.end)
        if block.content == "math":
            start = dialects.past_options(stream.text, line.end() - len(block.argument), end)
            self._display(self._pieces(start, end, empty_line=r"\\"), offset)
            if label := dialects.LABEL_OPTION.search(stream.text, line.end(), start):
                outline.label_display(label[1])
        elif block.content == "file":
            self._project.follow(block.argument.strip(), offset)

    def _math(self, found: re.Match[str]) -> None:
        stream, opener, offset = self._stream, found[0].removeprefix(r"\$$") or "$$", found.start()
        if opener in self._macros:
            stream.position = offset
            self._piece(*stream.take())
            return
        span = dialects.closer_span(opener, stream.text, found.end(), stream.end)
        if span is None:
            is_bracket = opener == r"\[" and dialects.opens_formula(stream.ahead(80))
            if is_bracket or found[0] == "$$" or found["environment"]:
                self._unclosed(f"{opener} is never closed by {dialects.closer_for(opener)}", offset)
            else:
                self._outline.words(opener[-1], offset)
            return
        inner, stream.position = stream.text[found.end() : span[0]], span[1]
        if opener[-1] == "[" and not dialects.opens_formula(inner):
            self._outline.words("CITE", offset)
            return
        is_inline = found[0] in ("$", r"\$$") or opener[-1] == "("
        if found[0] == "$$" and self._kramdown and not dialects.ROWS.search(inner):
            is_first = not stream.text[max(self._content, offset - 80) : offset].strip()
            is_inline = not (is_first and dialects.LINE_END.match(stream.text, span[1]))
        start, end = (offset, span[1]) if found["environment"] else (found.end(), span[0])
        formula = self._pieces(start, end, is_escaped=opener.startswith("\\\\"))
        (self._inline if is_inline else self._display)(formula, offset)
        if not is_inline and (label := dialects.LABEL_AFTER.match(stream.text, span[1])):
            self._outline.label_display(label[1])

    def _pieces(
        self, start: int, end: int, *, is_escaped: bool = False, empty_line: str = " "
    ) -> list[Piece]:
        """The pieces of a formula that stands between these places."""
        text, places = dialects.unescaped(self._stream.text[start:end], is_escaped=is_escaped)
        inner, found = Text(text), []
        inner.quotes = self._stream.quotes
        while inner.peek():
            word, place = inner.take()
            found.append(Piece(empty_line if word == PAR else word, start + places[place]))
        self._stream.comments += ((start + places[a], start + places[b]) for a, b in inner.comments)
        self._stream.offset = end
        return found

    def _span(self, found: re.Match[str]) -> None:
        role = found["role"] or ""
        if role == "math" or found["quoted"]:
            span = found.span("inner" if role else "quoted")
            self._inline(self._pieces(*span), found.start())
        elif "cite" not in role and (role == "eq" or role.endswith("ref")):
            self._outline.reference(found["inner"].rpartition("<")[2].rstrip(">"), found.start())
        else:
            self._outline.words("CITE" if "cite" in role else found["inner"], found.start())

    def _pointer(self, found: re.Match[str]) -> None:
        self._outline.reference(found[0].removeprefix(r"\@ref").strip("@()"), found.start())

    def _comment(self, found: re.Match[str]) -> None:
        self._stream.note_comment(*found.span())

    def _html_comment(self, found: re.Match[str]) -> None:
        stream = self._stream
        stream.skip_past("-->")
        is_closed = stream.text.endswith("-->", 0, stream.position)
        stream.note_comment(found.end(), stream.position - 3 * is_closed)

    def _code(self, found: re.Match[str]) -> None:
        closer = f"</{found['tag']}>" if found["tag"] else f"end{found['liquid']}"
        if self._stream.text.find(closer, found.end(), self._stream.end) >= 0:
            self._stream.skip_past(closer)

    def _include(self, found: re.Match[str]) -> None:
        self._project.follow(found["file"].strip("\"'"), found.start())

    def _text(self, found: re.Match[str]) -> None:
        printed = {"citation": "CITE", "markup": ""}
        text = printed.get(found.lastgroup or "", found[0])
        if found.lastgroup == "escape":
            text = html.unescape(text.removeprefix("\\"))
        self._outline.words(text, found.start())

    def _qed_mark(self, found: re.Match[str]) -> None:
        self._outline.end_run_in(found.start())

    _MARKED: ClassVar[dict[str, Callable[["MarkdownScanner", re.Match[str]], None]]] = {
        **dict.fromkeys(_MARKS, _text),
        "comment": _comment,
        "html_comment": _html_comment,
        "code": _code,
        "include": _include,
        "span": _span,
        "reference": _pointer,
        "math": _math,
        "qed": _qed_mark,
    }
