"""What words such as "a positive integer" or "at most one half" say of a name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bounds.documents.prose.nouns import sort_named
from bounds.documents.prose.qualifiers import is_plain
from bounds.logic.formulas import is_whole
from bounds.logic.sorts import Sort
from bounds.logic.terms import Call, Comparison, Expr, Relation, number

_BREAK = (
    r"(?:for|of|at|in|on|to|by|with|and|or|the|that|from|than|is|are|be|as|if|let|when|where|then)"
)
_NOUN_PHRASE = re.compile(rf"(?:(?<![\w-])(?!{_BREAK}\b)[\w-]+,? ){{1,4}}$")
_PREDICATE = re.compile(
    r"(?: of (?:the|a|an|this) [\w-]+)?(?:,? (?:(?:be|is|are|denotes?|stands? for)\b"
    r"|(?:always )?(?=l(?:ies?|ying) |tak\w+ values|supported))"
    r"|, (?:which is )?(?=an? [^,;§]*(?:[,;(]|$|\b(?:of|in|on|with) §))| for (?=the)| (?=between)"
    r"| (?:belongs? to|lives? in|comes? from) (?=an? |the ))"
    r"(?P<said>[^;:()]*)"
)
# "Let x be the input, y the output", and "Write D for differentiation and X for the product".
_ELIDED = re.compile(
    r"(?: (?=the |an? |its )| for (?!all|any|e(?:ach|very)|some))(?P<said>[^;:()]*)"
)
_LISTING = re.compile(r"(?:,|\b(?:and|write|writing|denote by|denoting by|call)) $")
_DETERMINED = re.compile(
    r"\b(?:the|an?|two|some|any|every|each|its|their|our|with|of) ([^\s,]+ ){1,3}$"
)
_COLLECTION = re.compile(r"(\w+) of (?:[\w-]+ )?\w+s $")  # "sets of integers A and B"
_EITHER_SIGN = re.compile(
    r"[^§;:]*(?:(?:possibly|(?:may|can|might) be|positive or) negative|(?:either|any) sign"
    r"|not necessarily (?:positive|non-?negative)|signed|indefinite)"
)
_ANOTHER = re.compile(
    r",? (?:and |with |where |such that |then |so |we |let |for |whose |if |which )+(?:the|let"
    r"|§|¶|we|that|an? |all|suppose|assume)|, "
)
_DENIAL = re.compile(r"\b(?:not|no longer|possibly|may|might|can|or)\b")

_SIGNS: dict[str, Comparison] = {
    r"(?<!non-)(?<!non )\b(?:strictly )?positive\b(?![ -](?:semi|def|class|label|part|exam|rate"
    r"|meas|orth))": ">",
    r"\bnon-?negative\b(?![ -](?:semi|def))": ">=",
    r"(?<!non-)(?<!non )\bnegative\b(?![ -](?:semi|def|class|label|part|exam|rate|log|grad"
    r"|entr))": "<",
    r"\bnon-?positive\b": "<=",
    r"\bnon-?zero\b(?! (?:entr|coord|comp|elem))": "!=",
}
_BOUNDS: dict[str, Comparison] = {
    "at least|no (?:less|smaller) than|(?:greater|larger) than or equal to": ">=",
    "at most|no (?:more|greater|larger) than|(?:never|does not) exceeds?": "<=",
    "(?:less|smaller) than or equal to": "<=",
    "(?<!no )(?<!not )(?:greater|larger) than": ">",
    "(?<!no )(?<!not )(?:less|smaller) than": "<",
}
_NUMBERS: dict[str, int | Fraction] = {
    "one half": Fraction(1, 2),
    "a half": Fraction(1, 2),
    "zero": 0,
    "one": 1,
    "two": 2,
}
_VALUE = rf"(§|(?:{'|'.join(_NUMBERS)}|\d+)\b(?![./]\d| [a-z]+(?<!and)(?<!then)\b))"
_WHOLE = re.compile(
    r"\b(?:integers?|whole numbers?|natural numbers?)\b(?![- ](?:valued|vector|matri|program))"
)
_UNIT = re.compile(r"(?<!non-)\bunit(?:[- ](?:length|norm))? vectors?\b")
_RANDOM = re.compile(
    r"random|stochastic|estimat|empirical|stopping|first (?:time|index|round)|chosen|selected"
    r"|drawn|sampled|largest|smallest|best|output|played|adaptive|data.dependent"
    r"|noise(?! level| rate)|independent(?! of)|(?:function of|depend\w* on) §|return(?:s|ed)"
    r"|learne?[dt]|fitted|trained"
    r"|i\.?i\.?d|rademacher|bernoulli|gaussian|indicator|martingale"
)
_DRAWN = re.compile(r"\b(?:draw|sampl|pick|cho[o]?s|select|observ|receiv)\w* (?:[\w-]+ ){0,3}$")
_AT_RANDOM = re.compile(r" (?:\w+ ){0,2}(?:uniformly|at random|randomly|depend(?:s|ing) on)")
_FIXED = re.compile(r"\b(?:constants?|fixed|deterministic|non-?random|reals|real numbers?)\b")


@dataclass
class Description:
    """`noun` has the words for what the name is, unless they are plain.

    `limits` says that the words also say something which is not understood.
    """

    facts: list[Callable[[Expr], Expr]] = field(default_factory=list)
    noun: str = ""
    sort: Sort | None = None
    is_random: bool = False
    is_fixed: bool = False
    is_free: bool = False  # whether it is said to be any real number
    limits: bool = False
    introduces: bool = False
    intervals: list[int] = field(default_factory=list)  # which of the next formulas it lies in


def describe(before: str, rest: str, values: Sequence[Expr | None]) -> Description:
    """Read the words before some names, and the rest of the sentence with its formulas' values."""
    found = Description()
    phrase = match[0] if (match := _NOUN_PHRASE.search(before)) else ""
    if (whole := _COLLECTION.search(before)) and sort_named(whole[1]) not in (None, Sort.REAL):
        phrase = f"{whole[1]} "
    predicate = _PREDICATE.match(rest) or (_LISTING.search(before) and _ELIDED.match(rest))
    said = _ANOTHER.split(predicate["said"])[0] if predicate else ""
    found.introduces = bool(
        predicate and re.match(r",? (?:be|denote|stand|for|is the|are the)", rest)
    )
    found.limits = not is_plain(said) or "cite" in rest[:40]
    # Only the head of the description is about the name: "the number of positive labels".
    head = re.split(
        r"\b(?:of|for|with|in|on|at(?! least| most)|that|whose|which|from|to|by)\b", said
    )[0]
    is_drawn = _AT_RANDOM.match(rest) or (_DRAWN.search(before) and "random" in before + rest)
    attached = phrase.rpartition(", ")[2] if phrase.endswith("s, ") else phrase
    found.is_random = bool(is_drawn or _RANDOM.search(_FIXED.sub("", attached + said)))
    is_denied = _DENIAL.search(f"{phrase} {said}") or "random" in _FIXED.sub("", phrase + head)
    being = rest[7:] if rest.startswith(" being ") else ""
    found.is_fixed = bool(_FIXED.search(f"{attached} {head}") or _FIXED.match(being))
    found.is_fixed &= not (is_denied or is_drawn)
    if _DENIAL.search(said.replace("does not exceed", "").replace("or equal", "")):
        found.is_free, said, head = True, "", ""
    found.sort = sort_named(head) or sort_named(phrase)
    noun = f"{phrase if sort_named(phrase) or _DETERMINED.search(before) else ''} {head}"
    found.noun = "" if is_plain(noun) else noun.strip()
    words = f"{phrase} {head}"
    found.is_free |= bool(re.search(r"\b(?:reals?|arbitrary)\b", words) or _EITHER_SIGN.match(rest))
    if _UNIT.search(words):
        found.facts.append(lambda name: Relation("=", Call("norm", (name,)), number(1)))
    if found.sort in (None, Sort.REAL):
        found.facts += [_compared(op, number(0)) for p, op in _SIGNS.items() if re.search(p, words)]
        if _WHOLE.search(words) or re.match(r" ?the number of", said):
            found.facts.append(is_whole)
        if "natural" in words and _WHOLE.search(words):
            found.facts.append(_compared(">=", number(0)))
        _read_bounds(found, said, len(head), values)
    return found


