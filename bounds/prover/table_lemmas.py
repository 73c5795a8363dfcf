"""Instances of the lemmas that stand in the table of symbols."""

from collections.abc import Iterator
from functools import cache

from bounds.elaborate.steps import parts, use
from bounds.kernel.theorem import Theorem
from bounds.language.plain import read_statement
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import Binder, Call, Expr, Statement, Variable, children, substitute

_IT, _ARGUMENTS = Variable("it"), (Variable("a"), Variable("b"))


@cache
def _lemmas(function: str) -> Statement:
    text = SYMBOLS[function].lemmas
    return read_statement(text, (_IT, *_ARGUMENTS)) if text else ()


def lemmas_of(call: Call, standing: Expr) -> Statement:
    """What holds of a call wherever it has a value, with `standing` in its place."""
    values = {_IT: standing, **dict(zip(_ARGUMENTS, call.args, strict=False))}
    return tuple(r.map(lambda side: substitute(side, values)) for r in _lemmas(call.function))


def table_lemmas(*nodes: Expr) -> Iterator[Theorem]:
    """The lemmas of each call that stands outside all binders. They assume that it has a value."""
    for node in nodes:
        if not isinstance(node, Binder):
            yield from table_lemmas(*children(node))
        if isinstance(node, Call) and SYMBOLS[node.function].lemmas:
            yield from parts(use(node.function, **dict(zip("ab", node.args, strict=False))))
