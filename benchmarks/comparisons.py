"""Counts the comparisons in a document's displays. It shares no code with the reader.

A comparison is one of = < > ≤ ≥ ≠ := in a display, outside all brackets and braces, and not in the
`cases` of a piecewise term.
Those in definitions, side conditions and remarks count too.
"""

import json
import re
from collections import Counter
from pathlib import Path

ENVIRONMENTS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|IEEEeqnarray"
HIDDEN_IN_LATEX = re.compile(
    r"\\\\|\\%|(%[^\n]*|\\iffalse\b.*?\\(?:fi|else)\b|\\end\{document\}.*"
    r"|\\begin\{(verbatim|comment|lstlisting|tikzpicture)\}.*?\\end\{\2\})",
    re.DOTALL,
)
HIDDEN_IN_MARKDOWN = re.compile(
    r"(^ *```(?:\{code[^\n]*|\{?(?:python|r|cpp)[^\n]*)\n.*?^ *```|<!--.*?-->)",
    re.DOTALL | re.MULTILINE,
)
DISPLAY = re.compile(
    r"\$\$(?P<dollars>.*?)\$\$|\\{2,3}\[(?P<escaped>(?![\d.-]+\w\w\]).*?)\\{2,3}\]"
    rf"|\\\[(?P<brackets>.*?)\\\]|\\begin\{{(?P<name>(?:{ENVIRONMENTS})\*?)\}}"
    r"(?P<rows>.*?)\\end\{(?P=name)\}|```\{?math\}?(?:\n *:\w+:[^\n]*)*(?P<fence>.*?)```"
    r"|\\[\\$]|\$(?:[^$\n]|\n(?!\n))+\$",
    re.DOTALL,
)
SHORTHAND = re.compile(r"\\(?:(?:re)?newcommand\*?|def) *\{?(\\[A-Za-z]+)\}? *\{(.*)\}")
WRAPPER = re.compile(
    rf"\\(?:newcommand|def) *\{{?(\\[A-Za-z]+)\}}?(?:\[1\]|#1)\{{\s*\\begin\{{(?:{ENVIRONMENTS})"
)
WORD = re.compile(
    r"\\(?:left|right)(?![a-z]) *(?:\\[A-Za-z]+|\\?.)|\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|\\."
    r"|&[lg]t;|[:<>]?=:?|\n *>|.",
    re.DOTALL,
)
SIGN = re.compile(
    r"[:<>]?=:?|[<>≤≥≠]|&[lg]t;|\\([lg]eq?|[lg]eqslant|[lg]t|neq?|coloneqq?|triangleq|eqqcolon)"
)
STACKED = re.compile(
    r"\\(?:overset|underset|stackrel) *\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\} *\{([^{}]*)\}"
)
OPENS = re.compile(
    r"[(\[{]|\\\{|\\l(angle|brace|brack)|\\left\b.*|\\begin\{(.?cases|.?matrix)\*?\}"
)
CLOSES = re.compile(
    r"[)\]}]|\\\}|\\r(angle|brace|brack)|\\right\b.*|\\end\{(.?cases|.?matrix)\*?\}"
)


def comparisons(path: Path, project: Path) -> Counter[int]:
    """How many comparisons stand on each line. Shorthands are taken from the whole project."""
    is_latex = path.suffix == ".tex"
    text = notebook_text(path) if path.suffix == ".ipynb" else path.read_text(errors="replace")
    text = without(HIDDEN_IN_LATEX if is_latex else HIDDEN_IN_MARKDOWN, text)
    known, wrappers = shorthands(project)
    text = re.sub(r"\\[A-Za-z]+", lambda word: known.get(word[0], word[0]), text)
    text = unwrapped(text, wrappers)
    has_inline_doubles = not is_latex and re.sub(r"\$\$", "", text).count("$") < 4
    found: Counter[int] = Counter()
    for display in DISPLAY.finditer(text):
        if display.lastgroup is None:
            continue
        before = text[text.rfind("\n", 0, display.start()) + 1 : display.start()]
        after = text[display.end() : display.end() + 80].partition("\n")[0]
        is_in_sentence = re.search(r"\w\w", before + after) and "\n" not in display[0]
        if not (display.lastgroup == "dollars" and has_inline_doubles and is_in_sentence):
            line = text.count("\n", 0, display.start(display.lastgroup)) + 1
            found.update(signs(display[display.lastgroup], line, is_quoted=">" in before[:3]))
    return found


def signs(formula: str, line: int, *, is_quoted: bool) -> list[int]:
    """The line of each comparison in a display."""
    found, depth = [], 0
    formula = re.sub(r"\A(\s*)\\begin\{cases\}", r"\1", formula)
    formula = STACKED.sub(lambda note: f"{note[1]} " + "\n" * note[0].count("\n"), formula)
    for word in WORD.findall(formula):
        line += word.count("\n")
        depth = max(0, depth + bool(OPENS.fullmatch(word)) - bool(CLOSES.fullmatch(word)))
        if not depth and SIGN.fullmatch(word if is_quoted else word.strip()):
            found.append(line)
    return found


def shorthands(project: Path) -> tuple[dict[str, str], set[str]]:
    """Macros for a comparison or a display's start or end, and those that display an argument."""
    found, wrappers = {}, set()
    for path in sorted(project.rglob("*")):
        if path.suffix in (".tex", ".sty", ".qmd"):
            text = without(HIDDEN_IN_LATEX, path.read_text(errors="replace"))
            wrappers.update(WRAPPER.findall(text))
            for name, body in SHORTHAND.findall(text):
                body = STACKED.sub(r"\1", body).strip()
                is_end = re.fullmatch(rf"\\(begin|end)\{{({ENVIRONMENTS})\*?\}}", body)
                if is_end or SIGN.fullmatch(body):
                    found[name] = f" {body} "
    return found, wrappers


def unwrapped(text: str, wrappers: set[str]) -> str:
    """The text with `\\eq{...}` written as `\\[...\\]`."""
    words, depths, depth = re.findall(r"\\[A-Za-z]+|\\?.", text, re.DOTALL), [], 0
    for i, word in enumerate(words):
        depth += (word == "{") - (word == "}")
        if word == "{" and words[i - 1] in wrappers:
            words[i] = r"\["
            depths.append(depth - 1)
        elif word == "}" and depths[-1:] == [depth]:
            words[i] = r"\]"
            depths.pop()
    return "".join(words)


def without(hidden: re.Pattern[str], text: str) -> str:
    """The text with what the pattern's first group matches blanked out."""
    return hidden.sub(lambda part: "\n" * part[0].count("\n") if part[1] else part[0], text)


def notebook_text(path: Path) -> str:
    """The Markdown of a notebook that Jupyter saved, each line where it stands in the file."""
    lines, is_markdown = [], False
    for line in path.read_text().splitlines():
        if '"cell_type":' in line:
            is_markdown = "markdown" in line
        string = re.fullmatch(r' *("(?:[^"\\]|\\.)*"),?', line) if is_markdown else None
        lines.append(json.loads(string[1]).rstrip("\n") if string else "")
    return "\n".join(lines)
