"""The functions that every reader knows by their letters: Γ, Φ, and F and M under a variable."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bounds.checking.granted import Meaning
from bounds.checking.granted.named_laws import at
from bounds.elaborate.steps import is_identity
from bounds.kernel.syntax import is_number, is_random
from bounds.language.printing import to_text
from bounds.logic.formulas import is_call, joined
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.prover.theories.ranges import distance

_MOST_APART = 3


def known_functions(terms: Sequence[Apply], formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """For the values that a step takes of one function, which no premise defines."""
    free, head = free_variables(*formulas), terms[0].head
    if not all(len(term.args) == 1 and is_number(term.args[0]) for term in terms):
        return
    outer = [term for term in terms if free_variables(term) <= free]
    match head:
        case Variable("Gamma") if laws := [*_of_gamma(outer, formulas)]:
            yield "Gamma is the gamma function", joined("and", laws)
        case Variable("Phi") if laws := [*_of_phi(outer)]:
            yield "Phi is the standard normal distribution function", joined("and", laws)
        case Apply(Variable("F" | "M" as name), (x,), True) if is_random(x) and is_number(x):
            t = Variable("x_any")
            what, value = {
                "F": ("distribution", Call("Pr", (Relation("<=", x, t),))),
                "M": ("moment-generating", Call("E", (Call("exp", (Binary("*", t, x),)),))),
            }[name]
            law = Relation("=", replace(terms[0], args=(t,)), value)
            text = f"{to_text(head)} is the {what} function of {to_text(x)}"
            yield text, bind("forall", law, t)


def _of_gamma(terms: Sequence[Apply], formulas: Sequence[Expr]) -> Iterator[Expr]:
    """Its steps of 1, and its values as a factorial or an integral where the step has those."""
    parts = [part for formula in formulas for part in subterms(formula)]
    for low, high in permutations(terms, 2):
        if 0 < (steps := distance(high.args[0], low.args[0]) or 0) <= _MOST_APART:
            rising = "*".join(f"(x + {k})" for k in range(steps))
            yield Relation("=", high, Binary("*", at(rising, low.args, ()), low))
    for term in terms:
        (x,) = term.args
        if is_identity(Binary("*", number(2), x), number(1)):
            yield Relation("=", term, at("sqrt(pi)", (), ()))
        elif is_identity(x, number(1)):
            yield Relation("=", term, number(1))
        for factorial in (part for part in parts if is_call(part, "factorial")):
            if distance(x, children(factorial)[0]) == 1:
                yield Relation("=", term, factorial)
        for total in (p for p in parts if isinstance(p, Binder) and p.kind == "integral"):
            t = total.index
            decays = {Call("exp", (Negation(t),)), Binary("^", Constant("e"), Negation(t))}
            is_like = total.upper == INFINITY and not decays.isdisjoint(subterms(total.term))
            if is_like and t.sort is Sort.REAL and t not in free_variables(x):
                area = bind("integral", at("x^(a - 1)*exp(-x)", (t, x), ()), t, number(0), INFINITY)
                yield Relation("=", term, area)


def _of_phi(terms: Sequence[Apply]) -> Iterator[Expr]:
    for first, second in ((a, b) for i, a in enumerate(terms) for b in terms[i:]):
        if is_identity(Binary("+", first.args[0], second.args[0]), number(0)):
            yield Relation("=", Binary("+", first, second), number(1))
