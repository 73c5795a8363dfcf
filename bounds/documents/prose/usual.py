"""The ranges that readers take for granted where a text gives none. docs/verdicts.md lists them."""

from collections.abc import Collection, Iterable, Iterator

from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import is_whole
from bounds.logic.terms import Relation, Variable, number

COUNTS = ("n", "m", "k", "d", "N", "M", "K", "T")
FRACTIONS = ("delta", "p", "q")
POSITIVE = (
    *("eps", "eta", "lambda", "sigma", "alpha", "beta", "gamma", "rho", "tau", "kappa"),
    *("t", "c", "B", "C", "D", "G", "L", "R"),
)


def usual_premises(letters: Iterable[Variable], ranged: Collection[str]) -> Iterator[Premise]:
    """A count is whole even where the text bounds it, though a proof may not rely on that."""
    zero, one = number(0), number(1)
    for x in letters:
        name = x.name.rstrip("'")
        if not x.sort.is_number:
            continue
        if name in COUNTS and not x.integer:
            standing = Standing.PERHAPS if x.name in ranged else Standing.USUAL
            yield Premise(0, f"{x.name} is an integer", (is_whole(x),), standing)
        ranges = {
            COUNTS: (Relation(">=", x, one),),
            FRACTIONS: (Relation("<", zero, x), Relation("<", x, one)),
            POSITIVE: (Relation(">", x, zero),),
        }
        for names, statement in ranges.items():
            if name in names and x.name not in ranged:
                yield Premise(0, to_text(statement), statement, Standing.USUAL)
