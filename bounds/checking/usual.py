"""What a reader grants without being told: that terms have values, and a base for `\\log`."""

from collections.abc import Iterator, Sequence

from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.formulas import LOG_BASE, is_whole
from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Expr,
    Relation,
    Variable,
    free_variables,
    number,
)
from bounds.prover.scalars import Scalars


def _base(name: str, logarithm: Expr) -> Premise:
    equation = Relation("=", LOG_BASE, logarithm)
    return Premise(0, f"log is to the base {name}", (equation,), Standing.USUAL, defines=True)


BASES = (_base("e", number(1)), _base("2", Call("ln", (number(2),))))


def values_needed(readings: Sequence[Scalars]) -> list[Premise]:
    """The conditions under which the step's terms, and the powers in its facts, have values."""
    needs = (need for scalars in readings for need in _needs(scalars))
    return [Premise(0, _worded(need), (need,), Standing.USUAL) for need in dict.fromkeys(needs)]


def _needs(scalars: Scalars) -> Iterator[Expr]:
    own = obligations(scalars.written, ())
    for obligation in (*own, *(o for o in obligations(scalars.bearing, ()) if o.case)):
        match obligation.subterm, obligation.condition:
            case Binary("^", base), _ if base != Constant("e"):
                need: Expr = Relation(">", base, number(0))
            case _, Relation("=", Call("floor"), Variable() as counter):
                need = is_whole(counter)
            case _, Relation() as condition if not obligation.case:
                need = condition
            case _:
                continue
        indices = free_variables(*obligation.scope) - free_variables(*scalars.written)
        if free_variables(need) - {LOG_BASE} and not free_variables(need) & indices:
            yield scalars.atoms.restored(need)


def _worded(need: Expr) -> str:
    if isinstance(need, Call):
        return f"{to_text(need.args[0])} is an integer"
    return to_text(need)
