"""Splits a row into what it claims, the conditions beside that, and remarks."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, TypeAlias, cast

from bounds.language.chains import LINKS, LinkKind
from bounds.language.latex.remarks import is_name, may_restrict, role
from bounds.language.latex.rows import (
    GAPS,
    RELATIONS,
    STOPS,
    Tokens,
    has_relation,
    is_prose,
    top_level,
)
from bounds.language.latex.shapes import (
    at_commas,
    is_known_inequality,
    is_lone_name,
    is_range,
    shares_bounds,
    sides,
    unwrapped,
)
from bounds.language.latex.vocabulary import INFIX, OPERATORS, ORDERS
from bounds.language.source import Token

Joint: TypeAlias = LinkKind | Literal["start", "and", "comma", "column"]

_CHANCE = re.compile(r"(?i)\b(with prob(ability|\.)?|w\.? ?p\.?)\s*$")
_SINCE = re.compile(r"(?i)\W*(?:since|because|as|using|by)(?: that)?\W*")
_LABEL = re.compile(r"\((\d[\d.]*[a-z]?|\*+|[ivx]+|\\dagger)\)")


@dataclass(frozen=True, slots=True)
class Clause:
    """A run of comparisons, how it is joined to what came before, and where that joint is."""

    joint: Joint
    offset: int
    tokens: Tokens


@dataclass
class Row:
    """`conditions` are what the claims are made for. `caveat` is set if one is not read.

    `reasons` follow words such as "since". `label` is what stands before the colon in `H_0: x = 0`.
    """

    clauses: list[Clause] = field(default_factory=list)
    conditions: list[Tokens] = field(default_factory=list)
    reasons: list[Tokens] = field(default_factory=list)
    caveat: str = ""
    label: Tokens = ()


def split_row(tokens: Tokens) -> Row:
    """Sort a row's stretches of mathematics by the words and the spacing before each."""
    row = Row()
    if name := _name_before_colon(tokens):
        row.label, row.caveat = name, "it has a name, as a hypothesis or a model has"
        tokens = tokens[len(name) + 1 :]
    mode = "claim"
    arrow = next((token for token in reversed(tokens) if token.is_sign(*LINKS)), None)
    stretches = _stretches(_condition_last(_words_as_terms(tokens)))
    for (marks, formula), (after, _) in pairwise([*stretches, ([], [])]):
        # An arrow in the middle of a remark belongs to the remark.
        link = mode != "aside" and next((mark for mark in marks if mark.is_sign(*LINKS)), None)
        mode = _mode_after(marks, "claim" if link else mode, row, states=has_relation(formula))
        if link:
            row.clauses.append(Clause(cast(LinkKind, link.text), link.start, formula))
        elif not formula or _LABEL.fullmatch("".join(token.text for token in formula)):
            continue
        elif row.clauses and _goes_on(marks, formula, mode):
            _resume(row, marks, formula)
        elif mode == "claim" and row.clauses and _opens_remark(marks, formula, after):
            mode = "aside"
        elif mode == "condition" and row.conditions and _is_second_case(marks, formula, after):
            return _unclear(formula[0], "which formula each condition belongs to is not clear")
        elif mode == "condition":
            row.conditions.append(unwrapped(formula))
        elif mode == "claim" and row.clauses and arrow and _is_conjunct(marks, formula, arrow):
            row.clauses.append(Clause("and", formula[0].start, formula))
        elif mode == "claim":
            _add_claim(row, marks, formula)
        elif _is_a_reason(marks, formula, after):
            row.reasons.append(formula)
    if mode == "condition" and not row.conditions:
        row.caveat = "the condition beside it is not read"
    if not row.clauses and any(token.is_sign(*RELATIONS) for token in tokens):
        return _unclear(tokens[0], "the words in it are not understood")
    row.clauses = [each for clause in row.clauses for each in _for_each_name(clause)]
    return row


def _is_a_reason(marks: Tokens, formula: Tokens, after: Tokens) -> bool:
    """Whether the remark is no more than "since" or the like, and a statement."""
    before, later = ("".join(t.text for t in each if t.kind == "text") for each in (marks, after))
    is_bare = bool(_SINCE.fullmatch(before)) and not re.search(r"\w", later)
    return is_bare and has_relation(formula)


def _name_before_colon(tokens: Tokens) -> Tokens:
    colon = next((i for i, token in top_level(tokens) if token.is_sign(":")), 0)
    name, rest = [t for t in tokens[:colon] if not t.is_sign(*GAPS)], tokens[colon + 1 :]
    signs = {sign.text for sign in sides(rest)[1]}
    is_named = is_lone_name(name) and signs and signs.isdisjoint((r"\to", r"\mapsto"))
    return tokens[:colon] if is_named else ()


