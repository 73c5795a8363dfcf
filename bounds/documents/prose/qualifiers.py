"""Words that change what a sentence's formulas say, and words that start or end a case."""

import re

from bounds.documents.prose.cues import one_of


def _words(lines: str) -> re.Pattern[str]:
    return re.compile(one_of(lines))


BY_CHANCE = "it is said to hold only with some probability"
IN_A_LIMIT = "it is said to hold only in a limit"
FOR_SOME = "it is said to hold only for some value"
BY_CONTRADICTION = "it stands in an argument by contradiction"

_PATTERNS = {
    BY_CHANCE: _words(r"""
        with (?:\w+ )?probability (?:at least|greater|no less|more|exceeding|of at least|one|1\b)
        with (?:\w+ )?probability (?:tending|§ (?:over|we|it|the following|¶)|§ ?[,:])
        (?:high|overwhelming|constant|positive) probability|w\.?h\.?p|w\.p\b|except with prob
        \b(?:on|under|outside|off|except on) (?:an?|the|this|that) (?:\w+ ){0,2}events?\b
        almost surely|\ba\.s\b|almost every|with confidence
        in (?:expectation|probability|distribution)\b
    """),
    IN_A_LIMIT: _words(r"""
        (?:sufficiently|suitably) (?:large|small|close|big)|(?:large|small|big|close) enough
        for (?:all )?(?:large|small)\b|eventually|asymptotic|in the limit|tends? to|goes to
        approaches|infinitely (?:often|many)|neighbou?rhood|all but finitely
    """),
    FOR_SOME: _words(r"""
        for some|for (?:an? )?(?:suitabl|appropriat)\w+|there exists?\b
        there (?:is|are)\b.*\b(?:such that|so that|for which|with|satisfying)\b
        (?:absolute|universal|numerical|some) (?:\w+ )?constants?|from (?:line to line|one \w+ to)
    """),
    "it is said to hold only roughly": _words(r"""
        roughly|approximat|heuristic|informally|ignoring|neglecting|first.order(?= in)
        up to (?:\w+ ){0,2}(?:constant|factor|term|sign|order)
    """),
    "it may not be about real numbers": _words(r"""
        \bmod(?:ulo)?\b|finite field|\bring\b|boolean|\bxor\b|formal power series
    """),
    BY_CONTRADICTION: _words(r"contradict|absurd|contrary|\bwould\b|impossible"),
}

# These are matched at the start of a sentence.
CASE = _words(r"""
    \(?(?:sub)?case(?: \(?\w{1,3}\)?)?(?: ?[:(,]|$| §)
    (?:in )?the (?:first|second|third|last|other|remaining|former|latter) case
    (?:for the )?(?:base case|induct(?:ion|ive) step)|for the (?:converse|other direction)
    otherwise|conversely,? (?:suppose|assume|let|if)
""")
OTHER_CASE = _words(r"(?:next|finally|second(?:ly)?|on the other hand)\b|.*\b(?:now|instead)\b")
CASES_END = _words(r"""
    .*\b(?:both|either|all|any|each|every|the two|the three|these) cases?\b|.*\bin general\b
""")
FOR_CONTRADICTION = _words(r"""
    .*\b(?:suppos|assum)\w+\b.*(?:contradiction|contrary)|.*\b(?:suppose not|were the|if not\b)
    .*\bcontradiction,? (?:we )?(?:suppos|assum)
""")
CONTRADICTION_ENDS = _words(r".*(?:contradict|absurd|impossible)")
GOES_ON = _words(r"""
    (?:then|hence|thus|so|therefore|consequently|moreover|furthermore|by|since)\b
    in this case|in particular|it follows|this (?:gives|implies|yields|means)
    (?!suppos|assum|turn|return|regard|concern|consider|dropp|remov)\w{2,}ing\b
""")
CONTRASTS = _words(r"""
    .*\b(?:general(?:ly)?|otherwise|however|but|arbitrar\w+|now|next|beyond|outside|larger?|other)\b
""")
REJECTS = re.compile(
    r"(?:however,? |but |unfortunately,? |alas,? )?(?:this|that|it)\b.{0,30}"
    r"\b(?:false|wrong|incorrect|fails|not (?:true|hold|valid))"
)
LASTING = _words(r"""
    .*\b(?:throughout|from now on|henceforth|in what follows|here and below)
    .*\bin the (?:sequel|rest|remainder)
""")

_LOG = re.compile(r"logarithm|\blogs\b")
_IS = r"(?:are|is|be|denotes?|means?|for|use|using) (?:the |always |all )*"
_BASES = {"e": _words(rf"{_IS}natural|base.e\b"), "2": _words(rf"{_IS}binary|base.(?:2|two)\b")}

_PLAIN_WORDS = frozenset(
    [
        "let",
        "be",
        "a",
        "an",
        "the",
        "and",
        "for",
        "all",
        "every",
        "any",
        "each",
        "we",
        "have",
        "then",
        "real",
        "reals",
        "number",
        "numbers",
        "integer",
        "integers",
        "positive",
        "nonnegative",
        "non-negative",
        "negative",
        "suppose",
        "assume",
        "that",
        "such",
        "with",
        "where",
        "if",
        "is",
        "are",
        "it",
        "holds",
        "following",
        "inequality",
        "identity",
        "fix",
        "given",
        "satisfy",
        "satisfies",
        "satisfying",
        "natural",
        "constant",
        "constants",
        "note",
        "observe",
        "clearly",
        "thus",
        "hence",
        "therefore",
        "whenever",
        "provided",
        "arbitrary",
        "one",
        "has",
        "true",
        "of",
        "get",
        "obtain",
        "follows",
        "so",
        "two",
        "both",
        "also",
    ]
)


def qualifier(words: str) -> str:
    """Why the sentence may not claim its formulas at every point, if it may not."""
    return next((reason for reason, pattern in _PATTERNS.items() if pattern.search(words)), "")


def log_base(words: str) -> str | None:
    """The base that a sentence gives all logarithms. Its simple formulas are to be spelled out."""
    if not (_LOG.search(words) or "\\log" in words) or re.search(r"\\ln\b|\\log_|\\lg\b", words):
        return None
    found = [base for base, pattern in _BASES.items() if pattern.search(words)]
    is_general = re.search(r"\\log|\blogs\b|logarithms", words) and not re.search(
        r"\btak(?:e|ing)\b", words
    )
    return found[0] if len(found) == 1 and is_general else None


def is_plain(words: str) -> bool:
    """Whether every word is one whose meaning is known."""
    return all(word in _PLAIN_WORDS for word in re.findall(r"[^\W\d_][\w-]*", words))
