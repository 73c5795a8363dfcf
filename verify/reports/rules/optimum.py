"""The result of `minimize` or `decide`, and the wording that `solve` shares with it."""

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Any, Protocol

from reductions.results import Decision, Optimum

if TYPE_CHECKING:
    from rich.console import RenderableType

EMPTY_RULE = "(empty: every row is called positive)"


class Bounded(Protocol):
    """A rule's count, with what is known about the least one."""

    @property
    def disagreements(self) -> int: ...
    @property
    def lower_bound(self) -> int: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def interrupted(self) -> bool: ...
    @property
    def engine(self) -> str: ...


def counts(result: Bounded) -> dict[str, Any]:
    """The JSON keys that every search has."""
    return {
        "disagreements": result.disagreements,
        "lower_bound": result.lower_bound,
        "gap": float(gap(result.disagreements, result.lower_bound)),
        "optimal": result.optimal,
        "engine": result.engine,
        "interrupted": result.interrupted,
    }


def standing(result: Bounded, answer: bool | None) -> str:
    """Whether the rule is proved best and, if it is not, why the search stopped."""
    if result.optimal:
        return "yes, no rule has fewer"
    why = "stopped at the answer" if answer is not None else _stop(result)
    bound = f"no rule has fewer than {result.lower_bound:,}"
    share = gap_text(result.disagreements, result.lower_bound)
    return f"not known ({why}); {bound}" + f" (a gap of {share})" * (answer is None)


def gap_text(count: int | Fraction, lower_bound: int | Fraction) -> str:
    """The gap as a percentage, rounded up."""
    return f"{ceil(1000 * gap(count, lower_bound)) / 10:.1f}%"


def gap(count: int | Fraction, lower_bound: int | Fraction) -> Fraction:
    """The most that a better rule could save, as a share of this one's count."""
    return Fraction(count - lower_bound) / (count or 1)


def answer_text(result: Bounded, below: int, answer: bool | None) -> str:
    """The answer to "has some rule fewer than `below` disagreements?"."""
    fewer = f"fewer than {counted(below, 'disagreement')}"
    if answer is None:
        return f"undecided ({_stop(result)}) whether a rule has {fewer}"
    return f"yes, this rule has {fewer}" if answer else f"no, no rule has {fewer}"


def counted(number: int, noun: str) -> str:
    """Such as `1 row` or `2,000 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _stop(result: Bounded) -> str:
    return "interrupted" if result.interrupted else "out of time"


def data(result: Optimum) -> dict[str, Any]:
    """The JSON object."""
    asked = {"below": result.below, "answer": result.answer} if isinstance(result, Decision) else {}
    return {"variables": list(result.variables), **counts(result), **asked}


def terminal(result: Optimum) -> "RenderableType":
    """The rule by its 0-based columns."""
    from verify.reports.terminal import fields

    rows, answer = [], None
    if isinstance(result, Decision):
        answer = result.answer
        rows.append(("answer", answer_text(result, result.below, answer)))
    rule = " and ".join(f"X[{variable}]" for variable in result.variables)
    rows += [
        ("rule", rule or EMPTY_RULE),
        ("disagreements", f"{result.disagreements:,}"),
        ("optimal", standing(result, answer)),
        ("engine", result.engine),
    ]
    return fields(rows)
