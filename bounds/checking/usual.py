"""What a reader grants without being told: that terms have values, and a base for `\\log`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bounds.kernel.statement import read
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations
from bounds.logic.formulas import LOG_BASE, UNDERSTOOD, is_whole
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.prover.scalars import Scalars
from bounds.prover.theories.ranges import is_sum, range_key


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


def about_sums(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Premise]:
    """That a sum over a set is finite, and that what was said of one index is meant of each."""
    binders = [t for f in formulas for t in subterms(read(f)) if isinstance(t, Binder)]
    counted = [binder for binder in binders if binder.index.integer]
    free = free_variables(*formulas)
    for each in {range_key(b): b for b in counted if is_sum(b) and b.where}.values():
        finite = replace(each, kind="summable", term=number(1))
        if free_variables(finite) - {UNDERSTOOD} <= free:
            text = f"the sum over {each.index.name} has finitely many terms"
            yield Premise(0, text, (finite,), Standing.USUAL)
    for premise in premises if counted else ():
        places = [
            a
            for f in premise.statement
            for t in subterms(f)
            if isinstance(t, Apply) and t.indexed
            for a in t.args
        ]
        stepped = free_variables(*(place for place in places if children(place)))
        names = {binder.index.name for binder in counted} - {x.name for x in free}
        letters = free_variables(*premise.statement) & free_variables(*places)
        match [x for x in letters if x.name in names or x in stepped], premise.statement:
            case [x], [Relation() as formula] if premise.line:
                text = f"line {premise.line} holds for every {x.name}"
                yield Premise(
                    0, text, (bind("forall", formula, x),), Standing.USUAL, premise.defines
                )
