"""What a run of tokens looks like, before it is parsed."""

from collections.abc import Sequence

from bounds.language.grammar import COMPARISONS
from bounds.language.latex.rows import RELATIONS, Tokens, top_level
from bounds.language.latex.spans import Span, Spans
from bounds.language.source import Token


def sides(tokens: Tokens) -> tuple[list[Tokens], list[Token]]:
    """The sides of a run of comparisons, and the signs between them."""
    places = [i for i, token in top_level(tokens) if token.is_sign(*RELATIONS)]
    bounds = zip([-1, *places], [*places, len(tokens)], strict=True)
    return [tokens[start + 1 : end] for start, end in bounds], [tokens[i] for i in places]


def at_commas(tokens: Tokens) -> list[Tokens]:
    """The items of a list."""
    places = [i for i, token in top_level(tokens) if token.is_sign(",")]
    bounds = zip([-1, *places], [*places, len(tokens)], strict=True)
    return [tokens[start + 1 : end] for start, end in bounds if end > start + 1]


def is_lone_name(side: Tokens) -> bool:
    """Whether the side is one name, with any accent or subscript."""
    return bool(side) and Spans(side).lone_name(Span(0, len(side))) is not None


def is_list_of_names(items: Sequence[Tokens]) -> bool:
    """Whether each item is a name, or dots."""
    return all(is_lone_name(item) or [t.text for t in item] == [r"\dots"] for item in items)


def is_known_inequality(tokens: Tokens) -> bool:
    """Whether an aside such as `(1 + x \\le e^x)` is a reason: each side has the same one name."""
    names = [{t.text for t in side if t.kind == "name"} - {"e"} for side in sides(tokens)[0]]
    return len(names[0]) == 1 and all(each == names[0] for each in names)


def is_range(tokens: Tokens) -> bool:
    """Whether the tokens only bound a variable by numbers, as `0 < x < 1` does."""
    parts, signs = sides(tokens)
    if any(sign.is_sign("in") for sign in signs):
        return True
    if [sign.text for sign in signs] == ["="] and any(t.is_sign(r"\dots") for t in parts[1]):
        return is_lone_name(parts[0]) and parts[1][0].kind == "number"
    named = [part for part in parts if any(token.kind == "name" for token in part)]
    return (
        all(sign.is_sign(*COMPARISONS) and sign.text != "=" for sign in signs)
        and 0 < len(named) < len(parts)
        and all(is_lone_name([t for t in part if not t.is_sign("(|", "|)")]) for part in named)
    )


def shares_bounds(first: Tokens, second: Tokens) -> bool:
    """Whether `0 < x` and `y < 1`, with a comma between, may bound both names on both sides."""
    (before, left), (after, right) = sides(first), sides(second)
    signs = [sign.text[0] for sign in (*left, *right)]
    if signs not in (["<", "<"], [">", ">"]) or len(left) != 1:
        return False
    is_number = all(token.kind != "name" for token in before[0])
    return is_number or (
        is_lone_name(before[1]) and is_lone_name(after[0]) and not is_lone_name(before[0])
    )


def unwrapped(tokens: Tokens) -> Tokens:
    """The tokens without a bracket round them all, or a stray one that closes a remark."""
    outer = [token.text for _, token in top_level(tokens)]
    if outer in (["(", ")"], ["[", "]"]):
        return tokens[1:-1]
    closers = sum(token.is_sign(")", "]") - token.is_sign("(", "[") for token in tokens)
    return tokens[:-1] if closers == 1 and tokens[-1].is_sign(")") else tokens
