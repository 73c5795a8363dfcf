"""The inequalities behind words such as "convex" and "L-smooth", and which norm a text means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from bounds.documents.parts import Placed
from bounds.documents.prose.mentions import Mention
from bounds.documents.prose.shapes import head_name
from bounds.documents.prose.usual import as_told
from bounds.language.derivation import Assume, Premise, Standing
from bounds.language.latex.formulas import Context
from bounds.language.latex.statements import read_side
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.formulas import conjuncts, joined, quantified
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)

_LETTERS = "function f, df\nreal c, star\nvector best, u_any, v_any\nreal x_any, y_any, t_any"
_BOTH = "for all u_any: for all v_any: "
_REALS = "for all x_any: for all y_any: "
_SLOPE = "f(u_any) + inner(grad(f)(u_any), v_any - u_any)"


def _bent(op: str, back: str, sign: str) -> list[str]:
    """That f lies to one side of its tangents and to the other of its chords, by a modulus c."""
    found = []
    for each, a, b, tangent, length in (
        (_BOTH, "u_any", "v_any", _SLOPE, "norm(v_any - u_any)"),
        (_REALS, "x_any", "y_any", "f(x_any) + df(x_any)*(y_any - x_any)", "(y_any - x_any)"),
    ):
        bend = f" {sign} c/2*{length}^2" if sign else ""
        chord = f"t_any*f({a}) + (1 - t_any)*f({b})"
        chord += f" - (0{bend})*t_any*(1 - t_any)" if sign else ""
        between = f"f(t_any*{a} + (1 - t_any)*{b})"
        found.append(f"{each}f({b}) {op} {tangent}{bend}")
        found.append(f"{each}for all t_any with 0 <= t_any <= 1: {between} {back} {chord}")
    return found


_MEANINGS = {
    "convex": _bent(">=", "<=", ""),
    "concave": _bent("<=", ">=", ""),
    "§-strongly convex": _bent(">=", "<=", "+"),
    "§-strongly concave": _bent("<=", ">=", "-"),
    "§-smooth": [
        *_bent("<=", ">=", "+")[::2],
        f"{_BOTH}norm(grad(f)(u_any) - grad(f)(v_any), star) <= c*norm(u_any - v_any)",
    ],
    "§-lipschitz": [
        f"{_BOTH}abs(f(u_any) - f(v_any)) <= c*norm(u_any - v_any)",
        f"{_REALS}abs(f(x_any) - f(y_any)) <= c*abs(x_any - y_any)",
        "for all u_any: norm(grad(f)(u_any), star) <= c",
    ],
    "non-decreasing": ["for all x_any: for all y_any with x_any <= y_any: f(x_any) <= f(y_any)"],
    "non-increasing": ["for all x_any: for all y_any with x_any <= y_any: f(x_any) >= f(y_any)"],
    "least at §": [
        "for all v_any: f(best) <= f(v_any)",
        "for all v_any: inner(grad(f)(best), v_any - best) >= 0",
    ],
}

_MEASURED = r"(?:strongly[- ](?:convex|concave)|smooth|lipschitz)"
_WITH = r",? with (?:\w+ ){0,2}?(?:constant|parameter|modulus) §"
_PROPERTY = re.compile(
    r"(?P<smooth>(?:has|with) (?:an? )?§[- ]lipschitz(?:[- ]continuous)? gradients?"
    r"|§[- ]gradient[- ]lipschitz"
    rf"|(?:has|with) (?:an? )?lipschitz(?: continuous)? gradients?{_WITH})"
    rf"|§[- ]{_MEASURED}|{_MEASURED}(?: continuous)?(?: function)?{_WITH}|convex|concave"
    r"|(?:non-?)?(?:in|de)creasing"
)
_FILLER = (
    r"an?|and|also|both|twice|continuously|continuous|differentiable|closed|proper|strictly|smooth"
    r"|positive|non-?negative|real-valued|bounded|function|loss|objective|monotone|monotonically"
)
_WORDS = rf"(?:(?:{_PROPERTY.pattern.replace('?P<smooth>', '?:')}|{_FILLER})(?![\w-]),? ?)+"
_AFTER = re.compile(rf"(?:,? and §)? (?:(?:is|are|be) |(?=has ))({_WORDS})")
_BEFORE = re.compile(rf"(?:^|\b(?:an?|the|any|every|each|some|for|of) )({_WORDS})$")
_MINIMISES = re.compile(
    r" (?:minimi[sz]es?|(?:is|be|denotes?) (?:an?|the) (?:global |unique )?minimi[sz]er of)"
    r"(?: the \w+)? §"
)
_ADDS_UP = re.compile(
    r" (?:(?:that |which )?(?:add up|sum) to (?P<total>§|one|1\b)"
    r"|(?:is|be|are|form) a probability (?:vector|distribution))"
)
_ELSEWHERE = re.compile(
    r"in (?:its|each|the (?:first|second|last)) |in §|at |near |around |only |outside |for large"
)
_EUCLIDEAN = re.compile(r"euclidean (?:norm|space|length)|hilbert space|inner.product space")
_ANY_NORM = re.compile(r"(?:arbitrary|any|general|dual|some|given) norms?\b|normed|banach")
_STAR = Variable("star")


@cache
def _meaning(words: str) -> Expr:
    lines = "".join(f"\nassume {formula}" for formula in _MEANINGS[words])
    entries = read_derivation(f"{_LETTERS}{lines}\nshow 0 = 0").entries
    return joined("and", [f for e in entries if isinstance(e, Assume) for f in e.statement])


def properties(
    words: str, mentions: Sequence[Mention | None], context: Context
) -> Iterator[tuple[Mention, Expr, str]]:
    """What a sentence says of its functions and lists: the mention, a formula, and its words."""
    marks = [match.start() for match in re.finditer("[§¶]", words)]
    at = dict(zip(marks, mentions, strict=False))

    def value(place: int) -> Expr | None:
        each = at.get(place)
        return (each.value or next(iter(each.targets), None)) if each else None

    for mark, each in at.items():
        if not (each and (name := _subject(each))):
            continue
        spans = [_AFTER.match(words, mark + 1), _BEFORE.search(words[:mark])]
        for span in (s for s in spans if s and not _ELSEWHERE.match(words, s.end())):
            for found in _PROPERTY.finditer(words, *span.span(1)):
                constant = value(words.find("§", *found.span()))
                if constant or "§" not in found[0]:
                    yield from _stated(each, name, _spelled(found), constant)
        least = _MINIMISES.match(words, mark + 1)
        if least and (other := at.get(least.end() - 1)) and (function := _subject(other)):
            yield from _stated(each, function, "least at §", name)
        if total := _ADDS_UP.match(words, mark + 1):
            amount = value(total.end() - 1) if total["total"] == "§" else number(1)
            yield from _added_up(each, amount, not total["total"], context)


def _subject(each: Mention) -> Expr | None:
    match each.stated, each.named, each.value:
        case [Call("member", (name, Call("maps")))], _, _:
            return name
        case (), _, Call("grad", (_,)) as gradient:
            return gradient
        case (), [name], _ if isinstance(name, Variable) or getattr(name, "indexed", False):
            return name
    return None


def _spelled(found: re.Match[str]) -> str:
    words = found[0]
    if "§" in words and (kind := re.search(_MEASURED, words)):
        words = f"§-{kind[0].replace('-', ' ')}"
    if "creasing" in words:
        return "non-decreasing" if ("non" in words) == ("decr" in words) else "non-increasing"
    return "§-smooth" if found["smooth"] else words


def _stated(
    each: Mention, name: Expr, words: str, constant: Expr | None
) -> Iterator[tuple[Mention, Expr, str]]:
    if isinstance(name, Call):  # it is said of the gradient
        name, words = name.args[0], "§-smooth" * (words == "§-lipschitz")
    if not (words and (letter := head_name(name))):
        return
    meaning = _meaning(words)
    slope = substitute(name, {Variable(letter): Variable(f"{letter}'")})
    values = {"f": name, "df": slope, "c": constant, "best": constant}
    named = {x: new for x in free_variables(meaning) if (new := values.get(x.name))}
    parts = list(conjuncts(substitute(meaning, named)))
    if "creasing" in words and (is_listed(each) or not isinstance(name, Variable)):
        parts = [_monotone(name, "<=" if words == "non-decreasing" else ">=")] * is_listed(each)
    elif is_listed(each):
        (i,) = _indices(name)
        whole = Variable("i_any", Sort.INTEGER)
        parts = [bind("forall", substitute(part, {i: whole}), whole) for part in parts]
    said = words.replace("§", to_text(constant) if constant else "").replace("lip", "Lip")
    if parts:
        yield each, joined("and", parts), f"{letter} is {said}"


def is_listed(each: Mention) -> bool:
    """Whether it is a list such as `x_1, ..., x_n`."""
    is_sequence = len(each.named) == 1 and len(_indices(each.named[0])) == 1
    return is_sequence and any(token.is_sign(",") for token in each.inline.tokens)


def _indices(name: Expr) -> list[Variable]:
    return [i for i in children(name)[1:] if isinstance(i, Variable)]


def _monotone(name: Expr, op: str) -> Expr:
    i, j = Variable("i_any"), Variable("j_any")
    sides = (substitute(name, {_indices(name)[0]: x}) for x in (i, j))
    return quantified(
        "forall",
        (i, j),
        (Relation("<=", i, j),),
        Relation("<=", *[*sides][:: 1 if op == "<=" else -1]),
    )


def _added_up(
    each: Mention, amount: Expr | None, is_unsigned: bool, context: Context
) -> Iterator[tuple[Mention, Expr, str]]:
    tokens = list(each.inline.tokens)
    commas = [i for i, token in enumerate(tokens) if token.is_sign(",")]
    if not (amount and is_listed(each) and tokens[commas[-1] + 1 :]):
        return
    ends = (
        read_side(part, context, tokens[0])
        for part in (tokens[: commas[0]], tokens[commas[-1] + 1 :])
    )
    match tuple(ends):
        case Apply(head, (first,), True), Apply(other, (last,), True) if head == other:
            i = Variable("i_any", Sort.INTEGER)
            term = Apply(head, (i,), True)
            parts: list[Expr] = [Relation("=", Sum(term, i, first, last), amount)]
            parts += [bind("forall", Relation(">=", term, number(0)), i)] * is_unsigned
            if is_unsigned or not each.description.sort:
                each.description.sort = Sort.REAL
            said = "are probabilities that add" if is_unsigned else "add"
            yield (
                each,
                joined("and", parts),
                f"the {to_text(head)}[i] {said} up to {to_text(amount)}",
            )


@dataclass
class Norms:
    """Where a document first speaks of the Euclidean norm, and whether it does of others."""

    euclidean: Placed | None = None
    is_general: bool = False

    def note(self, words: str, place: Placed) -> None:
        """Take in a sentence."""
        self.euclidean = self.euclidean or (place if _EUCLIDEAN.search(words) else None)
        self.is_general |= bool(_ANY_NORM.search(words))

    def premises(self, own: Sequence[Expr], others: Sequence[Expr]) -> Iterator[Premise]:
        """What is granted of the norms in a step's `own` formulas, and in its premises."""
        ours, named = _orders(own), _orders([*own, *others])
        u, v, two = Variable("u_any", Sort.VECTOR), Variable("v_any", Sort.VECTOR), number(2)
        if () in named and ours <= {(), (two,)}:
            norms = (Call("norm", (u, *order)) for order in ((), (_STAR,)))
            same = tuple(bind("forall", Relation("=", n, Call("norm", (u, two))), u) for n in norms)
            yield as_told(
                "the norm is Euclidean", same, None if self.is_general else self.euclidean
            )
        elif (_STAR,) in named:
            product = Binary("*", Call("norm", (u,)), Call("norm", (v, _STAR)))
            bound = Relation("<=", Call("abs", (Call("inner", (u, v)),)), product)
            dual = (quantified("forall", (u, v), (), bound), Relation(">=", _STAR, number(1)))
            calls = {t.function for f in own for t in subterms(f) if isinstance(t, Call)}
            has_products = not calls.isdisjoint(("inner", "transpose"))
            laws = dual if has_products or not all(map(_is_a_size, own)) else dual[1:]
            yield Premise(0, "the norm with a star is the dual norm", laws, Standing.USUAL)
        for order in sorted(
            {o[0] for o in ours if o and isinstance(o[0], Variable)} - {_STAR}, key=repr
        ):
            if order.sort.is_number:
                text = f"norm(., {order.name}) is a norm"
                yield Premise(0, text, (Relation(">=", order, number(1)),), Standing.USUAL)


def _is_a_size(formula: Expr) -> bool:
    """Whether both sides have norms, so that no inner product needs to come between them."""
    return all(_orders([side]) for side in children(formula))


def _orders(formulas: Sequence[Expr]) -> set[tuple[Expr, ...]]:
    parts = (part for formula in formulas for part in subterms(formula))
    return {part.args[1:] for part in parts if isinstance(part, Call) and part.function == "norm"}
