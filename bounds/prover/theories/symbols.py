"""What the table of symbols says of a term that is not computed, such as `norm(v) >= 0`."""

from collections.abc import Iterator

from bounds.kernel.lemmas import lemma
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Theorem
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Call
from bounds.prover.theories.context import Context, Problem, Theory


def _ranges(problem: Problem, _: Context) -> Iterator[Theorem]:
    for term in problem.terms:
        if isinstance(term, Call) and is_number(term):
            if SYMBOLS[term.function].lemmas and not SYMBOLS[term.function].value:
                yield lemma(term.function, *term.args)


THEORY = Theory(facts=[(0, _ranges)])
