"""The kinds of block, from the names and titles that authors give them."""

import re

_SHORT = {
    "theorem": "thm theo thrm teo",
    "lemma": "lem lemm lm lma",
    "proposition": "prop prp propo",
    "corollary": "cor coro corol corr",
    "claim": "clm",
    "conjecture": "conj cnj",
    "definition": "def defn defi dfn defin",
    "assumption": "ass asm assum assump asmp assu",
    "hypothesis": "hyp",
    "example": "ex exm eg exmp exam",
    "exercise": "exr exo exer",
    "remark": "rem rmk",
    "observation": "obs",
    "problem": "prob",
    "solution": "sol soln",
    "proof": "pf prf pfof",
    "algorithm": "alg algo",
    **dict.fromkeys(("fact", "axiom", "property", "condition", "notation", "question"), ""),
}
_KINDS = {short: kind for kind, shorts in _SHORT.items() for short in (kind, *shorts.split())}
_KIND = re.compile("|".join(sorted(_SHORT, key=lambda kind: kind != "proof")))
_HEAD = re.compile(
    rf"\s*(?:(?:main|key|sketch of(?: the)?)\s+)?(?P<kind>{_KIND.pattern})(?![a-z])"
    r"(?:\s+(?:sketch|idea|outline)|\s+(?:of|for)\s(?:[^.:$]|\.(?=\w))*"
    r"|[\s~]*(?:[A-Z]?\.?\d+(?:[.-]\d+)*[a-z']?|[A-Z]\b|\\\w+(?:\{[^{}]*\})?))?"
    r"(?:[\s.:]*[(\[][^()\[\]]*[)\]])?\s*(?:[.:]|[-–—]+\s|$)[\s.:]*",
    re.IGNORECASE,
)
QED = frozenset(("∎", "□", "■", "◻", "◼", "▢")) | {
    rf"\{name}" for name in ("qed", "qedsymbol", "qedhere", "QED", "square", "blacksquare", "Box")
}


def kind_of(name: str) -> str:
    """The kind that a name such as `lem`, `mytheorem*` or `Main Theorem` stands for, if any."""
    name = name.lower().rstrip("*")
    if "proof" in name:
        return "proof"
    found = _KIND.search(name)
    return _KINDS.get(name.removeprefix("my")) or (found[0] if found else "")


def head_of(title: str) -> tuple[str, int] | None:
    """The kind that words such as `Lemma 2 (Jensen).` announce, and where they end."""
    found = _HEAD.match(title[:300])
    return (found["kind"].lower(), found.end()) if found else None
