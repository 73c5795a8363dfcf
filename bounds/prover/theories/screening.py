"""Asks z3 whether a goal made of polynomials is worth a search. No proof rests on the answer."""

from collections.abc import Sequence

import z3

from bounds.logic.terms import Binary, Call, Expr, Negation, Number, Relation, Variable, children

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
    has_integer = any(x.integer for x in names)
    solver = z3.SimpleSolver() if has_integer else z3.Tactic("qfnra-nlsat").solver()
    solver.set(rlimit=_EFFORT, timeout=_MILLISECONDS)
    solver.from_string(_declarations(names) + stated)
    answer = solver.check()
    return None if answer == z3.unknown else bool(answer == z3.sat)


def clashing(relations: Sequence[Relation]) -> list[Relation] | None:
    """A few of these polynomial comparisons that no point meets, if that is told at once."""
    names: dict[Variable, str] = {}
    stated = "".join(
        f"(declare-const on{i} Bool)(assert (=> on{i} {_text(relation, names)}))"
        for i, relation in enumerate(relations)
    )
    solver = z3.SimpleSolver()
    solver.set(rlimit=_EFFORT, timeout=_MILLISECONDS)
    solver.from_string(_declarations(names) + stated)
    if solver.check(*(z3.Bool(f"on{i}") for i in range(len(relations)))) != z3.unsat:
        return None
    return [relations[i] for i in sorted(int(str(on)[2:]) for on in solver.unsat_core())]


def is_polynomial(node: Expr) -> bool:
    """Whether a scalar term or comparison is made of such operations alone."""
    is_step = isinstance(node, Number | Variable | Relation) or is_polynomial_step(node)
    return is_step and all(map(is_polynomial, children(node)))


def is_polynomial_step(node: Expr) -> bool:
    """Whether the node's outermost operation is one of those of a polynomial, or a corner."""
    match node:
        case Binary("^", _, Number(k)):
            return k.denominator == 1 and 0 < k <= _HIGHEST_POWER
        case Binary("/", _, divisor):
            return isinstance(divisor, Number) and divisor.value != 0
        case Binary(op):
            return op != "^"
        case Call("abs", (_,)) | Call("max" | "min", (_, _)) | Negation():
            return True
    return False


def _declarations(names: dict[Variable, str]) -> str:
    return "".join(f"(declare-const {names[x]} {'Int' if x.integer else 'Real'})" for x in names)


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
