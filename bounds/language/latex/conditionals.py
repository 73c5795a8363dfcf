"""TeX's and LaTeX's conditionals, as far as they can be decided without typesetting.

Where a test cannot be decided, running text is read through both branches, and a formula keeps
the command, so that it is not read at all.
"""

import operator
import re
from collections.abc import Callable, Mapping

from bounds.language.latex.macros import ABSENT, TRUE, Macro, Piece, Stream, spelled, texts
from bounds.language.limits import MAX_NESTING
from bounds.language.source import ReadError

_ORDER = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_NOTHING = (r"\relax", r"\undefined", r"\@undefined")
_OF_TEX = re.compile(r"\\if(x|num|dim|odd|case|cat|csname|defined|true|false|[hvm]mode|)")


def is_defined(name: str, known: Mapping[str, Macro]) -> bool:
    """Whether the name is a macro, and has not been let to nothing."""
    return name in known and known[name].alias not in _NOTHING


def opens_branch(word: str, stream: Stream) -> bool:
    """Whether a `\\fi` belongs to this command. LaTeX's own tests take braces instead."""
    if not word.startswith(r"\if") or word == r"\iff":
        return False
    return bool(_OF_TEX.fullmatch(word)) or (stream.peek() != "{" and word not in CHOICES)


def branch(word: str, stream: Stream, known: Mapping[str, Macro]) -> bool:
    """Go to the branch that an `\\if...` selects. Returns whether its test was decided."""
    holds = _test(word, stream, known)
    stream.guessed |= holds is None
    if holds is not False or skip_branch(stream, known, r"\else"):
        stream.branches.append(holds is not None)
    return holds is not None


def skip_branch(stream: Stream, known: Mapping[str, Macro], other: str = "") -> bool:
    """Skip to the matching `\\fi`, or to `other`. Returns whether it was `other`."""
    depth, offset, mark = 0, stream.offset, stream.mark()
    taken: list[Piece] = []
    while stream.peek() and depth <= MAX_NESTING:
        taken.append(stream.take())
        word = taken[-1].text
        if not depth and word in (r"\fi", other):
            return word == other
        if word.startswith(r"\if") and (len(taken) < 2 or taken[-2].text != r"\newif"):
            depth += opens_branch(known[word].alias if word in known else word, stream)
        depth -= word == r"\fi"
    stream.rewind(mark, taken)
    raise ReadError(r"a conditional is never closed by \fi", offset)


def _test(word: str, stream: Stream, known: Mapping[str, Macro]) -> bool | None:
    match word:
        case r"\iftrue" | r"\iffalse":
            return word == r"\iftrue"
        case r"\ifmmode":
            return stream.is_math
        case r"\ifdefined":
            return is_defined(_next(stream), known)
        case r"\ifx":
            return _meaning(stream, known) == _meaning(stream, known)
        case r"\if":
            return _character(stream, known) == _character(stream, known)
        case r"\ifnum":
            left, sign = _number(stream, known), _next(stream)
            right = _number(stream, known)
            return (
                _ORDER[sign](int(left), int(right)) if left and right and sign in _ORDER else None
            )
    return None


def _next(stream: Stream) -> str:
    stream.skip_blanks()
    return stream.take().text


def _meaning(stream: Stream, known: Mapping[str, Macro]) -> Macro | str | None:
    """A command that is no macro is taken for a symbol in a formula, and else for undefined."""
    word = _next(stream)
    if is_defined(word, known):
        return known[word]
    is_undefined = word in _NOTHING or (word.startswith("\\") and not stream.is_math)
    return None if is_undefined else word


def _value(word: str, known: Mapping[str, Macro]) -> str:
    return "".join(known[word].body) if word in known and not known[word].parameters else word


def _character(stream: Stream, known: Mapping[str, Macro]) -> str:
    """The next character, where all commands count as the same one."""
    word = _next(stream)
    if word == r"\detokenize":
        return spelled(stream.argument())[:1].replace("\\", "/") or _character(stream, known)
    return _value(word, known)[:1]


def _number(stream: Stream, known: Mapping[str, Macro]) -> str:
    digits = _value(_next(stream), known).strip()
    while stream.peek().isdigit():
        digits += stream.take().text
    return digits if re.fullmatch("[0-9]{1,10}", digits) else ""


def _if_then_else(stream: Stream, known: Mapping[str, Macro]) -> bool | None:
    test = Stream(stream.argument())
    is_negated = test.accept(r"\not") or test.accept(r"\NOT")
    word, holds = _next(test), None
    if word == r"\equal":
        first, second = ([_value(t, known) for t in texts(test.argument())] for _ in range(2))
        holds = "".join(first) == "".join(second)
    elif word == r"\isempty":
        holds = not spelled(test.argument())
    elif word == r"\isundefined":
        holds = not is_defined(spelled(test.argument()), known)
    elif word == r"\boolean" and (switch := known.get(rf"\if{spelled(test.argument())}")):
        holds = switch.alias == r"\iftrue"
    test.skip_blanks()
    return None if holds is None or test.peek() else holds != is_negated


_Test = Callable[[Stream, Mapping[str, Macro]], bool | None]
_OF_ARGUMENT: dict[str, _Test] = {
    "Boolean": lambda stream, _: spelled(stream.argument()) == TRUE,
    "NoValue": lambda stream, _: spelled(stream.argument()) == ABSENT,
    "Value": lambda stream, _: spelled(stream.argument()) != ABSENT,
    "Blank": lambda stream, _: not spelled(stream.argument()),
}

# Tests whose branches are arguments: the test, and which of True and False have a branch.
CHOICES: dict[str, tuple[_Test, str]] = {
    rf"\If{name}{branches}": (test, branches)
    for name, test in _OF_ARGUMENT.items()
    for branches in ("TF", "T", "F")
} | {
    r"\ifblank": (_OF_ARGUMENT["Blank"], "TF"),
    r"\ifstrempty": (_OF_ARGUMENT["Blank"], "TF"),
    r"\ifempty": (_OF_ARGUMENT["Blank"], "TF"),
    r"\notblank": (_OF_ARGUMENT["Blank"], "FT"),
    r"\ifdef": (lambda stream, known: is_defined(spelled(stream.argument()), known), "TF"),
    r"\ifundef": (lambda stream, known: is_defined(spelled(stream.argument()), known), "FT"),
    r"\ifthenelse": (_if_then_else, "TF"),
}


def choose(word: str, stream: Stream, known: Mapping[str, Macro]) -> bool:
    """Keep the branch that one of `CHOICES` selects. Returns whether its test was decided."""
    test, names = CHOICES[word]
    holds = test(stream, known)
    branches = {name == "T": stream.argument() for name in names}
    stream.guessed |= holds is None
    stream.put_back(*(branches.values() if holds is None else [branches.get(holds, [])]))
    return holds is not None