def _for_each_name(clause: Clause) -> list[Clause]:
    """`a, b \\le 1` is two clauses."""
    (first, *_), signs = sides(clause.tokens)
    names = at_commas(first)
    is_list = len(names) > 1 and all(map(is_lone_name, names))
    if not is_list or len(signs) != 1 or not signs[0].is_sign(*ORDERS, "in", r"\succeq", r"\succ"):
        return [clause]
    rest = clause.tokens[len(first) :]
    return [
        Clause("and" if i else clause.joint, clause.offset, [*name, *rest])
        for i, name in enumerate(names)
    ]


def _unclear(place: Token, cause: str) -> Row:
    return Row([Clause("start", place.start, [replace(place, kind="fault", text=cause)])])


def _goes_on(marks: Tokens, formula: Tokens, mode: str) -> bool:
    """Whether a stretch starts as only the rest of a formula can."""
    if marks and marks[-1].kind == "text" and _CHANCE.search(marks[-1].text):
        return False
    if not formula[0].is_sign("-"):
        return formula[0].is_sign(*RELATIONS, *INFIX)
    is_listed = any(mark.is_sign(*STOPS) for mark in marks)
    return mode != "condition" and not is_listed and not has_relation(formula)


def _resume(row: Row, marks: Tokens, formula: Tokens) -> None:
    """A formula goes on past a remark in brackets. Past other words it may be part of them."""
    if all(mark.kind != "text" or mark.text.rstrip().endswith((")", "]")) for mark in marks):
        last = row.clauses.pop()
        stops = [m for m in marks if m.is_sign(*STOPS) and not formula[0].is_sign(*RELATIONS)]
        row.clauses.append(replace(last, tokens=[*last.tokens, *stops, *formula]))
    else:
        cause = "it is not clear whether the formula goes on after these words"
        row.clauses += _unclear(formula[0], cause).clauses


def _is_second_case(marks: Tokens, formula: Tokens, after: Tokens) -> bool:
    """Whether a stretch among conditions has one of its own: `A for x > 0, B for x < 0`."""
    is_led, is_followed = (
        any(token.kind == "text" and may_restrict(token.text) for token in tokens)
        for tokens in (marks, after)
    )
    return is_followed and not is_led and has_relation(formula)


def _mode_after(marks: Tokens, mode: str, row: Row, *, states: bool) -> str:
    """Whether the mathematics after the marks is a `claim`, a `condition` or an `aside`."""
    for mark in marks:
        if mark.kind != "text" or not re.search(r"\w", mark.text):
            continue
        meaning = role(mark.text)
        is_closed = states and mark.text.rstrip()[-1] in ")]"
        if meaning == "doubt":
            row.caveat = f"the words '{' '.join(mark.text.split())[:60]}' are not read"
            mode = "claim" if states and mark.text.strip().lower() == "or" else "aside"
        elif meaning == "condition":
            mode = "condition"
        elif meaning == "so" or is_closed or (meaning == "remark" and not row.clauses):
            mode = "claim"
        elif meaning == "reason":
            mode = "aside" if row.clauses else "claim"
        elif meaning == "remark" and mode == "condition":
            row.caveat = "the condition beside it is not read"
        elif meaning == "remark":
            mode = "aside"
    return mode


def _opens_remark(marks: Tokens, formula: Tokens, after: Tokens) -> bool:
    """Whether mathematics is the start of a remark, as in `\\quad \\ln \\text{ is increasing}`."""
    is_apart = any(mark.is_sign(*GAPS) for mark in marks)
    words = after[0].text if after and after[0].kind == "text" else "("
    is_subject = role(words) != "reason" and not words.lstrip().startswith("(")
    return is_apart and not has_relation(formula) and is_subject


def _is_conjunct(marks: Tokens, formula: Tokens, last_arrow: Token) -> bool:
    """Beside an arrow, a comma lists the parts of one statement, unless a gap sets one apart."""
    is_apart = formula[0].start > last_arrow.start and any(mark.is_sign(*GAPS) for mark in marks)
    return has_relation(formula) and not is_apart


