"""Each rule of the kernel as a proof for Coq.

The hypotheses of a theorem are at hand when its proof is written, and so are the conclusions of the
premises that `first` lists.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bounds.export import library
from bounds.export.calculus import Elementary
from bounds.export.certificates import conclude
from bounds.export.connectives import connected, denial, opposite_of
from bounds.export.identities import vanishes
from bounds.export.integers import is_whole
from bounds.export.laws import congruent, equation, turned, value_of
from bounds.export.polynomials import order
from bounds.export.printing import Unsupported
from bounds.export.proofs import Assuming, Closed, Proof, by, parameters
from bounds.export.ranges import Ranges
from bounds.kernel.arithmetic import open_needs
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import FUNCTION, is_number, pointwise, put
from bounds.kernel.theorem import Theorem
from bounds.logic.binders import range_of
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import INFINITY, Binary, Expr, Relation, Sum, Variable, bind, children


def first(theorem: Theorem) -> list[Theorem]:
    """The premises that are proved before it, under the same hypotheses."""
    premises = [each for each in theorem.arguments if isinstance(each, Theorem)]
    if theorem.rule == "cut":
        return [*premises[1:], premises[0]]
    return [] if theorem.rule in ("cases", "instance", "generalise") else premises


def translated(theorem: Theorem) -> Proof:
    """The last step of a theorem's proof."""
    goal = theorem.conclusion
    applying: list[Any] = [theorem.rule, *theorem.arguments]
    known = [premise.conclusion for premise in first(theorem)]
    match applying:
        case "assume" | "cut", *_:
            return Proof(goal)
        case "lemma", *_:
            return applied(theorem, {})
        case "instance", premise, *pairs:
            return applied(premise, dict(zip(pairs[::2], pairs[1::2], strict=True)))
        case "cases", formula, holds, fails:
            other = opposite_of(Proof(denial(formula)))
            branches = (
                Assuming((), (formula,), holds),
                Assuming((), (denial(formula),), fails, (other,)),
            )
            return by(goal, "@by_cases", formula, goal, *branches)
        case "connect", *_:
            return connected(goal, known)
        case "congruence", relation, *_:
            return _replaced(relation.left, relation.right, known)
        case "rewrite", *_:
            return by(goal, "transported", _replaced(known[0], goal, known[1:]), Proof(known[0]))
        case "generalise", claim, premise:
            return by(goal, Assuming((claim.index,), (*conjuncts(*range_of(claim)),), premise))
        case "specialise", premise, value:
            claim = premise.conclusion
            guards = (put(g, {claim.index: value}, set()) for g in conjuncts(*range_of(claim)))
            return by(goal, Proof(claim), *value_of(claim.index, value), *map(Proof, guards))
        case "arithmetic", relation, form, *_:
            difference = Binary("-", Binary("-", relation.left, relation.right), form)
            ranges = _ranges([*known, *_needs(difference)])
            sign = ranges.sign(form, relation.op)
            return conclude(relation, sign + vanishes(difference, ranges) if sign.signs else sign)
        case "evaluate", relation:
            return conclude(relation, Ranges(()).sign(Binary("-", *children(goal)), relation.op))
        case "integer", term:
            return is_whole(term, _ranges(_needs(term)))
        case "derivative" | "continuity" as rule, term, x, at:
            ranges = _ranges(sorted(theorem.hypotheses, key=order))
            words = Elementary(x, at, ranges, smooth=rule == "derivative").words(term)
            return by(goal, *["derivative"] * (rule == "derivative"), *words)
    raise Unsupported(f"uses the rule {theorem.rule}")


def _needs(term: Expr) -> list[Expr]:
    return sorted(open_needs(normal(term).needs), key=order)


def _ranges(facts: Iterable[Expr]) -> Ranges:
    return Ranges(fact for fact in facts if isinstance(fact, Relation) and is_number(fact.left))


def applied(theorem: Theorem, values: dict[Variable, Expr]) -> Proof:
    """A theorem at some values of its variables. Its hypotheses, at those, are at hand."""
    variables, hypotheses = parameters(theorem)
    head = library.name_of(*theorem.arguments) if theorem.rule == "lemma" else Closed(theorem)
    return by(
        put(theorem.conclusion, values, set()),
        head,
        *(word for x in variables for word in value_of(x, values.get(x, x))),
        *(Proof(put(hypothesis, values, set())) for hypothesis in hypotheses),
    )


def _replaced(a: Expr, b: Expr, equations: list[Expr]) -> Proof:
    def equate(x: Expr, y: Expr) -> Proof | None:
        if equation(x, y) in equations:
            return Proof(equation(x, y))
        if equation(y, x) in equations:
            return turned(Proof(equation(y, x)))
        if not (isinstance(x, Sum) and isinstance(y, Sum) and replace(x, term=y.term) == y):
            return None
        if (each := pointwise(x, y.term)) in equations:
            words = bind(FUNCTION, x.term, x.index), bind(FUNCTION, y.term, x.index), x.lower
            if x.upper == INFINITY:
                return by(equation(x, y), "series_pointwise", *words, Proof(each))
            return by(equation(x, y), "sum_pointwise", *words, x.upper, Proof(each))
        return None

    return congruent(a, b, equate)
