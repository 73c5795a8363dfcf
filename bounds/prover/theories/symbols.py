"""What the table of symbols says of a term that is not computed, such as `norm(v) >= 0`."""

from collections.abc import Iterator

from bounds.elaborate.connectives import rewritten, right_of
from bounds.elaborate.steps import ZERO, assumed, with_values
from bounds.kernel.lemmas import lemma
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.formulas import is_call
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Binary, Call, Expr, Operator, Relation, Variable, children, subterms
from bounds.prover.theories.context import Context, Problem, Theory
from bounds.prover.theories.numbers import by_numbers

_A, _B = Variable("#a"), Variable("#b")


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
                    law = _of_letters(op, context)
                    equations.append(law and context.met(with_values(law, {_A: a, _B: b})))
    if not any(equations):
        return None
    equation = rewritten(goal, *equations)
    proof = context.prove(right_of(equation), context.shared.tiers)
    return proof and rewrite(goal, proof, equation)


def _of_letters(op: Operator, context: Context) -> Theorem | None:
    sizes = Binary(op, Call("abs", (_A,)), Call("abs", (_B,)))
    facts = [assumed(Relation("!=", _B, ZERO))] * (op == "/")
    law = Relation("=", Call("abs", (Binary(op, _A, _B),)), sizes)
    return by_numbers(law, facts, context.shared.effort, {})


THEORY = Theory(facts=[(0, _ranges)], tactics=[_sizes_of_factors])
