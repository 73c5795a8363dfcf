"""Joins the rows of a display that hold one formula between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from bounds.language.chains import LINKS
from bounds.language.grammar import COMPARISONS
from bounds.language.latex import vocabulary as tex
from bounds.language.latex.remarks import is_name, role
from bounds.language.latex.vocabulary import BRACKETS
from bounds.language.source import Token

Tokens: TypeAlias = Sequence[Token]

RELATIONS = tuple(sorted(tex.RELATIONS))
GAPS = ("&", r"\quad")
STOPS = (",", ".", ";", ":")
_OPERATORS = tuple(sorted(tex.INFIX))
_JOINING = tuple(sign for sign in _OPERATORS if sign != "-")


def top_level(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    """The tokens that no bracket encloses, with their places. Outer brackets are among them."""
    depth = 0
    for i, token in enumerate(tokens):
        sign = token.text if token.kind == "sign" else ""
        depth -= depth > 0 and sign in tex.CLOSERS
        if not depth and not (i and sign in tex.RELATIONS and tokens[i - 1].is_sign("^", "_")):
            yield i, token
        depth += sign in BRACKETS


def has_relation(tokens: Tokens) -> bool:
    """Whether the tokens state something."""
    return any(token.is_sign(*RELATIONS) for _, token in top_level(tokens))


def is_prose(token: Token) -> bool:
    """Whether the token is words, and not a name that is set in upright type."""
    return token.kind == "text" and not is_name(token.text)


def logical_rows(tokens: Tokens) -> list[list[Token]]:
    """The rows of a display, with each formula whole and the gaps inside formulas dropped."""
    rows = [(_with_connectives(row), is_soft) for row, is_soft in _physical_rows(tokens)]
    rows = [row for i, row in enumerate(rows) if not _only_skips(row[0], rows[i + 1 : i + 2])]
    groups: list[list[list[Token]]] = []
    states = False
    for i, (row, is_soft) in enumerate(rows):
        below = rows[i + 1][0] if i + 1 < len(rows) else []
        goes_on = i > 0 and _goes_on(rows[i - 1][0], row, below, is_soft=is_soft, whole=states)
        if goes_on is False:
            groups.append([])
            states = False
        elif goes_on is None:
            cause = "a row is ambiguous: start it with an operator if it goes on from the one above"
            row = [replace(row[0], kind="fault", text=cause), *_visible(row)]
        groups[-1].append(_visible(row))
        states = states or has_relation(row)
    return [_without_inner_gaps(_joined(group)) for group in groups]


def _physical_rows(tokens: Tokens) -> list[tuple[list[Token], bool]]:
    """Each row that is not blank, and whether the break above it is only for lack of room."""
    rows: list[tuple[list[Token], bool]] = [([], False)]
    for token in tokens:
        if token.kind == "newline":
            rows.append(([], token.text == "soft"))
        elif token.kind == "text" and (link := role(token.text)) in LINKS:
            rows[-1][0].append(replace(token, kind="sign", text=link))
        else:
            rows[-1][0].append(token)
    return [(row, is_soft) for row, is_soft in rows if _visible(row)]


def _with_connectives(row: list[Token]) -> list[Token]:
    """`\\wedge` between two statements is the word `and`, and `\\vee` is `or`."""
    words = {r"\wedge": " and ", r"\vee": " or "}
    cuts = [i for i, token in top_level(row) if token.is_sign(*words)]
    ends = [0, *cuts, len(row)]
    for start, cut, end in zip(ends, cuts, ends[2:], strict=False):
        if has_relation(row[start:cut]) and has_relation(row[cut:end]):
            row[cut] = replace(row[cut], kind="text", text=words[row[cut].text])
    return row


def _only_skips(row: Tokens, below: Sequence[tuple[Tokens, bool]]) -> bool:
    """Whether the row is dots that stand for whole formulas, and for no part of a chain."""
    is_dots = all(token.is_sign(r"\dots", *GAPS) for token in row)
    return is_dots and any(
        has_relation(next_row) and not _visible(next_row)[0].is_sign(*RELATIONS, *_OPERATORS)
        for next_row, _ in below
    )


def _visible(row: Tokens) -> list[Token]:
    """The row from its first token that is not a gap."""
    first = next((i for i, token in enumerate(row) if not token.is_sign(*GAPS)), len(row))
    return list(row[first:])


def _formula_end(row: Tokens) -> int:
    """Where the remark at a row's end starts."""
    for i, token in top_level(row):
        is_spaced = i > 0 and row[i - 1].is_sign(*GAPS) and token.kind == "text"
        if (is_prose(token) or is_spaced) and _visible(row[:i]):
            return i
    return len(row)


