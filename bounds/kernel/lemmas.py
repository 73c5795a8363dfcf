"""The named lemmas: those of `table`, and those that stand in the table of symbols.

A lemma is written in the plain language as `conditions |- conclusion`, in the letters below.
"""

from functools import cache

from bounds.kernel.syntax import is_number, put, whole
from bounds.kernel.table import TABLE, probability
from bounds.kernel.theorem import Rejected, Sequent, require, rule
from bounds.language.derivation import Assume, Show
from bounds.language.plain import read_derivation
from bounds.logic.formulas import conjuncts, joined
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    Call,
    Expr,
    Formulas,
    Relation,
    Variable,
    children,
    map_children,
    number,
    substitute,
)

LETTERS = """
real a, b, c, d, p, q, r, s, t, x, y, it
int i, j, k, m, n
function f, g, h, phi, psi
event function P, R
random event A, B, C
random event function Q
random real X, Y
random function Z
random matrix M, N
random matrix function H
random vector function w
matrix U, V, W
vector u, v
matrix function F, G
"""
_IT = Variable("it")


def names() -> list[str]:
    """Those of all lemmas. A symbol's are under its own name."""
    return [*TABLE, *(row.name for row in SYMBOLS.values() if row.lemmas and row.value)]


@rule
def lemma(name: str, *arguments: Expr) -> Sequent:
    """A lemma of the table, as it stands. The rule `instance` gives its letters values.

    A symbol that is not computed, such as `norm`, takes `arguments` of any sort here. A lemma
    on any average takes a list of what is given and then the subscript, as letters named `#...`.
    """
    if name in probability.OF_ANY_AVERAGE and arguments:
        given, scripts = children(arguments[0]), arguments[1:]
        require(all(getattr(x, "name", "")[:1] == "#" for x in (*given, *scripts)), "expected #x")
        hypotheses, conclusion = _read(TABLE[name])
        conditions = [_averaged(each, given, scripts) for each in hypotheses]
        return Sequent(conditions, _averaged(conclusion, given, scripts))
    if name in TABLE:
        return _read(TABLE[name])
    if arguments and SYMBOLS[name].lemmas and not SYMBOLS[name].value:
        require(is_number(call := Call(name, arguments)), "expected a number")
        return Sequent((), put(_read(f"|- {SYMBOLS[name].lemmas}").conclusion, {_IT: call}, set()))
    if (row := SYMBOLS.get(name)) is None or not (row.lemmas and row.value):
        raise Rejected(f"there is no lemma {name!r}")
    args = (Variable("a"), Variable("b"))[: row.arity[0]]
    domain: list[Expr] = [
        whole(args[i]) if test == "whole" else Relation(test, args[i], number(bound))
        for i, test, bound in row.domain
    ]
    conclusion = _read(f"|- {row.lemmas}").conclusion
    return Sequent(domain, substitute(conclusion, {_IT: Call(name, args)}))


def _averaged(node: Expr, given: Formulas, scripts: Formulas) -> Expr:
    match node := map_children(node, lambda child: _averaged(child, given, scripts)):
        case Call("E" | "Pr" | "Var" | "Cov" as function, (*first, last)):
            last = Call("given", (last, *given)) if given else last
            return Call(function, (*first, last, *scripts))
    return node


@cache
def _read(text: str) -> Sequent:
    conditions, _, conclusion = text.partition("|- ")
    lines = f"{LETTERS}assume {conditions}" if conditions else LETTERS
    *assumed, step = read_derivation(f"{lines}\nshow {conclusion}").entries
    assert isinstance(step, Show)
    stated = (formula for line in assumed if isinstance(line, Assume) for formula in line.statement)
    return Sequent(tuple(conjuncts(*stated)), joined("and", step.claim))
