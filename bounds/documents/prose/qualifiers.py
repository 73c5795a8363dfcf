"""Words that change what a sentence's formulas say, and words that start or end a case."""

import re

from bounds.documents.prose.cues import any_of, one_of

BY_CHANCE = "it is said to hold only with some probability"
IN_A_LIMIT = "it is said to hold only in a limit"
FOR_SOME = "it is said to hold only for some value"
BY_CONTRADICTION = "it stands in an argument by contradiction"

AN_EXAMPLE = re.compile(r"(?:for (?:example|instance)|as an example|e\.g\.?),? (?:take|let|if|set)")

# After a preposition, these only join a sentence to the others. Any other phrase may narrow it.
_JOINING = one_of(r"""
    (?:particular|addition|fact|general|summary|short|total|turn|sum|detail|contrast|conclusion)\b
    other words|the (?:other hand|one hand|same way|end|following|sequel|rest|above|previous|proof)
    (?:view|light|terms) of|order to|what follows|a (?:result|consequence|corollary|first|last)
    (?:this|that|these|those|our|both|either|any|all|each|every|last|least|ref|cite|such)\b
    (?:before|above|usual|ever|always|in|with|for|we|is|some|a little|a bit)\b|\w+(?:ing|ation|ed)\b
    the (?:\w+ )?(?:assumption|hypothes|condition|step|line|inequality|equality|notation|lemma)
    [^,]*\b(?:space|setting|model|coordinates|words|base case)\b
""")

_PATTERNS = {
    BY_CHANCE: any_of(r"""
        with (?:\w+ )?probability (?:(?:of )?at least(?! ¶)|greater|no less|more|exceeding|one|1\b)
        with (?:\w+ )?probability (?:tending|§ (?:over|we|it|the following|¶)|§ ?[,:])
        (?:high|overwhelming|constant|positive) probability|w\.?h\.?p|w\.p\b|except with prob
        \b(?:on|under|outside|off|except on) (?:an?|the|this|that) (?:\w+ ){0,2}events?\b
        almost surely|\ba\.s\b|almost every|with confidence
        (?<!vanish )(?<!vanishes )in (?:expectation|probability|distribution)\b
    """),
    IN_A_LIMIT: any_of(r"""
        (?:sufficiently|suitably) (?:large|small|close|big)|(?:large|small|big|close) enough
        for (?:all )?(?:large|small)\b|eventually|asymptotic|in the limit|tends? to|goes to
        approaches|infinitely (?:often|many)|neighbou?rhood|all but finitely
    """),
    FOR_SOME: any_of(r"""
        for some|for (?:an? )?(?:suitabl|appropriat)\w+|there exists?\b
        there (?:is|are)\b.*\b(?:such that|so that|for which|with|satisfying)\b
        (?:absolute|universal|numerical|some) (?:\w+ )?constants?|from (?:line to line|one \w+ to)
    """),
    "it is said to hold only roughly": any_of(r"""
        roughly|envelope,|approximat|heuristic|informally|ignoring|neglecting
        (?:first|second).order(?= in)
        to (?:first|second|leading|lowest) order
        (?:omit|suppress|drop|hid|ignor)\w+ (?:\S+ ){0,2}constant
        up to (?:\w+ ){0,2}(?:constant|factor(?! §)|term|sign|order)
    """),
    "it is said to hold only at some point": any_of(r"""
        \b(?:at|in) (?:the |an? |its )?(?:optim|equilibri|steady.state|fixed.point|stationar)
        \bat (?:the|a|its) (?:minim|maxim|solution|root|threshold|critical)|characteri[sz]ed by
    """),
    "it is said to hold only in some situation": any_of(rf"""
        ^(?:in|at|on|under|near|outside|apart from|except|as) (?!{_JOINING})[^§¶,]*,
        ^(?:before|after|during) (?!{_JOINING})[^§¶,]*,
        ^(?:initially|typically|usually|often|sometimes|ideally|in practice)\b|\bequality holds
    """),
    "it may not be about real numbers": any_of(r"""
        \bmod(?:ulo)?\b|finite field|\bring\b|boolean|\bxor\b|formal power series
    """),
    BY_CONTRADICTION: any_of(r"contradict|absurd|contrary|\bwould\b|impossible"),
}