def _goes_on(
    above: Tokens, row: Tokens, below: Tokens, *, is_soft: bool, whole: bool
) -> bool | None:
    """Whether a row is more of the formula above it, or None if that cannot be told.

    `whole` says that the formula above already has a comparison.
    """
    first = _visible(row)[0]
    last = _visible(above[: _formula_end(above)][::-1])[0]
    if last.is_sign(*_OPERATORS, *RELATIONS, *LINKS):
        return True
    if first.is_sign(*RELATIONS, *LINKS):
        return not whole
    if is_prose(first):
        is_own = role(first.text) in ("and", "so", "remark")
        is_own = is_own or any(t.is_sign(":") or t.text.strip(" ,") == "then" for t in row)
        return not (is_own and has_relation(row))
    if last.is_sign(*STOPS):
        return False
    lead = [token.text for token in row[: len(row) - len(_visible(row))]]
    states = has_relation(row[: _formula_end(row)])
    if first.is_sign(*_JOINING) or is_soft or _is_open(above):
        return True
    if first.is_sign("-"):
        margin = [token.text for token in above[: len(above) - len(_visible(above))]]
        is_flush = len(lead) <= len(margin) and not _visible(above)[0].is_sign(*RELATIONS)
        return not (states and whole and (not lead or is_flush))
    opens_chain = bool(below) and _visible(below)[0].is_sign(*RELATIONS) and r"\quad" not in lead
    return False if states or opens_chain or not lead else None


def _is_open(row: Tokens) -> bool:
    return sum(token.is_sign(*BRACKETS) - token.is_sign(*BRACKETS.values()) for token in row) > 0


def _joined(rows: list[list[Token]]) -> list[Token]:
    """One formula from its rows. A remark that stood at a break moves to the end."""
    formula: list[Token] = []
    remarks: list[Token] = []
    for row in rows[:-1]:
        end = 0 if formula and is_prose(row[0]) else _formula_end(row)
        _go_on(formula, row[:end])
        while formula and formula[-1].is_sign(*GAPS):
            formula.pop()
        if row[end:]:
            remarks += [replace(row[end], kind="sign", text=r"\quad"), *row[end:]]
    _go_on(formula, rows[-1])
    return formula + remarks


def _go_on(formula: list[Token], more: list[Token]) -> None:
    is_repeated = (
        formula
        and more
        and formula[-1].is_sign("+", "*", *COMPARISONS)
        and more[0].text == formula[-1].text
    )
    formula += more[1:] if is_repeated else more


def _without_inner_gaps(row: Tokens) -> list[Token]:
    """A gap beside an operator or inside brackets only aligns. Others separate."""
    outer = {i for i, _ in top_level(row)}
    kept: list[Token] = []
    gaps: list[Token] = []
    states = False
    for i, token in enumerate(row):
        if token.is_sign(*GAPS):
            gaps += [token] * (i in outer)
            continue
        is_aligned_minus = token.is_sign("-") and not states
        states = states or token.is_sign(*RELATIONS)
        if (
            kept
            and not kept[-1].is_sign(*_OPERATORS, *RELATIONS, *LINKS)
            and not token.is_sign(*_JOINING, *RELATIONS, *LINKS)
            and not is_aligned_minus
        ):
            kept += gaps
        kept.append(token)
        gaps = []
    return kept