def _add_claim(row: Row, marks: Tokens, formula: Tokens) -> None:
    if not row.clauses:
        row.clauses.append(Clause("start", formula[0].start, formula))
        return
    inner = unwrapped(formula)
    is_bracketed = inner is not formula or marks[-1].text.strip() == "("
    is_aside = is_bracketed and any(mark.is_sign(*GAPS) for mark in marks)
    if is_aside and any(token.kind == "text" for token in inner):
        opener = replace(formula[0], kind="text", text="(")
        aside = split_row([*row.clauses[-1].tokens[:1], opener, *inner])
        row.conditions += aside.conditions
        row.caveat = row.caveat or aside.caveat
    elif is_aside and has_relation(inner):
        if is_range(inner):
            row.conditions.append(inner)
        elif not is_known_inequality(inner):
            row.caveat = "the formula in brackets beside it may be a condition"
    elif is_aside and len(inner) == 1:
        return
    elif not has_relation(formula) or not has_relation(row.clauses[-1].tokens):
        last = row.clauses.pop()
        is_aligned = [mark.text for mark in marks] == ["&"] and not has_relation(last.tokens)
        is_aligned = is_aligned and any(
            token.is_sign(*OPERATORS, r"\choose") for token in last.tokens
        )
        row.clauses.append(replace(last, tokens=[*last.tokens, *marks[is_aligned:], *formula]))
    elif [mark.text for mark in marks] == [","] and _may_share(row.clauses[-1].tokens, formula):
        cause = "'a < x, y < b' is ambiguous: bound each name"
        row.clauses[-1:] = _unclear(formula[0], cause).clauses
    elif any(mark.kind == "text" for mark in marks):
        row.clauses.append(Clause("and", formula[0].start, formula))
    elif is_range(formula) and not is_range(row.clauses[-1].tokens):
        row.conditions.append(formula)
    else:
        joint: Joint = "column" if any(mark.is_sign("&") for mark in marks) else "comma"
        row.clauses.append(Clause(joint, formula[0].start, formula))
        if any(is_lone_name(side) for side in sides(formula)[0]):
            row.caveat = row.caveat or "one formula on this row may be a condition for the other"


def _may_share(first: Tokens, second: Tokens) -> bool:
    """Whether the first ends, and the second starts, with names that both may bound."""
    ends = sides(first)[0][-1], sides(second)[0][0]
    commas = [i for i, token in top_level(ends[0]) if token.is_sign(",")]
    is_named = is_lone_name(ends[0][: commas[0]] if commas else ends[0]) and is_lone_name(ends[1])
    return is_named and shares_bounds(first, second)


def _is_enumerated(tokens: Tokens, i: int) -> bool:
    """Whether the comma at i is one of those in `1, 2, \\dots, n`."""
    ahead = tokens[i + 1 : i + 4]
    is_before = any(token.is_sign(r"\dots") for token in ahead) and not has_relation(ahead)
    return tokens[i].is_sign(",") and (is_before or (i > 0 and tokens[i - 1].is_sign(r"\dots")))


def _stretches(tokens: Tokens) -> list[tuple[list[Token], list[Token]]]:
    """Each stretch of mathematics, with the words, gaps, stops and arrows before it."""
    outer = {i for i, _ in top_level(tokens)}
    found: list[tuple[list[Token], list[Token]]] = [([], [])]
    for i, token in enumerate(tokens):
        marks, formula = found[-1]
        is_last_word = token.kind == "text" and bool(marks) and not formula
        is_last_word = is_last_word and (i + 1 == len(tokens) or tokens[i + 1].is_sign(*STOPS))
        is_mark = token.is_sign(*GAPS, *STOPS, *LINKS) or is_prose(token) or is_last_word
        if i not in outer or not is_mark or (formula and _is_enumerated(tokens, i)):
            formula.append(token)
        elif formula:
            found.append(([token], []))
        else:
            marks.append(token)
    return found


def _words_as_terms(tokens: Tokens) -> Tokens:
    """Words that stand where a quantity would, as in `2 \\text{error rate}`, are no remark."""
    found = list(tokens)
    for i, token in top_level(tokens):
        if not is_prose(token) or role(token.text) != "remark" or not token.text[0].isalpha():
            continue
        is_factor = (
            i > 0 and not tokens[i - 1].is_sign(*GAPS, *STOPS) and tokens[i - 1].kind != "text"
        )
        is_side = i == 0 and len(tokens) > 1 and tokens[1].is_sign(*RELATIONS)
        first, *others = token.text.split()
        name = first + "".join(word[0].upper() + word[1:] for word in others)
        if is_side and len(others) < 3 and is_name(name):
            found[i] = replace(token, text=name)
        elif is_factor or is_side:
            found[i] = replace(token, kind="fault", text=f"{token} is not a formula")
    return found


def _condition_last(tokens: Tokens) -> Tokens:
    """Turn `for all x > 0: claim` and `if x > 0 then claim` round."""
    if tokens[0].kind != "text" or role(tokens[0].text) != "condition":
        return tokens
    for i, token in top_level(tokens):
        is_then = token.kind == "text" and role(token.text) == "so"
        is_break = is_then or token.is_sign(":", *GAPS)
        if is_break and i > 1 and has_relation(tokens[i:]):
            return [*tokens[i + 1 :], *tokens[:i]]
    # With only commas, the claim starts at the first item that does more than bound a name.
    first, *items = at_commas(tokens)
    claims = [i for i, item in enumerate(items) if has_relation(item) and not is_range(item)]
    if claims and tokens[0].text.strip().startswith("for"):
        cut = len(first) + sum(len(item) + 1 for item in items[: claims[0]])
        if tokens[cut].is_sign(",") and len(claims) == 1:
            return [*tokens[cut + 1 :], *tokens[:cut]]
    return [replace(tokens[0], kind="fault", text="where its condition ends is not clear")]
