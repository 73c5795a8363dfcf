"""The laws that texts call by name, as formulas in a point `x` and their parameters `a` and `b`."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bounds.language.derivation import Show
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Expr,
    Variable,
    children,
    free_variables,
    number,
    substitute,
)

_LETTERS = "real x, a, b, n\nvector u, v\nmatrix S\nfunction Gamma"
_DEVIATIONS = ("sigma", "s")  # some texts give the normal law that, and not its variance
_POSITIVE = number(0), INFINITY


class Law(NamedTuple):
    """`moments` is the mean of `exp(x*X)`. The density is right between the `ends` only."""

    words: str
    density: str
    moments: str = ""
    ends: tuple[Expr, Expr] | None = None


NORMAL = Law(
    "the normal density",
    "exp(-(x - a)^2/(2*b))/sqrt(2*pi*b)",
    "exp(a*x + b*x^2/2)",
    (MINUS_INFINITY, INFINITY),
)
OF_VECTORS = "exp(-inner(u - v, S^(-1)*(u - v))/2)/sqrt((2*pi)^n*det(S))"
_UNIFORM = Law(
    "the uniform density",
    "cases(1/(b - a), a <= x and x <= b, 0)",
    "(exp(b*x) - exp(a*x))/((b - a)*x)",
)
_LAWS = {
    ("N_cal", 2): NORMAL,
    ("N", 2): NORMAL,
    ("U_cal", 2): _UNIFORM,
    ("Unif", 2): _UNIFORM,
    ("Gam", 2): Law(
        "the gamma density with a rate",
        "b^a/Gamma(a)*x^(a - 1)*exp(-b*x)",
        "(1 - x/b)^(-a)",
        _POSITIVE,
    ),
    ("Exp", 1): Law("the exponential density with a rate", "a*exp(-a*x)", "a/(a - x)", _POSITIVE),
    ("chi_up[2]", 1): Law(
        "the chi-squared density",
        "x^(a/2 - 1)*exp(-x/2)/(2^(a/2)*Gamma(a/2))",
        "(1 - 2*x)^(-a/2)",
        _POSITIVE,
    ),
    ("Bet", 2): Law(
        "the beta density",
        "Gamma(a + b)/(Gamma(a)*Gamma(b))*x^(a - 1)*(1 - x)^(b - 1)",
        ends=(number(0), number(1)),
    ),
    ("Bin", 2): Law(
        "the binomial probability", "binomial(a, x)*b^x*(1 - b)^(a - x)", "(1 - b + b*exp(x))^a"
    ),
    ("Poiss", 1): Law("the Poisson probability", "a^x*exp(-a)/factorial(x)", "exp(a*(exp(x) - 1))"),
}


def law_named(head: Expr, parameters: Sequence[Expr]) -> Law | None:
    """The law of this name, unless its parameters may be meant in two ways."""
    law = _LAWS.get((to_text(head), len(parameters)))
    return None if law is NORMAL and to_text(parameters[-1]) in _DEVIATIONS else law


def at(text: str, values: Sequence[Expr], around: Sequence[Expr]) -> Expr:
    """A formula at a point and some parameters. The formulas `around` it spell the Γ."""
    gamma = next((x for x in free_variables(*around) if x.name == "Gamma"), Variable("Gamma"))
    letters = dict(zip(map(Variable, "xab"), values, strict=False))
    return substitute(parsed(text), letters | {Variable("Gamma", Sort.FUNCTION): gamma})


def is_normal(law: Expr) -> bool:
    """Whether it is a term such as `N(m, v)`."""
    return isinstance(law, Apply) and law_named(law.head, law.args) is NORMAL


@cache
def parsed(text: str) -> Expr:
    """One of the formulas here."""
    entry = read_derivation(f"{_LETTERS}\nshow {text} = 0").entries[-1]
    assert isinstance(entry, Show)
    return children(entry.claim[0])[0]