def _read_bounds(found: Description, said: str, reach: int, values: Sequence[Expr | None]) -> None:
    def value(match: re.Match[str], group: int) -> Expr | None:
        if (text := match[group]) != "§":
            return number(_NUMBERS[text] if text in _NUMBERS else int(text))
        position = said.count("§", 0, match.start(group))
        return values[position] if position < len(values) else None

    patterns: list[tuple[str, Sequence[Comparison]]] = [
        (f"(?:{p}) {_VALUE}", [op]) for p, op in _BOUNDS.items()
    ]
    patterns += [(f"strictly between {_VALUE} and {_VALUE}", [">", "<"])]
    patterns += [(f"(?<!strictly )between {_VALUE} and {_VALUE}", [">=", "<="])]
    for pattern, ops in patterns:
        if (match := re.search(pattern, said)) and match.start() <= reach:
            ends = [(op, value(match, group)) for group, op in enumerate(ops, 1)]
            found.facts += [_compared(op, end) for op, end in ends if end]
            found.limits = not is_plain(
                re.sub(r"l(?:ies?|ying)|\ball\b", "", said[: match.start()])
            )
    if inside := re.search(r"(?:^ ?|l(?:ies?|ying) |values |supported )(?:in|on) §", said):
        found.intervals.append(said.count("§", 0, inside.end()) - 1)


def _compared(op: Comparison, bound: Expr) -> Callable[[Expr], Expr]:
    return lambda name: Relation(op, name, bound)
