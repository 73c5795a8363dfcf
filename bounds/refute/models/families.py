"""Simple explicit functions. Their coefficients are cells, which the search moves."""

from collections.abc import Callable
from functools import reduce
from random import Random
from typing import TypeAlias

from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Binary, Call, Expr, Relation, Variable, number
from bounds.numeric.models.model import Definition, Name, arguments

Family: TypeAlias = Callable[[Apply, Random], Definition]

HIDDEN = "?"
"""It starts the name of a letter that stands for a term which is not understood."""

COEFFICIENT = "#"
"""It stands in the name of each coefficient."""


def simple_function(use: Apply, random: Random) -> Definition:
    """A function that fits the use: a line, a parabola, a corner, a cubic or an exponential."""
    name = Name.of(use)
    assert name is not None
    sorts = [Sort.VECTOR if sort_of(a) is Sort.VECTOR else Sort.REAL for a in arguments(use)]
    parameters = tuple(map(Variable, "xyzuvw" if len(sorts) <= 6 else map(str, range(99)), sorts))
    made = iter(range(99))

    def coefficient(sort: Sort = Sort.REAL) -> Variable:
        return Variable(f"{name.letter}{COEFFICIENT}{len(sorts)}.{next(made)}", sort)

    def scaled(term: Expr) -> Expr:
        return Binary("*", coefficient(), term)

    if use.sort in (Sort.VECTOR, Sort.MATRIX):
        fitting = [scaled(x) for x in parameters if x.sort is use.sort]
        return Definition(parameters, _added([*fitting, coefficient(use.sort)]))
    moving = [x for x, is_index in zip(parameters, name.subscripts, strict=True) if not is_index]
    terms: list[Expr] = []
    shape = random.choice(("line", "parabola", "parabola", "bowl", "corner", "cubic", "steep"))
    for x in moving or parameters:
        is_vector = x.sort is Sort.VECTOR
        size = Call("norm", (x, number(2)))  # so that these fit a vector that is not marked as one
        line = Call("inner", (coefficient(x.sort), x)) if is_vector else scaled(x)
        if shape in ("parabola", "bowl"):
            terms += [scaled(Binary("^", size, number(2))), *[line] * (shape == "parabola")]
        elif shape == "corner":
            terms.append(scaled(size))
        elif shape == "line" or is_vector:
            terms.append(line)
        else:
            terms.append(
                scaled(Binary("^", x, number(3)) if shape == "cubic" else Call("exp", (x,)))
            )
    body = _added([*terms, coefficient()])
    if use.sort is Sort.EVENT:
        return Definition(parameters, Relation(">=", body, number(0)))
    return Definition(parameters, Call("floor", (body,)) if use.sort is Sort.INTEGER else body)


def _added(terms: list[Expr]) -> Expr:
    return reduce(lambda left, right: Binary("+", left, right), terms)
