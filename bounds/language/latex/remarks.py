"""What the words beside a formula do to it."""

import re
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["iff", "implies", "and", "so", "condition", "doubt", "reason", "remark"]

_ROLES: dict[Role, str] = {
    "iff": r"iff|if and only if|(or )?equivalently|(which )?is equivalent to",
    "implies": r"(which |this )?implies( that)?",
    "and": r"and|while|whereas|but",
    "so": r"(and )?(so( that)?|hence|thus|therefore|then|i e|that is)",
    "condition": r"(valid |true |which holds )?(for( all| every| any| each)?|if|when(ever)?|where"
    r"|for (all|every|any) real( numbers?)?|take|taking|choose|choosing|set|setting|let|letting|put"
    r"|with|(provided|assuming|given)( that)?|(as|so) long as)",
}
_REASON = re.compile(r"(by|since|because|using|as|from|via|see|due to)\b")
_CONCLUDES = re.compile(r"\b(so( that)?|hence|thus|therefore|gives|yields|we (get|have|obtain))$")
_STRONG = re.compile(r"\b(if|when(ever)?|provided|assuming|unless|long as|enough|sufficiently)\b")
_WEAK = re.compile(
    r"^(and |but |valid |true |holds )?(for|where|with|given|or|only|once|under|on)\b"
    r"|\b(otherwise|except|such that|s t|subject to|w h p|whp|w p|a s|almost|eventually|up to"
    r"|with prob\w*"
    r"|in (expectation|probability|the limit)|large|small|case|suppose|assume|holds|valid)\b|[<>]"
)


def role(text: str) -> Role:
    """How the words bear on the formula. A `doubt` restricts it in a way that is not read."""
    words = " ".join(re.findall(r"[^\W_]+|[<>=]", text.lower()))
    for name, pattern in _ROLES.items():
        if re.fullmatch(pattern, words):
            return name
    if _STRONG.search(words):
        return "doubt"
    if _CONCLUDES.search(words):
        return "so"
    if _REASON.match(words):
        return "reason"
    return "doubt" if _WEAK.search(words) else "remark"


def may_restrict(text: str) -> bool:
    """Whether the words may say that the formula holds only sometimes."""
    return role(text) in ("condition", "doubt")


def is_name(text: str) -> bool:
    """Whether the text is a single word that may name a quantity, as in `\\text{err}`."""
    return bool(re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", text)) and (
        len(text) == 1 or role(text) == "remark"
    )
