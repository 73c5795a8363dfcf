"""The ranges that readers take for granted where a text gives none. docs/verdicts.md lists them."""

from collections.abc import Iterator

from bounds.documents.prose import nouns
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import is_whole
from bounds.logic.terms import Formulas, Relation, Variable, number

COUNTS = ("n", "m", "k", "d", "N", "M", "K", "T")
FRACTIONS = ("delta", "p", "q")
POSITIVE = (
    *("eps", "eta", "lambda", "sigma", "alpha", "beta", "gamma", "rho", "tau", "kappa"),
    *("t", "c", "B", "C", "D", "G", "L", "R"),
)


def usual_premises(x: Variable, noun: str, *, is_ranged: bool, is_set: bool) -> Iterator[Premise]:
    """What is granted of a letter that the text calls a `noun`, bounds, or sets to some value.

    A proof may use the range only if the text leaves room for it. Else a counterexample still keeps
    the letter above 0, and a count whole.
    """
    name, zero, one = x.name.rstrip("'"), number(0), number(1)
    statement: Formulas
    if not x.sort.is_number:
        return
    if name in COUNTS:
        statement, agreeing = (Relation(">=", x, one),), nouns.COUNT
    elif name in FRACTIONS:
        statement, agreeing = (Relation("<", zero, x), Relation("<", x, one)), nouns.FRACTION
    elif name in POSITIVE:
        statement, agreeing = (Relation(">", x, zero),), nouns.AMOUNT
    else:
        return
    is_granted = not (is_ranged or is_set) and (not noun or bool(agreeing.search(noun)))
    standing = Standing.USUAL if is_granted else Standing.PERHAPS
    if name in COUNTS and not (x.integer or is_set):
        yield Premise(0, f"{x.name} is an integer", (is_whole(x),), standing)
    if not (is_ranged or is_set):
        statement = statement if is_granted else statement[:1]
        yield Premise(0, to_text(statement), statement, standing)
