"""A step put to z3 or cvc5, through the Python interface that they share.

Division, roots, floors, `abs`, `min` and `max` are encoded exactly. cvc5 has `exp` and `pi`, and
`ln` is the inverse of its `exp`. z3 has none of them, so it gets unknown functions and their signs.
A sum or a binomial is an unknown number. `unsat` always counts. `sat` counts only where the
encoding is exact. Whether a formula has a value is asked in a query of its own.
"""

from functools import reduce
from types import ModuleType
from typing import Any

from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    number,
    substitute,
)

Term = Any


def judge(smt: ModuleType, facts: Statement, claim: Statement, seconds: float) -> str:
    """The verdict of the solver whose module is `smt`."""
    encoder = _Encoder(smt)
    assumed = [encoder.relation(fact) for fact in facts] + encoder.needs
    encoder.needs = []
    goal = encoder.every([encoder.relation(relation) for relation in claim])
    is_native = hasattr(smt, "Exponential")

    def answer(share: float, *extra: Term) -> str:
        solver = smt.Solver()
        solver.set("tlimit-per" if is_native else "timeout", int(1000 * seconds * share))
        solver.add(*encoder.axioms, *assumed, *extra)
        return str(solver.check())

    def outcome(share: float, formula: Term) -> str:
        found = answer(share, formula)
        is_real = found != "sat" or answer(share, formula, *encoder.exact) == "sat"
        return found if is_real else "unknown"

    if answer(0.15) == "unsat":
        return "contradictory"
    gaps = outcome(0.25, smt.Not(encoder.every(encoder.needs)))
    if gaps != "unsat":
        return "undefined" if gaps == "sat" else "undecided"
    return {"unsat": "proved", "sat": "refuted"}.get(outcome(1, smt.Not(goal)), "undecided")


class _Encoder:
    """`needs` say that every term has a value. Where `exact` holds, a model is a real point."""

    def __init__(self, smt: ModuleType) -> None:
        self.smt = smt
        self.axioms: list[Term] = []
        self.needs: list[Term] = []
        self.exact: list[Term] = []
        self._unknowns: dict[object, Term] = {}

    def every(self, formulas: list[Term]) -> Term:
        return reduce(self.smt.And, formulas, self.smt.BoolVal(True))

    def relation(self, relation: Relation) -> Term:
        x, y = self.term(relation.left), self.term(relation.right)
        return {"<": x < y, "<=": x <= y, "=": x == y, "!=": x != y, ">=": x >= y, ">": x > y}[
            relation.op
        ]

    def term(self, node: Expr) -> Term:
        smt = self.smt
        match node:
            case Number(value):
                return smt.RealVal(str(value))
            case Variable(name, integer=integer):
                return smt.ToReal(smt.Int(name)) if integer else smt.Real(name)
            case Constant("e"):
                return self.term(Call("exp", (number(1),)))
            case Constant():
                return smt.Pi() if hasattr(smt, "Pi") else self._opaque(node)
            case Negation(operand):
                return -self.term(operand)
            case Binary("^", base, exponent):
                return self._power(node, self.term(base), exponent)
            case Binary(op, left, right):
                x, y = self.term(left), self.term(right)
                self.needs += [y != 0] * (op == "/")
                return {"+": x + y, "-": x - y, "*": x * y, "/": x / y}[op]
            case Call(function, args):
                return self._call(node, function, *map(self.term, args))
            case Sum():
                return self._sum(node)

    def _unknown(self, key: object) -> Term:
        return self._unknowns.setdefault(key, self.smt.Real(f"unknown!{len(self._unknowns)}"))

    def _opaque(self, key: object) -> Term:
        self.exact.append(self.smt.BoolVal(False))
        return self._unknown(key)

    def _is_integer(self, x: Term) -> Term:
        return self.smt.ToReal(self.smt.ToInt(x)) == x

    def _exp(self, x: Term) -> Term:
        smt = self.smt
        if hasattr(smt, "Exponential"):
            return smt.Exponential(x)
        self.exact.append(smt.BoolVal(False))
        y = smt.Function("exp", smt.RealSort(), smt.RealSort())(x)
        self.axioms += [y > 0, (y > 1) == (x > 0), (y == 1) == (x == 0)]
        return y

    def _ln(self, x: Term) -> Term:
        y = self._unknown(("ln", x.sexpr()))
        self.axioms.append(self.smt.Implies(x > 0, self._exp(y) == x))
        return y

    def _power(self, node: Expr, x: Term, exponent: Expr) -> Term:
        smt = self.smt
        match exponent:
            case Number(n) | Negation(Number(n)) if n.denominator == 1 and n <= 64:
                power = reduce(lambda a, b: a * b, [x] * int(n), smt.RealVal(1))
                self.needs += [power != 0] * isinstance(exponent, Negation)
                return 1 / power if isinstance(exponent, Negation) else power
        y = self.term(exponent)
        self.needs.append(smt.Or(x > 0, smt.If(x == 0, y >= 0, self._is_integer(y))))
        self.exact.append(x > 0)
        return smt.If(x > 0, self._exp(y * self._ln(x)), self._unknown(node))

    def _call(self, node: Expr, function: str, x: Term, *rest: Term) -> Term:
        smt = self.smt
        match function:
            case "exp":
                return self._exp(x)
            case "ln" | "log2":
                self.needs.append(x > 0)
                two = self.term(number(2))
                return self._ln(x) if function == "ln" else self._ln(x) / self._ln(two)
            case "sqrt":
                root = self._unknown(node)
                self.needs.append(x >= 0)
                self.axioms.append(smt.Implies(x >= 0, smt.And(root >= 0, root * root == x)))
                return root
            case "floor" | "ceil":
                sign = 1 if function == "floor" else -1
                return sign * smt.ToReal(smt.ToInt(sign * x))
            case "abs":
                return smt.If(x >= 0, x, -x)
            case "min" | "max":
                return reduce(
                    lambda a, b: smt.If(a < b if function == "min" else a > b, a, b), rest, x
                )
        self.needs += [x >= 0, self._is_integer(x), self._is_integer(rest[0])]
        return self._opaque(node)

    def _sum(self, node: Sum) -> Term:
        if node.upper == INFINITY:
            self.needs.append(self._opaque((node, "converges")) > 0)
            return self._opaque(node)
        index = Variable(f"{node.index.name}!{len(self._unknowns)}", Sort.INTEGER)
        total = self._opaque(node)
        k, lower, upper = (self.term(x) for x in (index, node.lower, node.upper))
        outer, self.needs = self.needs, []
        self.term(substitute(node.term, {node.index: index}))
        inner = self.smt.Implies(self.smt.And(lower <= k, k <= upper), self.every(self.needs))
        self.needs = [*outer, self._is_integer(lower), self._is_integer(upper), inner]
        return total
