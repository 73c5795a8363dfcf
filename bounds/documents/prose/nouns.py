"""What kind of thing a noun names. Of a noun that is not listed, nothing is taken for granted."""

import re

from bounds.documents.prose.cues import one_of
from bounds.logic.sorts import Sort


def _nouns(lines: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{one_of(lines)})(?:e?s)?\b")


_SCALAR = _nouns(r"scalar(?! product| multiple)|one.dimensional|real (?:point|iterate|gradient)")
_SORTS = {
    Sort.MATRIX: _nouns(r"""
        matri(?:x|ces)|hessian|jacobian|laplacian|projector|projection|operator|tensor|the identity
        hermitian|(?:semi)?definite|psd|preconditioner|rotation|reflection
        linear (?:map|transform\w*)
        (?:symmetric|invertible|orthogonal|unitary|diagonal|idempotent|non-?singular)(?= *$)
    """),
    Sort.VECTOR: _nouns(r"""
        (?:eigen)?vector|point(?!s? in time)|iterate|direction
        (?:sub)?gradient(?![- ](?:lipschitz|parameter|constant|norm|bound))
    """),
    Sort.ELEMENT: _nouns(r"""
        complex|imaginary|quaternion|(?<!data )set|subset|group|ring|monoid|algebra|graph|event
        distribution|measure|kernel|polynomial|permutation|string|word|cardinal|ordinal
        element(?!s)|elements (?:of|in)
    """),
    Sort.REAL: _nouns(r"""
        real(?!-| vector| matri| func| seq)|number|constant|integer|probability(?! [dmvk])
        one dimension
    """),
}

_COUNT = r"""
    number|integer|size|dimension|horizon|length|count|degree|rank|order|round|iteration|budget
    depth|width|sparsity|cardinality|sample|point|arm|expert|step|trial|period
"""
_FRACTION = r"""
    probabilit(?:y|ie)|confidence|chance|fraction|proportion|level|parameter|rate|error|tolerance
    accuracy|risk|bias|density
"""
_AMOUNT = r"""
    constant|radi(?:us|i)|diameter|distance|variance|deviation|scale|stepsize|time|bound|margin|gap
    threshold|weight|precision|temperature|sensitivity|smoothness|modulus|regulari[sz]\w+|penalty
    mass|volume|area|speed|cost|price|capacity|norm|loss|factor|distortion|bandwidth|frequency
"""
COUNT, FRACTION, AMOUNT = _nouns(_COUNT), _nouns(_FRACTION), _nouns(_COUNT + _FRACTION + _AMOUNT)
"""The nouns that agree with a whole number from 1 on, a fraction, and any size above 0."""

_SIGNED = _nouns(r"""
    (?:eigen)?value|variable|mean|average|sum|total|coefficient|correlation|statistic|quantit(?:y|ie)
    ratio|regret|reward|payoff|return|profit|energy|potential|entropy|score|estimate|estimator
    i\.?i\.?d|noise|maximum|minimum|angle|exponent|prime|inde(?:x|xe)|indice|observation|term|function|sequence
    positive|non-?negative|negative|independent|finite|bounded|large|small
    (?:sub-?)?(?:gaussian|exponential)|process|martingale
""")


def sort_named(words: str) -> Sort | None:
    """The sort of what the words describe, if they tell it."""
    if _SCALAR.search(words):
        return Sort.REAL
    return next((sort for sort, nouns in _SORTS.items() if nouns.search(words)), None)


def names_a_number(words: str) -> bool:
    """Whether the words describe something that is a number, unless more is said."""
    return bool(AMOUNT.search(words) or _SIGNED.search(words))
