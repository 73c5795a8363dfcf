"""What words such as "independent", "with mean m" or "Bernoulli" say of random variables."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bounds.documents.prose.cues import any_of
from bounds.documents.prose.knowledge import Outcomes
from bounds.documents.prose.mentions import Mention
from bounds.documents.prose.shapes import head_name
from bounds.language.latex.formulas import Context
from bounds.language.latex.statements import read_side
from bounds.language.printing import to_text
from bounds.logic.formulas import quantified
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
)

_ZERO, _ONE, _TWO = number(0), number(1), number(2)
_I, _J, _LAST = (Variable(name, Sort.INTEGER) for name in ("i_any", "j_any", "n_any"))
_IID = r"i\.?i\.?d\.?|identically.distributed"
_ADJECTIVE = (
    rf"(?:{_IID}|an?|the|two|and|mutually|jointly|pairwise|statistically|stochastically|bounded"
    r"|independent(?! of)|real|real-valued|non-?negative|positive|discrete|continuous|integrable"
    r"|square-integrable|random|zero.mean|mean.zero|cent(?:e?red)(?! at)|standard|bernoulli"
    r"|rademacher(?! (?:complexit|average|process|sum|chaos|series))"
    r"|uncorrelated|sequence of|copies|variables?|signs?|samples?|vectors?|indicators?|events?"
    r"|uniform|normal(?:ly distributed)?|gaussian|§-valued)(?![\w-]),? ?"
)
_AFTER = re.compile(rf"(?: of (?:the|a|an) [\w -]+?)?,? (?:be|is|are|denote) ((?:{_ADJECTIVE})*)")
_BEFORE = re.compile(rf"(?<![\w-])((?:{_ADJECTIVE})+)(?:\w+s )?(?<!, )(?<!and )$")
_LISTED = re.compile(r"(?:,|,? and) §")
_HEDGED = re.compile(
    r"\b(?:not|no|nor|non|neither|conditional\w*|given|condition(?:ed|ing)|approximately|nearly"
    r"|almost|asymptotically|linearly|affinely|(?<!pair)\w*-?wise|increments)\b"
)
_TO_ANOTHER = re.compile(
    r"[;:¶]|\b(?:let|then|where|if|suppose|assume|whose (?!mean|expect|var))\b"
    r"|(?<!mean )(?<!variance )§ (?:is|are|be|has)\b"
)
_MOMENT = re.compile(
    r"(?:with|and|has|have|of|whose|having) (?:an? |the same |common |finite |equal )*"
    r"(?P<which>mean|expectation|expected value|variance|(?:success )?(?:probability|parameter))"
    r"(?: is| of)? (?P<bound>at most |at least )?(?P<value>§|zero\b|one\b|[01](?![\w./]))"
)
_ANOTHER_THING = re.compile(
    r"(?<!in )§|\b(?:(?<!sequence )of|from|by|to|for|over|under|plus|times|than|between|sum)\b"
)
_INDEPENDENT_OF = re.compile(r"(?: is| are| be|,)? (?:an? )?independent (?:of|(copy) of)[a-z ]* §")
_ON_SIGNS = re.compile(r"uniform\w*(?: distributed)? (?:on|in|over) §")
_BOUNDS = {None: "=", "at most ": "<=", "at least ": ">="}

_AT_SOME = any_of(r"""
    \b(?:on|under|outside|off|given|in|within)(?: \w+){0,4} events?\b
    \bevents?(?: §)? (?:holds?|occurs?|happens?)|condition(?:al|ed|ing)|\bgiven (?:that )?§
    § (?:holds )?(?:on|outside) §|(?:^|, |that |then )(?:on|under|outside|off) §
    with (?:(?!success)\w+ )?probability (?!one|1\b|§$)
    \b(?:probabilit\w+|chances?|events?|likel\w+|cases?|possibility) (?:that|where|when|in which) §
    \b(?:reali[sz]ation|observe[ds]?(?! that)|outcome|this run|turns? out|happens? (?:to|that))\b
    ^\(?(?:sub)?case\b|\botherwise\b|§,? (?:if|when|unless)\b
""")
_OF_A_VARIABLE = re.compile(r"\b(?:if|suppose|assume)(?: that)? § (?:is|are) [\w -]*random")
_ALWAYS = re.compile(r"always|surely|\ba\.s\b")
_ON_THE_EVENT = re.compile(r"(?:\w+,? )?(?:on|under) (?:the (?:\w+ )?event )?§(?=,| we| it| the)")
_NARROWED = re.compile(r"\b(?:if|when|unless|some|or|either|probability)\b")
_ALMOST_SURELY = re.compile(r"almost surely|\ba\.s\b|with probability (?:one|1\b)")


def outcomes(words: str, *, is_qualified: bool, is_passing: bool) -> Outcomes:
    """At which outcomes a formula of this sentence holds.

    It `is_passing` if it may open a case, or if no word tells what it is there for.
    """
    if _AT_SOME.search(words) or (is_qualified and not _ALMOST_SURELY.search(words)):
        return Outcomes.SOME
    is_general = not is_passing or _OF_A_VARIABLE.search(words) or _ALWAYS.search(words)
    return Outcomes.EVERY if is_general else Outcomes.LIKELY


def event_of(words: str, mentions: Sequence[Mention | None]) -> Expr | None:
    """The event that a sentence opens with, if no other words narrow what it says."""
    found = _ON_THE_EVENT.match(words)
    is_sole = found and not (_AT_SOME.search(words[found.end() :]) or _NARROWED.search(words))
    return mentions[0].value if is_sole and mentions[0] else None


def laws(
    words: str, mentions: Sequence[Mention | None], context: Context
) -> Iterator[tuple[Mention, Expr, str]]:
    """What a sentence says of the laws of its names: the mention, a formula, and its words."""
    at = dict(zip((m.start() for m in re.finditer("[§¶]", words)), mentions, strict=False))
    taken: set[int] = set()
    for start, first in at.items():
        if not first or start in taken or not (names := _names(first, context)):
            continue
        end = start + 1
        while (more := _LISTED.match(words, end)) and (other := at[more.end() - 1]):
            if not (first.named and other.named and (own := _names(other, context))):
                break
            names, end = [*names, *own], more.end()
            taken.add(end - 1)
        for formula, text in _Subject(words, start, end, at).says(names, first):
            yield first, formula, text


def _names(each: Mention, context: Context) -> list[Expr]:
    """The names that it speaks of. A list such as `X_1, ..., X_n` is one family."""
    if _is_drawn(each):
        return list(children(each.stated[0])[:1])
    tokens = list(each.inline.tokens)
    cut = next((i for i, t in enumerate(tokens) if t.is_sign("in", "<", ">", "<=", ">=")), None)
    commas = [i for i, token in enumerate(tokens[:cut]) if token.is_sign(",")]
    names = [name for name in each.targets if head_name(name)]
    if len(names) != 1 or not commas:
        return names
    ends = (tokens[: commas[0]], tokens[commas[-1] + 1 : cut])
    match [read_side(part, context, tokens[0]) if part else None for part in ends]:
        case Apply(head, (low,), True), Apply(other, (high,), True) if head == other:
            return [bind("family", Apply(head, (_I,), True), _I, low, high)]
        case Apply(head, (low,), True), _:
            return [bind("family", Apply(head, (_I,), True), _I, low, _LAST)]
    return []


class _Subject:
    """The words around some names."""

    def __init__(self, words: str, start: int, end: int, at: dict[int, Mention | None]) -> None:
        self._words, self._end, self._at = words, end, at
        before, after = _BEFORE.search(words[:start]), _AFTER.match(words, end)
        self._stop = found.start() if (found := _TO_ANOTHER.search(words, end)) else len(words)
        self._said = f"{before[1] if before else ''} {after[1] if after else ''}"
        reach = words[max(0, (before.start() if before else start) - 24) : self._stop]
        self._is_hedged = bool(_HEDGED.search(reach))
        is_object = re.search(r"\b(?:of|on|in|at|to|from|than|by|mean|variance) $", words[:start])
        self._is_described = not is_object

    def _value(self, end: int) -> Expr | None:
        """That of the formula which ends here."""
        each = self._at.get(end - 1)
        return (each.value or next(iter(each.targets), None)) if each else None

    def says(self, names: list[Expr], first: Mention) -> Iterator[tuple[Expr, str]]:
        """The formulas, each with its words."""
        if self._is_hedged or not self._is_described:
            return
        if "event" in self._said:
            names = [_each_term(name, lambda event: Call("indicator", (event,))) for name in names]
        law = children(first.stated[0])[1] if _is_drawn(first) else None
        for name in names:
            term = name.term if isinstance(name, Binder) else name
            for formula in self._own_law(term, law):
                yield _for_each(name, formula), to_text(formula).replace("_any", "")
        yield from self._joint_law(names)

    def _own_law(self, x: Expr, law: Expr | None) -> Iterator[Expr]:
        said, words, chance = self._said, self._words, None
        is_centred = bool(re.search(r"zero.mean|mean.zero|cent(?:e?red)", said))
        moments: dict[str, Expr] = {"E": _ZERO} if is_centred else {}
        for found in _MOMENT.finditer(words, self._end, self._stop):
            text = found["value"]
            value = self._value(found.end()) if text == "§" else number(text in ("one", "1"))
            if not value or _ANOTHER_THING.search(
                _MOMENT.sub("", words[self._end : found.start()])
            ):
                break
            if found["which"].endswith(("probability", "parameter")):
                chance = None if found["bound"] else value
            else:
                average = Call("Var" if found["which"] == "variance" else "E", (x,))
                yield Relation(_BOUNDS[found["bound"]], average, value)  # type: ignore[arg-type]
                moments |= {} if found["bound"] else {average.function: value}
        if is_centred:
            yield Relation("=", Call("E", (x,)), _ZERO)
        signs = _ON_SIGNS.search(words, self._end, self._stop)
        if "rademacher" in said or (signs and _are_signs(self._value(signs.end()))):
            law = Variable("Rademacher")
        elif "bernoulli" in said and chance:
            law = Apply(Variable("Bernoulli"), (chance,))
        elif len(moments) == 2 and re.search(r"\bnormal|(?<![\w-])gaussian", said):
            law = Apply(Variable("N_cal"), (moments["E"], moments["Var"]))
            yield Call("sim", (x, law))
        if law and "vector" not in said:
            yield from _of_law(x, law)

    def _joint_law(self, names: list[Expr]) -> Iterator[tuple[Expr, str]]:
        said = self._said
        listed = " and ".join(head_name(_member(name)) or to_text(name) for name in names)
        if (found := _INDEPENDENT_OF.match(self._words, self._end)) and len(names) == 1:
            other = self._value(found.end())
            if other and head_name(other) and not isinstance(names[0], Binder):
                text = f"{listed} is independent of {to_text(other)}"
                yield Call("independent", (names[0], other)), text
                if found[1]:
                    yield (
                        Call("eqdist", (names[0], other)),
                        f"{listed} is a copy of {to_text(other)}",
                    )
            return
        is_independent = re.search(r"independent|i\.?i\.?d", said)
        if not (is_independent or "uncorrelated" in said or re.search(_IID, said)):
            return
        if len(names) == 1 and isinstance(family := names[0], Binder):
            yield from _of_family(family, said, listed)
        elif not any(isinstance(name, Binder) for name in names):
            for i, x in enumerate(names):
                for y in names[:i]:
                    yield from _of_pair(y, x, said, f"{to_text(y)} and {to_text(x)}")


def _of_pair(x: Expr, y: Expr, said: str, names: str) -> Iterator[tuple[Expr, str]]:
    if re.search(r"independent|i\.?i\.?d", said):
        yield Call("independent", (x, y)), f"{names} are independent"
    elif "uncorrelated" in said:
        yield Relation("=", Call("Cov", (x, y)), _ZERO), f"{names} are uncorrelated"
    if re.search(_IID, said):
        yield Call("eqdist", (y, x)), f"{names} have one law"


def _of_family(family: Binder, said: str, name: str) -> Iterator[tuple[Expr, str]]:
    def at(index: Expr) -> Expr:
        return substitute(family.term, {family.index: index})

    if re.search(_IID, said):
        same = Call("eqdist", (family.term, at(family.lower)))
        yield _for_each(family, same), f"the {name}[i] have one law"
    if "pairwise" in said or "uncorrelated" in said:
        ends = [Relation("<=", family.lower, k) for k in (_I, _J)]
        ends += [Relation("<=", k, family.upper) for k in (_I, _J) if family.upper != _LAST]
        for pair, text in _of_pair(at(_I), at(_J), re.sub(_IID, "", said), f"any two {name}[i]"):
            yield quantified("forall", (_I, _J), (*ends, Relation("!=", _I, _J)), pair), text
    elif re.search(r"independent|i\.?i\.?d", said):
        formula = Call("independent", (family,))
        endless = [_LAST] * (family.upper == _LAST)
        yield quantified("forall", endless, (), formula), f"the {name}[i] are independent"


def _of_law(x: Expr, law: Expr) -> Iterator[Expr]:
    """The values and the moments of a law that is named."""
    name = (head_name(law) or "").lower()
    mean, variance = Call("E", (x,)), Call("Var", (x,))
    match list(children(law)[1:]):
        case [p] if name in ("bernoulli", "bern", "ber"):
            yield from (Call("member", (x, Call("set", (_ZERO, _ONE)))), Relation("=", mean, p))
        case [] if name in ("rademacher", "rad"):
            signs = Call("set", (Negation(_ONE), _ONE))
            yield from (Call("member", (x, signs)), Relation("=", mean, _ZERO))
        case [rate] if name in ("poisson", "poiss", "pois"):
            yield from (Relation("=", mean, rate), Relation("=", variance, rate))
        # Some write the variance of a normal law, and some its root.
        case [centre, Binary("^", _, Number(2)) | Number(1) as spread] if name in ("n", "n_cal"):
            t = Variable("t_any")
            exponent = Binary(
                "*", t, Binary("+", centre, Binary("*", t, Binary("/", spread, _TWO)))
            )
            moments = Call("E", (Call("exp", (Binary("*", t, x),)),))
            yield from (Relation("=", mean, centre), Relation("=", variance, spread))
            yield bind("forall", Relation("=", moments, Call("exp", (exponent,))), t)


def _is_drawn(each: Mention) -> bool:
    return bool(each.stated) and getattr(each.stated[0], "function", "") == "sim"


def _are_signs(values: Expr | None) -> bool:
    return values is not None and to_text(values) in (
        "set(-1, 1)",
        "set(plusminus(1))",
        "set(1, -1)",
    )


def _member(name: Expr) -> Expr:
    term = name.term if isinstance(name, Binder) else name
    return term.args[0] if isinstance(term, Call) else term


def _each_term(name: Expr, change: Callable[[Expr], Expr]) -> Expr:
    return replace(name, term=change(name.term)) if isinstance(name, Binder) else change(name)


def _for_each(name: Expr, formula: Expr) -> Expr:
    """What is said of a family is said of each member. `means m_i` speaks of the same index."""
    if not isinstance(name, Binder):
        return formula
    others = (x for x in free_variables(formula) if x.name in "ijk" and x != name.index)
    formula = substitute(formula, {x: name.index for x in others if x not in free_variables(name)})
    ends = [Relation("<=", name.lower, name.index), Relation("<=", name.index, name.upper)]
    return quantified("forall", [name.index], (*ends[: 1 + (name.upper != _LAST)],), formula)
