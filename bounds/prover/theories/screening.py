"""Asks z3 whether a goal made of polynomials is worth a search. No proof rests on the answer."""

from collections.abc import Sequence

import z3

from bounds.logic.terms import Binary, Call, Expr, Negation, Number, Relation, Variable

_HIGHEST_POWER = 6
_EFFORT = 30_000
_MILLISECONDS = 300


class _Beyond(Exception):
    """A term is not a quotient of polynomials, corners aside."""


def can_hold(relations: Sequence[Relation]) -> bool | None:
    """Whether some point meets them all, or None if that is not told at once."""
    names: dict[Variable, str] = {}
    try:
        stated = "".join(f"(assert {_text(relation, names)})" for relation in relations)
    except _Beyond:
        return None
    sorts = {x: "Int" if x.integer else "Real" for x in names}
    solver = z3.SimpleSolver() if "Int" in sorts.values() else z3.Tactic("qfnra-nlsat").solver()
    solver.set(rlimit=_EFFORT, timeout=_MILLISECONDS)
    solver.from_string("".join(f"(declare-const {names[x]} {sorts[x]})" for x in names) + stated)
    answer = solver.check()
    return None if answer == z3.unknown else bool(answer == z3.sat)


def _text(node: Expr, names: dict[Variable, str]) -> str:
    match node:
        case Number(value):
            size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
            return f"(- {size})" if value < 0 else size
        case Variable():
            name = names.setdefault(node, f"x{len(names)}")
            return f"(to_real {name})" if node.integer else name
        case Negation(operand):
            return f"(- {_text(operand, names)})"
        case Binary("^", base, Number(k)) if k.denominator == 1 and 0 <= k <= _HIGHEST_POWER:
            return f"(* 1.0 1.0 {' '.join([_text(base, names)] * int(k))})"
        case Binary(op, left, right) | Relation(op, left, right) if op != "^":
            return (
                f"({'distinct' if op == '!=' else op} {_text(left, names)} {_text(right, names)})"
            )
        case Call("abs", (x,)):
            return _text(Call("max", (x, Negation(x))), names)
        case Call("max" | "min" as function, (x, y)):
            order = ">" if function == "max" else "<"
            return f"(let ((a {_text(x, names)}) (b {_text(y, names)})) (ite ({order} a b) a b))"
    raise _Beyond
