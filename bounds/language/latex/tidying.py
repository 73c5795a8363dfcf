"""Settles what single tokens leave open: compound signs, gaps, and braces that do nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bounds.language.grammar import COMPARISONS
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.bars import with_bars_paired
from bounds.language.latex.kinds import ends_operand, is_command, sign_of
from bounds.language.source import Token

LONE = (*COMPARISONS, ":=", "=:", "iff", "implies", "if", "+", "-", "*", "/")

_COMPOUND = {
    (":", "="): ":=",
    ("=", ":"): "=:",
    ("<", "="): "<=",
    (">", "="): ">=",
    ("<", "<"): r"\ll",
    (">", ">"): r"\gg",
    (r"\not", "="): "!=",
    (r"\perp", r"\perp"): r"\perp",
    (".", "."): r"\dots",
    (r"\dots", "."): r"\dots",
    (r"\dots", r"\dots"): r"\dots",
    (r"\arg", r"\min"): r"\argmin",
    (r"\arg", r"\max"): r"\argmax",
    (r"\lim", r"\sup"): r"\limsup",
    (r"\lim", r"\inf"): r"\liminf",
} | {(r"\not", plain): negated for negated, plain in tex.NEGATED.items()}
_ONE_SYMBOL = re.compile(r"s|[A{]*a\}*(_(a|\{[^{}]*\}))?'*|A\{1\}")
_BEFORE_TERM = frozenset({*tex.RELATIONS, *tex.INFIX, "(", "|"} - {"<", "*"})
_SPACED = frozenset(
    {*LONE, *tex.RELATIONS, *tex.BRACKETS, *tex.CLOSERS, "|", ",", r"\|"} - {"{", "}"}
)
_UNSTYLED = _SPACED | tex.OPERATORS | {r"\top", r"\dots"}
_ABBREVIATIONS = ("s.t.", "i.e.", "a.s.", "a.e.", "w.p.", "w.h.p.", "i.i.d.")
_BIG = {f"\\{name}": f"\\big{name}" for name in ("cup", "cap", "wedge", "vee", "otimes", "oplus")}
_TAKE_ONE = ("^", "_", r"\frac")
_LONGEST_SYMBOL = 24


def tidied(tokens: Sequence[Token], spaces: Mapping[int, int]) -> list[Token]:
    """The tokens as the parser takes them, given how many wide blanks stand before each."""
    tokens = _with_gaps(tokens, spaces) if spaces else tokens
    return with_bars_paired(_without_idle_braces(_systems(_unbraced(_joined(_angled(tokens))))))


def _with_gaps(tokens: Sequence[Token], spaces: Mapping[int, int]) -> list[Token]:
    """Blanks between two statements part them, as in `a \\le b \\;\\; x > 0`."""
    gaps: set[int] = set()
    depth, states, pending = 0, False, None
    for i, token in enumerate(tokens):
        sign = sign_of(token)
        starts = token.kind == "name" or sign in tex.OPERATORS or sign in tex.ACCENTS
        starts = starts or token.kind == "number" or sign in ("(", "|", r"\|", "(|", "(‖", r"\frac")
        if i in spaces and states and starts and not depth and ends_operand(tokens[i - 1]):
            ahead = [each.text for each in tokens[i + 1 : i + 5]]
            is_range = ahead[:1] == ["in"] or ahead[:1] + ahead[2:3] == ["=", ","]
            if tokens[i - 1].kind != "text" and (spaces[i] > 1 or is_range):
                pending = i if pending is None else pending
        depth = max(0, depth + (sign in tex.BRACKETS) - (sign in tex.CLOSERS))
        if token.kind in ("newline", "text") or sign in (r"\quad", ",", "iff", "implies"):
            if not depth or token.kind == "newline":
                depth, states, pending = 0, token.text == " for all ", None
        elif sign in tex.RELATIONS and not depth:
            gaps |= set() if pending is None else {pending}
            states, pending = True, None
    return [
        each
        for i, token in enumerate(tokens)
        for each in ([replace(token, kind="sign", text=r"\quad")] if i in gaps else []) + [token]
    ]


def _angled(tokens: Sequence[Token]) -> list[Token]:
    """`<x, y>` is an inner product where its signs cannot be comparisons."""
    found = list(tokens)
    start, commas = None, 0
    for i, token in enumerate(tokens):
        sign = sign_of(token)
        commas += sign == ","
        if sign == ">" and start is not None and commas == 1:
            before = sign_of(tokens[start - 1]) if start else ""
            after = sign_of(tokens[i + 1]) if i + 1 < len(tokens) else "}"
            is_joined = after == "=" and tokens[start + 1].kind != "number" and start == 0
            if is_joined or before in _BEFORE_TERM or after in (*tex.CLOSERS, "<=", ">=", "^"):
                found[start], found[i] = replace(tokens[start], text="⟨"), replace(token, text="⟩")
        if sign in tex.RELATIONS or sign in ("&", r"\quad") or token.kind in ("text", "newline"):
            start, commas = i if sign == "<" else None, 0
    return found


def _unbraced(tokens: Sequence[Token]) -> list[Token]:
    """Drop braces round a whole comparison, as in `{\\color{red} a < b}`."""
    opened: list[int] = []
    stating: set[int] = set()
    dropped: set[int] = set()
    for i, sign in enumerate(map(sign_of, tokens)):
        if sign in tex.BRACKETS:
            opened.append(i)
        elif opened and sign in tex.RELATIONS:
            stating.add(opened[-1])
        elif opened and sign in tex.CLOSERS:
            start = opened.pop()
            before = sign_of(tokens[start - 1]) if start else ""
            is_argument = before in ("_", "^") or before in tex.MOMENTS or is_command(before)
            if start in stating and (tokens[start].text, sign) == ("{", "}") and not is_argument:
                dropped |= {start, i}
    return [token for i, token in enumerate(tokens) if i not in dropped]


def _joined(tokens: Sequence[Token]) -> list[Token]:
    """Make one sign of `:=`, and drop braces that only adjust the space round a sign."""
    found: list[Token] = []
    for token in tokens:
        found.append(token)
        if token.kind != "sign":
            continue
        *_, before, first, second, last = ["", "", "", *map(sign_of, found[-4:])]
        if (second, last) in _COMPOUND and first not in ("^", "_"):
            found[-2:] = [replace(found[-2], text=_COMPOUND[second, last])]
        elif last == "." and (start := _abbreviation(found)) is not None:
            words = "".join(token.text for token in found[start:])
            found[start:] = [replace(found[start], kind="text", text=words)]
        elif last == "_" and second in _BIG and not (len(found) > 2 and ends_operand(found[-3])):
            found[-2] = replace(found[-2], text=_BIG[second])
        elif first == second == last == "*":
            found[-3:] = [replace(found[-3], text=r"\dots")]
        elif (second, last) == ("{", "}") and first not in (r"\frac", r"\sqrt"):
            del found[-3 if first in ("^", "_") else -2 :]
        elif (first, last) == ("{", "}") and before in tex.FONTS and second in _UNSTYLED:
            found[-4:] = [found[-2]]
        elif (first, last) == ("{", "}") and second in _SPACED and before not in _TAKE_ONE:
            found[-3:] = [found[-2]]
    return found


def _abbreviation(tokens: Sequence[Token]) -> int | None:
    """Where `s.t.` or the like starts, if the tokens end with it."""
    ending = "".join(token.text for token in tokens[-6:])
    found = next((words for words in _ABBREVIATIONS if ending.endswith(words)), None)
    start = len(tokens) - len(found or "")
    return start if found and start >= 0 and tokens[start].text == found[0] else None


def _systems(tokens: Sequence[Token]) -> list[Token]:
    """A table after a lone `\\{` is `cases`, and cases that are a whole row are rows themselves."""
    found: list[Token] = []
    opened: list[int] = []
    for i, token in enumerate(tokens):
        found.append(token)
        if token.is_sign("(:"):
            opened.append(len(found) - 2)
        elif token.is_sign(":)") and opened:
            start, after = opened.pop(), tokens[i + 1 : i + 3]
            if start and found[start - 1].is_sign(r"\{") and r"\}" not in map(sign_of, after[:1]):
                start -= 1
                found[start : start + 2] = [replace(found[start], text=r"\cases")]
            if start > 1 and found[start - 2].is_sign("_") and found[start - 1].is_sign("{"):
                rows = _as_rows(found[start + 2 : -1])
                found[start:] = [
                    replace(t, kind="sign", text=",") if t.kind == "newline" else t
                    for t in rows
                    if not t.is_sign("&")
                ]
                continue
            is_first = not start or found[start - 1].kind == "newline"
            is_last = all(t.kind == "newline" or t.is_sign(".", ",") for t in after[:1])
            if is_first and is_last and found[start].is_sign(r"\cases"):
                found[start:] = _as_rows(found[start + 2 : -1])
    return found


def _as_rows(cells: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in cells:
        depth += token.is_sign("(:") - token.is_sign(":)")
        if not depth and token.is_sign(r"\row"):
            yield replace(token, kind="newline", text="")
        else:
            yield replace(token, text="&") if not depth and token.is_sign(r"\cell") else token


def _without_idle_braces(tokens: Sequence[Token]) -> list[Token]:
    """Drop braces that are no argument and hold one symbol or one bracket, as macros leave them."""
    found: list[Token] = []
    opened: list[tuple[int, str]] = []
    last_start, last_owner = -1, ""
    for i, token in enumerate(tokens):
        sign, before = sign_of(token), sign_of(found[-1]) if found else ""
        if sign in tex.BRACKETS:
            takes_more = last_owner in (r"\frac", r"\binom") or is_command(last_owner)
            if before in ("}", "]") and (takes_more or last_owner == r"\sqrt"):
                before = last_owner if is_command(last_owner) else "_"
            opened.append((len(found), before))
        elif sign in tex.CLOSERS and opened:
            start, owner = opened.pop()
            is_argument = owner in ("_", "^", r"\frac", r"\binom", r"\sqrt") or (
                owner in tex.ACCENTS or owner in tex.OPERATORS or is_command(owner)
            )
            runs_on = owner == "}" and any(
                t.kind in ("name", "number") for t in tokens[i + 1 : i + 2]
            )
            is_bracket = last_start == start + 1 and before in (")", "]", r"\}")
            if (
                (found[start].text, sign) == ("{", "}")
                and not is_argument
                and (is_bracket or (not runs_on and _is_one_symbol(found, start + 1)))
            ):
                del found[start]
                last_start -= 1
                continue
            last_start = start
            last_owner = "" if owner == r"\sqrt" and sign == "}" else owner
        found.append(token)
    return found


def _is_one_symbol(tokens: Sequence[Token], start: int) -> bool:
    if len(tokens) - start > _LONGEST_SYMBOL:
        return False
    shape = "".join(map(_shape, tokens[start:]))
    return bool(_ONE_SYMBOL.fullmatch(shape))


def _shape(token: Token) -> str:
    if token.kind != "sign":
        return {"name": "a", "text": "a", "number": "1"}.get(token.kind, "?")
    if token.text in tex.ACCENTS:
        return "A"
    return token.text if token.text in ("{", "}", "_", "'") else "s"
