"""Theorems, which only the rules can make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

from bounds.logic.terms import Expr

_P = ParamSpec("_P")
_KEY = object()


class Rejected(Exception):
    """A rule does not apply, or a proof is not of what it has to prove."""


class Sequent(NamedTuple):
    """In every model, at each outcome at which the hypotheses hold, the conclusion holds."""

    hypotheses: Iterable[Expr]
    conclusion: Expr


@dataclass(frozen=True, slots=True, eq=False)
class Theorem:
    """A true sequent, with the rule and the arguments that gave it. Premises are arguments too."""

    hypotheses: frozenset[Expr]
    conclusion: Expr
    rule: str
    arguments: tuple[Any, ...]
    key: object

    def __post_init__(self) -> None:
        require(self.key is _KEY, "only a rule makes a theorem")
        object.__setattr__(self, "key", None)

    def __repr__(self) -> str:
        return f"Theorem({self.conclusion}, by {self.rule})"


RULES: dict[str, Callable[..., Theorem]] = {}


def rule(check: Callable[_P, Sequent]) -> Callable[_P, Theorem]:
    """Make a rule of a function that checks its arguments and gives the sequent that follows."""

    @wraps(check)
    def infer(*arguments: _P.args, **named: _P.kwargs) -> Theorem:
        are_known = all(isinstance(a, Theorem | Expr | str) for a in arguments)
        require(are_known and not named, "a rule takes theorems, terms and names, by position")
        hypotheses, conclusion = check(*arguments, **named)
        return Theorem(frozenset(hypotheses), conclusion, check.__name__, arguments, _KEY)

    RULES[check.__name__] = infer
    return infer


def require(condition: object, otherwise: str) -> None:
    """Reject unless the condition holds."""
    if not condition:
        raise Rejected(otherwise)


def behind(*premises: Theorem) -> frozenset[Expr]:
    """The hypotheses of all the premises."""
    return frozenset().union(*(premise.hypotheses for premise in premises))
