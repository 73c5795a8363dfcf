"""The commands that define macros and environments, and how each is read.

An environment is two macros, named `\\begin{name}` and `\\end{name}`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from bounds.language.latex.macros import Macro, Parameter, Piece, Stream, spelled, texts
from bounds.language.source import ReadError

Definitions: TypeAlias = dict[str, Macro]
_Definer: TypeAlias = Callable[[str, Stream, Mapping[str, Macro]], Definitions]

_SIZE = (
    Parameter("flag", "*", numbered=False),
    Parameter("optional", "[", ("]",), numbered=False),
)
_LONGEST_PATTERN = 100


def signature(specification: list[Piece]) -> tuple[Parameter, ...]:
    """The parameters that a specification such as `s O{1} m` stands for."""
    return tuple(_parameters(Stream(specification)))


def _parameters(stream: Stream) -> Iterator[Parameter]:
    while stream.peek():
        letter = stream.take().text
        kind = letter.lower()
        if letter in (">", "="):
            stream.argument()
        elif kind in ("m", "v"):
            yield Parameter()
        elif kind in ("s", "t"):
            yield Parameter("flag", "*" if kind == "s" else spelled(stream.argument()))
        elif kind in ("o", "g", "d", "r"):
            pair = {"o": "[]", "g": "{}"}.get(kind) or texts(stream.argument() + stream.argument())
            found = Parameter("optional", "".join(pair[:1]), ("".join(pair[1:]),))
            yield found._replace(default=texts(stream.argument())) if letter.isupper() else found
        elif kind == "u":
            yield Parameter("delimited", closer=texts(stream.argument()) or (" ",))
        elif kind == "e":
            marks = spelled(stream.argument())
            defaults = Stream(stream.argument() if letter == "E" else ())
            for found in (Parameter("script", mark) for mark in marks):
                yield (
                    found._replace(default=texts(defaults.argument())) if defaults.peek() else found
                )


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    """The parameters that `[2][default]` stands for."""
    count, default = spelled(stream.option() or ()), stream.option()
    parameters = [Parameter()] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if default is not None:
        parameters[:1] = [Parameter("optional", "[", ("]",), texts(default))]
    return tuple(parameters)


def _body(stream: Stream) -> tuple[str, ...]:
    return texts(stream.argument())


def _command(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    parameters = _counted(stream)
    return {name: Macro(_body(stream), parameters)}


def _document_command(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    parameters = signature(stream.argument())
    return {name: Macro(_body(stream), parameters)}


def _def(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    stream.skip_blanks()
    parameters: list[Parameter] = []
    for _count in range(_LONGEST_PATTERN):
        text = stream.take().text
        if text == "{":
            return {name: Macro(texts(stream.until("}")), tuple(parameters))}
        if text.startswith("#"):
            parameters.append(Parameter())
        elif text == " " and stream.peek() == "{":
            continue
        elif parameters and parameters[-1].numbered:
            parameters[-1] = Parameter("delimited", closer=(*parameters[-1].closer, text))
        else:
            parameters.append(Parameter("flag", text, numbered=False))
        if len(text) > 2 and text.startswith("\\"):
            stream.skip_blanks()
    raise ReadError(f"the definition of {name} has no body", stream.offset)


def _expanded_def(name: str, stream: Stream, known: Mapping[str, Macro]) -> Definitions:
    """Macros without arguments are written out at once, so the body may use the old meaning."""
    macro = _def(name, stream, known)[name]
    body: list[str] = []
    for before, text in zip(("", *macro.body), macro.body, strict=False):
        inner = known.get(text) if before != r"\noexpand" else None
        is_plain = inner and not (inner.parameters or inner.alias)
        body += inner.body if inner and is_plain else [text] * (text != name)
    return {name: Macro(tuple(body), macro.parameters)}


def _let(name: str, stream: Stream, known: Mapping[str, Macro]) -> Definitions:
    stream.accept("=")
    other = spelled(stream.argument())
    return {name: known.get(other, Macro(alias=other))}


def _operator(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    return {name: Macro((r"\operatorname", "{", *_body(stream), "}"))}


def _paired(form: str) -> _Definer:
    """`form` has a letter for each argument: before, left, right, after and inside."""

    def define(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
        parameters = _counted(stream) if "i" in form else (Parameter(),)
        part = {"b": (), "a": (), "i": ("#1",)} | {letter: _body(stream) for letter in form}
        left, right = (r"\left", *(part["l"] or ".")), (r"\right", *(part["r"] or "."))
        body = (*part["b"], *left, *part["i"], *right, *part["a"])
        return {name: Macro(body, _SIZE + parameters)}

    return define


def _environment_of(
    name: str, parameters: tuple[Parameter, ...], begin: tuple[str, ...], end: tuple[str, ...]
) -> Definitions:
    return {rf"\begin{{{name}}}": Macro(begin, parameters), rf"\end{{{name}}}": Macro(end)}


def _around(body: tuple[str, ...], content: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The code before and after an environment's content. Content that is not used is hidden."""
    if content not in body:
        return (r"\begin", *"{comment}"), ()
    return body[: body.index(content)], body[body.index(content) + 1 :]


def _environment(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    return _environment_of(name, _counted(stream), _body(stream), _body(stream))


def _document_environment(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    specification = stream.argument()
    parameters, begin, end = signature(specification), _body(stream), _body(stream)
    if spelled(specification).endswith("b"):
        begin, end = _around(begin + end, f"#{len(parameters) + 1}")
    return _environment_of(name, parameters, begin, end)


def _environ(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    return _environment_of(name, _counted(stream), *_around(_body(stream), r"\BODY"))


def _switch(name: str, stream: Stream, _: Mapping[str, Macro]) -> Definitions:
    setters = {
        f"\\{name[3:]}{value}": Macro((r"\global", r"\let", name, rf"\if{value}"))
        for value in ("true", "false")
    }
    return {name: Macro(alias=r"\iffalse"), **setters}


def _named(definer: _Definer, names: str) -> dict[str, _Definer]:
    return {f"\\{name}": definer for name in names.split()}


def _family(definer: _Definer, ending: str) -> dict[str, _Definer]:
    return {f"\\{verb}{ending}": definer for verb in ("New", "Renew", "Provide", "Declare")}


DEFINERS: dict[str, _Definer] = (
    _named(_command, "newcommand renewcommand providecommand DeclareRobustCommand")
    | _named(_command, "newrobustcmd renewrobustcmd providerobustcmd")
    | _family(_document_command, "DocumentCommand")
    | _family(_document_command, "ExpandableDocumentCommand")
    | _named(_def, "def gdef")
    | _named(_expanded_def, "edef xdef")
    | _named(_let, "let LetLtxMacro")
    | _family(_let, "CommandCopy")
    | _named(_operator, "DeclareMathOperator")
    | _named(_paired("lr"), "DeclarePairedDelimiter")
    | _named(_paired("lri"), "DeclarePairedDelimiterX")
    | _named(_paired("blrai"), "DeclarePairedDelimiterXPP")
    | _named(_environment, "newenvironment renewenvironment")
    | _family(_document_environment, "DocumentEnvironment")
    | _named(_environ, "NewEnviron RenewEnviron")
    | _named(_switch, "newif")
)
