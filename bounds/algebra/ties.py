"""Shows by normal forms that a constant is exactly some integer, which no precision can."""

from fractions import Fraction

from bounds.algebra.factors import factorise
from bounds.algebra.trees import to_term
from bounds.logic.terms import Binary, Expr, Number
from bounds.numeric.expert import Expert


class Algebraist(Expert):
    """The evaluator's expert on ties such as `ln(8)/ln(2) = 3`."""

    def equals(self, constant: Expr, whole: Fraction) -> bool:
        try:
            gap = to_term(Binary("-", constant, Number(whole)))
            return not gap or factorise(gap)[0] == 0
        except ArithmeticError:
            return False
