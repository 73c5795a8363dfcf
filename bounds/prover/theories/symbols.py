"""What the table of symbols says of a term that is not computed, such as `norm(v) >= 0`."""

from collections.abc import Iterator

from bounds.elaborate.connectives import rewritten, right_of
from bounds.elaborate.steps import use
from bounds.kernel.lemmas import lemma
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import is_call
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Binary, Call, Expr, children, subterms
from bounds.prover.theories.context import Context, Problem, Theory

_SIZES = {"*": "the size of a product", "/": "the size of a quotient"}


def _ranges(problem: Problem, _: Context) -> Iterator[Theorem]:
    for term in problem.terms:
        row = SYMBOLS[term.function] if isinstance(term, Call) else None
        if row and row.lemmas and not row.value and is_number(term):
            yield lemma(row.name, *children(term))


def _sizes_of_factors(goal: Expr, context: Context) -> Theorem | None:
    """A goal with the size of each product as the product of the sizes, which saves the cases."""
    equations = []
    for size in dict.fromkeys(part for part in subterms(goal) if is_call(part, "abs")):
        match children(size)[0]:
            case Binary("*" | "/" as op, a, b) if is_number(a) and is_number(b):
                apart = Binary(op, Call("abs", (a,)), Call("abs", (b,)))
                if not {*children(apart)}.isdisjoint(subterms(goal)):
                    equations.append(context.met(use(_SIZES[op], a=a, b=b)))
    if not any(equations):
        return None
    equation = rewritten(goal, *equations)
    proof = context.prove(right_of(equation), context.shared.tiers)
    return proof and rewrite(goal, proof, equation)


THEORY = Theory(facts=[(0, _ranges)], tactics=[_sizes_of_factors])
