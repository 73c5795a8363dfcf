"""When a proved edit shows no slip."""

import pytest

from bounds.checking.excuses import is_a_special_case
from bounds.language.derivation import Premise, Standing
from bounds.language.plain import read_derivation

LETTERS = "real s, weighted, plain\nmatrix V, I"


def stated(text):
    return read_derivation(f"{LETTERS}\nshow {text}").entries[-1].claim


@pytest.mark.parametrize(("line", "is_special"), [(20, True), (5, False)])
def test_a_name_may_give_way_only_if_a_matrix_is_fixed_after_its_row(line, is_special):
    row = Premise(10, "", stated("s = weighted + ln(det(V))"), Standing.CLAIMED)
    fixed = Premise(line, "", stated("V = I"))
    (claim,), (edited,) = stated("s = plain"), stated("s = weighted")
    assert is_a_special_case(claim, edited, [row], [row, fixed]) is is_special
