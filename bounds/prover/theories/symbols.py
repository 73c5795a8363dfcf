"""What the table of symbols says of a term that is not computed, such as `norm(v) >= 0`."""

from collections.abc import Iterator

from bounds.kernel.lemmas import lemma
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Call, children
from bounds.prover.theories.context import Context, Problem, Theory


def _ranges(problem: Problem, _: Context) -> Iterator[Theorem]:
    for term in problem.terms:
        row = SYMBOLS[term.function] if isinstance(term, Call) else None
        if row and row.lemmas and not row.value and is_number(term):
            yield lemma(row.name, *children(term))


THEORY = Theory(facts=[(0, _ranges)])
