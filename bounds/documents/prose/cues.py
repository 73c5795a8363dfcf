"""The words that set a clause's mood. Each line of a list is a regular expression."""

import re


def one_of(lines: str) -> str:
    """The pattern that matches any of the lines."""
    return "|".join(line.strip() for line in lines.strip().splitlines() if line.strip())


def any_of(lines: str) -> re.Pattern[str]:
    """The same, compiled."""
    return re.compile(one_of(lines))


# Where an imperative can stand, so that "set" and "show" are verbs.
_AFTER = ("we", "us", "and", "then", "now", "so", "to", "first", "next", "also", "by")
_START = "(?:^|(?<=[,;:] )|(?<=\\()|" + "|".join(rf"(?<=\b{word} )" for word in _AFTER) + ")"
_SHOW = "(?:show|prove|verify|check|establish|argue|demonstrate)"
_OPERATION = "(?:the )?(?:expectation|log|limit|sum|deriv|supremum|union|square)"

_CUES = {
    "DENY": r"""
        (?:not|never|n't|without|no longer) (?:\w+ )?(?:assum|suppos|requir|need|hav|know|impos)\w*
        (?:not|never|n't) (?:\w+ )?(?:impl|conclud|guarantee|claim|expect|mean)\w*
        need not|not (?:always |necessarily )?(?:true|the case|hold)|not necessarily|cannot
        (?:drop|remov|relax|lift)\w* the \w+|unlike|instead of|rather than
        tempting|students (?:\w+ )?write|(?:one|you) might|naively|erroneous\w*|incorrect\w*|wrongly
        neither|none of|what is wrong|fallac\w+
        (?:find|spot|locate|where is) the (?:mistake|error|flaw)
    """,
    "GOAL": rf"""
        {_START}{_SHOW}|(?:will|shall|must|now|first|next) {_SHOW}|will see
        we (?:now |first )?claim|claim(?: is)? that|goal|aim|whether|conjectur\w+|question
        (?:enough|suffices|remains) to \w+
    """,
    "REQUIRE": r"""
        we (?:\w+ )?(?:want|need|require|ask|wish|seek|would like|must have)(?! to (?:show|prove))
        requir(?:es?|ing|ement)|it suffices|is (?:sufficient|enough|necessary)
        solves|we solve|(?:solutions?|roots?) (?:of|to)|equat(?:e|ing)
        (?:derivatives?|gradient|this|it) (?:equal )?to (?:zero|0|§)
        conditions?(?! number| on)|constraints?|subject to|criterion|until|unless
        iff|if,? and only if|only if|equivalent to|(?:exactly|precisely) when|either
        (?:least|most|exactly) one of
        in order (?:for|that)|to (?:ensure|guarantee)
    """,
    "LET": rf"""
        let(?:ting)?(?! us| me|'s)|defined (?:as|by)|denoted|defining|denoting
        {_START}find(?= (?:an?|some) §)
        {_START}(?:fix|define|denote|set|put|choose|pick|take|consider|introduce)(?! {_OPERATION})
    """,
    "SUPPOSE": r"(?:suppos|assum)(?:e|ing)|were the|hypothesis is",
    "REASON": r"""
        since|because|using(?: that)?|due to|as(?= §)|(?<!denote )(?<!denoted )by(?= §)
        (?:(?:follows?|comes?) from|use[sd]|we use)(?: that)?(?= §)
        (?:(?:(?:follows?|comes?) )?from|by|use[sd]?) the (?:facts? that|(?:in)?equality|bound)
    """,
    "ASSERT": r"""
        then|thus|hence|therefore|consequently|whence|so(?! that| as| far| large| small)
        (?<!as )follows|impl(?:y|ies|ying)|giv(?:es|ing)|yield(?:s|ing)?|shows|proves|leads to
        says|states|reads|becomes|means|guarantees|recall|note|notice|observe
        we (?:\w+ ){0,2}?(?:have|get|obtain|find|see|know|conclude|deduce|arrive|derive|can|may)
        we (?:\w+ )?(?:showed|proved)|one (?:has|gets)|it holds|in particular
    """,
    "EVERY": r"(?:for|at|and) (?:all|every|any|each)|for arbitrary",
    "FOR": r"for(?! (?:some|example|instance|the|this|a suitable|(?:a )?fixed|which|§? ?to))",
    "IF": r"""
        if|when(?:ever|(?! \w{2,}ing\b))|provided|in case(?! of)|(?:as|so) long as
        as soon as|once|at(?= §)
        (?:case|regime|region|event|range)(?: of| that| where| when| in which)?(?= §)
        (?:taking|setting|choosing|substituting|plugging|putting)(?=(?: \w+){0,2} [§¶])
    """,
    "WHERE": r"""
        where|in which|given(?! by| in| as)|with(?! probability| respect| high| equality)
        for (?:a |the |this )?fixed|update of the form(?= §)
    """,
    "SUCH": r"such that|so that|s\.t\.|satisfying|for which",
    "VERB": r"satisf(?:y|ies)|obeys?|is|are|has|have|holds?|equals",
}

CUE = re.compile("|".join(rf"\b(?P<{name}>{one_of(_CUES[name])})(?![\w-])" for name in _CUES))
"""The name of the group that matches is the mood, or else EVERY, SUCH or VERB."""

ENDURING = re.compile(
    r"tempting|might|naively|^we | to |^equat|^in order|iff|only if|wrong$|mistake|error|flaw"
)
"""Other cues that deny, require or give a reason reach only to the next comma."""

DENIED_AFTER = re.compile(
    r"[ ,]*(?:but |which |and )?(?:this |that |it )?(?:"
    r"(?:is|are|need|does|do|may|can) ?(?:not|n't) (?:be )?(?:always |necessarily )?"
    r"(?:assum|need|requir|hold|true|satisf|guarant|valid|correct)"
    r"|(?:is|are|would be) (?:\w+ )?(?:false|wrong|incorrect|invalid)"
    r"|(?:may |can |might )?fails?\b)"
)
