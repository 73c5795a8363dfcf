"""Has SymPy solve for the values of a variable at which the sides of a relation are equal."""

from collections.abc import Sequence
from contextlib import suppress

import sympy

from bounds.language.tree import (
    Binary,
    Expr,
    Negation,
    Relation,
    Sum,
    Variable,
    free_variables,
    map_children,
    number,
    substitute,
)
from bounds.prover.attempts import Effort, Question, find_proof
from bounds.prover.interrupt import within
from bounds.prover.symbolic import Symbolic, UntranslatableError, from_sympy, to_sympy

_SIGN_SECONDS = 0.2
_MOST_ROOTS = 4


def derive_roots(
    relation: Relation, x: Variable, facts: Sequence[Relation], effort: Effort
) -> list[Expr]:
    """SymPy's real roots, unconfirmed.

    Each part without `x` goes in as one symbol, with its sign if that is proved. So the answer
    keeps the author's own terms, such as `(1 - 2*eta)^2`, and has no needless cases.
    """
    names: dict[Expr, Variable] = {}

    def packed(node: Expr) -> Expr:
        variables = free_variables(node)
        if x in variables:
            return node if isinstance(node, Sum) else map_children(node, packed)
        if not variables:
            return node
        if isinstance(node, Negation):
            return Negation(packed(node.operand))
        if isinstance(node, Binary) and node.op in "*/":
            return map_children(node, packed)
        return names.setdefault(node, Variable(f"#{len(names):03}"))

    gap = to_sympy(packed(Binary("-", relation.left, relation.right)))
    symbols = {to_sympy(name): _symbol(name, part, facts, effort) for part, name in names.items()}
    unknown = symbols[to_sympy(x)] = sympy.Symbol(x.name, real=True)
    found = within(effort.remaining, lambda: sympy.solve(gap.xreplace(symbols), unknown)) or []
    parts = {name: part for part, name in names.items()}
    roots = []
    for root in found:
        with suppress(UntranslatableError):
            roots.append(substitute(from_sympy(_tidy(root), parts), parts))
    return roots[:_MOST_ROOTS]


def _symbol(name: Variable, part: Expr, facts: Sequence[Relation], effort: Effort) -> Symbolic:
    question = Question(facts, (), Relation(">", part, number(0)))
    positive = find_proof(question.goal, effort.share(0.2, most=_SIGN_SECONDS))
    return sympy.Symbol(name.name, **{"positive" if positive else "real": True})


def _tidy(root: Symbolic) -> Symbolic:
    """The root as people write it: `2*ln(2*N/delta)/c`, where SymPy has `ln((2*N/delta)^(2/c))`."""
    merged = sympy.factor_terms(sympy.expand_log(root))
    merged = merged.replace(lambda term: term.is_Add, _one_logarithm)
    return min((merged, root), key=lambda term: (_hides_power(term), sympy.count_ops(term)))


def _one_logarithm(total: Symbolic) -> Symbolic:
    """A sum of logarithms, each added or taken away once, as the logarithm of one quotient."""
    parts = [term.as_coeff_Mul() for term in total.args]
    if not all(isinstance(rest, sympy.log) and times.is_Integer for times, rest in parts):
        return total
    return sympy.log(sympy.Mul(*(rest.args[0] ** times for times, rest in parts)))


def _hides_power(term: Symbolic) -> bool:
    powers = (power for log in term.atoms(sympy.log) for power in log.atoms(sympy.Pow))
    return any(power.exp != -1 for power in powers)
