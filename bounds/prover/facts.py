"""A step's premises as the kernel is given them."""

from collections.abc import Sequence
from typing import NamedTuple

from bounds.kernel.statement import Claim
from bounds.kernel.syntax import is_random
from bounds.language.derivation import Premise
from bounds.logic.formulas import at_random
from bounds.logic.terms import Call, Expr


class Fact(NamedTuple):
    """A hypothesis, and whether it is a definition."""

    formula: Expr
    defines: bool = False

    @property
    def stated(self) -> Expr:
        """The formula. The definition of a random variable holds at every outcome."""
        is_sure = self.defines and is_random(self.formula)
        return Call("surely", (self.formula,)) if is_sure else self.formula


def under_premises(
    claims: Sequence[Claim], granted: Sequence[Premise], offered: Sequence[Premise]
) -> tuple[list[Fact], list[Claim]]:
    """The facts and the claims. A name is random unless each premise that fixes it is granted."""
    names = {name for p in offered if p.fixed and p not in granted for name in p.fixed}
    facts = [Fact(at_random(f, names), p.defines) for p in granted for f in p.statement]
    sides = ((tuple(at_random(f, names) for f in side) for side in claim) for claim in claims)
    return facts, [Claim(*both) for both in sides]
