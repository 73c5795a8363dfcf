"""Real arithmetic by z3, with the basic facts about ln and exp."""

import itertools
import operator
from typing import Any

import z3

from bounds.language.tree import Binary, Call, Constant, Expr, Negation, Number, Relation, Variable
from bounds.prover.goal import Goal, Proof, Search

_OPS: dict[str, Any] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne,
    ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def arithmetic(goal: Goal, search: Search) -> Proof | None:
    """Show that the facts and the negated claim have no common solution."""
    seen: dict[Expr, Any] = {}
    lemmas: list[Any] = []
    logs: list[tuple[Any, Any]] = [(z3.RealVal(1), z3.RealVal(0))]

    def term(e: Expr) -> Any:
        if e not in seen:
            seen[e] = build(e)
        return seen[e]

    def build(e: Expr) -> Any:  # noqa: C901
        y = z3.FreshReal()
        match e:
            case Number(value):
                return z3.RealVal(str(value))
            case Constant(name):
                lemmas.append(z3.And(y > 2.718, y < 2.719) if name == "e" else z3.And(y > 3, y < 4))
            case Variable(_, True):
                lemmas.extend(z3.Or(y <= k, y >= k + 1) for k in (-1, 0, 1))
            case Negation(a):
                return -term(a)
            case Binary("^", a, Number(k)) if k.denominator == 1 and 0 < k < 20:
                return z3.Product([term(a)] * int(k))
            case Binary("^", a, _):
                lemmas.append(z3.Implies(term(a) > 0, y > 0))
            case Binary(op, a, b):
                return _OPS[op](term(a), term(b))
            case Call("sqrt", (a,)):
                lemmas.append(z3.And(y >= 0, y * y == term(a)))
            case Call("ln", (a,)):
                logs.append((term(a), y))
            case Call("log2", (a,)):
                return term(Call("ln", (a,))) / term(Call("ln", (Number(2),)))  # type: ignore[arg-type]
            case Call("exp", (a,)):
                logs.append((y, term(a)))
            case Call("ceil", (a,)):
                lemmas.append(z3.And(term(a) <= y, y < term(a) + 1))
            case Call("floor", (a,)):
                lemmas.append(z3.And(term(a) >= y, y > term(a) - 1))
        return y

    def formula(r: Relation) -> Any:
        return _OPS[r.op](term(r.left), term(r.right))

    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=max(1, int(min(search.remaining, 2) * 1000)))
    solver.add(*map(formula, (*goal.facts, goal.claim.negated())))
    solver.add(*lemmas, *(z3.And(x > 0, y <= x - 1) for x, y in logs))
    for (x, y), (u, v) in itertools.combinations(logs, 2):
        solver.add((x < u) == (y < v), (x > u) == (y > v))
    return Proof("real arithmetic") if solver.check() == z3.unsat else None
