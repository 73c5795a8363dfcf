"""Has SymPy solve for the values of a variable at which the sides of a relation are equal."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import sympy

from bounds.algebra.interrupt import within
from bounds.algebra.symbolic import Symbolic, UntranslatableError, from_sympy, to_sympy
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    free_variables,
    map_children,
    number,
    substitute,
)
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.questions import Question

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
        if isinstance(node, Binary) and (node.op in "*/" or _is_whole_power(node)):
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
            roots.append(_written(_tidy(root), parts))
    return roots[:_MOST_ROOTS]


def _is_whole_power(node: Binary) -> bool:
    return node.op == "^" and isinstance(node.right, Number) and node.right.value.denominator == 1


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


def _written(root: Symbolic, parts: Mapping[Variable, Expr]) -> Expr:
    """The tree of a root, with `log2`, one square root to a product, and no needless minus.

    SymPy would undo each of these at once, so the rewritten factor is hidden behind a new name.
    """
    parts = dict(parts)

    def tree(term: Symbolic) -> Expr:
        return substitute(from_sympy(term, parts), parts)

    def hidden(node: Expr) -> Symbolic:
        name = Variable(f"#{len(parts):03}")
        parts[name] = node
        return to_sympy(name)

    def rewritten(product: Symbolic) -> Symbolic:
        times, factors = product.as_coeff_mul()
        logs = [f for f in factors if isinstance(f, sympy.log) and f.free_symbols]
        roots = [f for f in factors if f.is_Pow and abs(f.exp) == sympy.S.Half]
        sums = [f for f in factors if f.is_Pow and f.exp == -1 and f.base.is_Add]
        if times < 0 and sums:
            return -product / sums[0] / hidden(tree(-sums[0].base))
        if len(logs) == 1:
            sign = -1 if times < 0 and logs[0].args[0].is_Symbol else 1
            base = sympy.log(2) if 1 / sympy.log(2) in factors else 1
            call = Call("ln" if base == 1 else "log2", (tree(logs[0].args[0] ** sign),))
            return product / logs[0] * sign * base * hidden(call)
        if len(roots) > 1:
            whole = sympy.Mul(*roots) / (times.q if any(f.is_number for f in roots) else 1)
            return product / whole * hidden(Call("sqrt", (tree(whole**2),)))
        return product

    return tree(root.replace(lambda term: term.is_Mul, rewritten))