# These are matched at the start of a sentence.
CASE = any_of(r"""
    \(?(?:sub)?case(?: \(?\w{1,3}\)?)?(?: ?[:(,]|$| §)
    (?:in |for )?the (?:first|second|third|last|other|remaining|former|latter) case
    (?:(?:for|in) )?(?:the )?(?:base case|induct(?:ion|ive) step)
    for the (?:converse|other direction)
    otherwise|conversely,? (?:suppose|assume|let|if)
""")
OTHER_CASE = any_of(r"(?:next|finally|second(?:ly)?|on the other hand)\b|.*\b(?:now|instead)\b")
CASES_END = any_of(r"""
    .*\b(?:both|either|all|any|each|every|the two|the three|these) cases?\b|.*\bin general\b
""")
FOR_CONTRADICTION = any_of(r"""
    .*\b(?:suppos|assum)\w+\b.*(?:contradiction|contrary)|.*\b(?:suppose not|were the|if not\b)
    .*\bcontradiction,? (?:we )?(?:suppos|assum)
""")
CONTRADICTION_ENDS = any_of(r".*(?:contradict|absurd|impossible)")
GOES_ON = any_of(r"""
    (?:then|hence|thus|so|therefore|consequently|moreover|furthermore|by|since)\b
    in (?:this|that|which) (?:case|event|range|regime)|at (?:that|which) point|if so
    in particular|it follows|this (?:gives|implies|yields|means)
    (?!suppos|assum|turn|return|regard|concern|consider|dropp|remov)\w{2,}ing\b
""")
CONTRASTS = any_of(r"""
    .*\b(?:general(?:ly)?|otherwise|however|but|arbitrar\w+|now|next|beyond|outside|larger?|other)\b
""")
REJECTS = re.compile(
    r"(?:however,? |but |unfortunately,? |alas,? )?(?:this|that|it)\b.{0,30}"
    r"\b(?:false|wrong|incorrect|fails|not (?:true|hold|valid))"
)
LASTING = any_of(r"""
    .*\b(?:throughout|from now on|henceforth|in what follows|here and below)
    .*\b(?:in|for) the (?:sequel|rest|remainder)|.*\bin this (?:(?:sub)?section|chapter|paper|note)
""")
RELEASES = any_of(r"""
    \b(?:drop|remov|relax|lift|without)\w* th\w+ (?:\w+ )?(?:assum|restrict|condition|hypoth)
    no longer (?:assum|suppos|requir)|\bthe general case
""")
INHERITS = re.compile(
    r"(?:\[.*?\] )?(?:under|with|in|assume|suppose)(?: that)? the (?:same )?"
    r"(?:assumptions|hypotheses|conditions|setting) (?:of|as in) (?:the )?"
    r"(?P<last>previous|preceding|last|above)?"
)
"""A theorem that opens so has the hypotheses of another."""
ASKS = re.compile(r"(?:is (?:it|there|this)|does|do we|can we|could|why|how (?:do|can|large))\b")
VOUCHES = any_of(r"""
    ^\W*(?:(?:now|then|next|first|finally|and),? )?(?:by|from|\w{2,}ing|for|since|we \w+)\b.*¶
    \b(?:is|are|equals?|becomes?|obeys?|satisf\w+|makes?|reads),? ¶
    \b(?:at most|at least|by|to|as|form|into),? ¶|: ¶|^in th\w+ case
    \b(?:identity|inequality|bound|formula|algebra|calculation|computation|simplif\w+|because)\b
""")
"""Words that give a display out as derived or known, where no "then" or "we have" does."""
APPEALS = any_of(r"""
    \b(?:ref|cite|assumptions?|hypothes[ie]s|choice|construction|definition|conditions?|above|previous)\b
    \b(?:earlier|recall|since|because|wlog|w\.l\.o\.g|generality|symmetry|normali[sz]\w+)\b
""")

_CHANGE = (
    r"(?:doubl|halv|swap|exchang|interchang|switch|rescal|redefin|renam|relabel|increment|decrement"
    r"|increas|decreas|enlarg|shrink|updat|overwrit|reset|negat(?!iv)|normali[sz]|shift|truncat)"
)
_THE_NAME = r"(?: the (?:\w+ ){1,2}(?:of )?| )$"
CHANGED = any_of(rf"""
    \b{_CHANGE}(?:e|es|s|p?ing|ting)?{_THE_NAME}
    \b(?:we|now|then|and|after|next) (?:replac|multipl|divid|scal|round|reduc|clip)\w+{_THE_NAME}
    \b(?:still|again|also) (?:call|denot|writ)\w*(?: \w+){{0,3}} $
    \bthe (?:new|updated) (?:\w+ ){{0,2}}$
""")
"""The words before a name that give it another value."""
IS_CHANGED = re.compile(
    rf" (?:is|are|gets?|has been) (?:\w+ )?(?:{_CHANGE}|replac|multipli)\w*ed\b"
)
"""And those after one."""

_LOG = re.compile(r"logarithm|\blogs\b")
_IS = r"(?:are|is|be|denotes?|means?|for|use|using) (?:the |always |all )*"
_BASES = {"e": any_of(rf"{_IS}natural|base.e\b"), "2": any_of(rf"{_IS}binary|base.(?:2|two)\b")}

_PLAIN = """
    let be a an the and for all every any each we have then real reals number numbers integer
    integers positive nonnegative non-negative negative suppose assume that such with where if is
    are it holds following inequality identity fix given satisfy satisfies satisfying natural
    constant constants note observe clearly thus hence therefore whenever provided arbitrary one has
    true of get obtain follows so two both also
"""
_PLAIN_WORDS = frozenset(_PLAIN.split())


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
