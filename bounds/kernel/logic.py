"""The rules of logic. `G |- A` says that A follows from the hypotheses G."""

from bounds.kernel.syntax import FALSE, alike, canonical, is_number, is_random, opposite, put
from bounds.kernel.theorem import Rejected, Sequent, Theorem, behind, require, rule
from bounds.logic.binders import range_of
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import (
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
)


@rule
def assume(formula: Expr) -> Sequent:
    """A |- A."""
    return Sequent([formula], formula)


@rule
def cut(main: Theorem, *proofs: Theorem) -> Sequent:
    """From G, A |- B and G |- A, infer G |- B."""
    proved = {proof.conclusion for proof in proofs}
    return Sequent(main.hypotheses - proved | behind(*proofs), main.conclusion)


@rule
def cases(formula: Expr, holds: Theorem, fails: Theorem) -> Sequent:
    """From G, A |- B and G, not A |- B, infer G |- B."""
    require(holds.conclusion == fails.conclusion, "the cases have different conclusions")
    rest = holds.hypotheses - {formula} | fails.hypotheses - {opposite(formula)}
    return Sequent(rest, holds.conclusion)


@rule
def connect(goal: Expr, *premises: Theorem) -> Sequent:
    """Infer the goal, if to deny it contradicts the premises through the connectives alone.

    The rule never splits into cases. It covers modus ponens, and the rules of `and` and `or`.
    """
    known: dict[Expr, bool] = {}
    waiting = [(goal, False), (FALSE, False), *((premise.conclusion, True) for premise in premises)]
    clauses: list[list[tuple[Expr, bool]]] = []
    while waiting:
        formula, truth = _literal(*waiting.pop())
        if known.setdefault(formula, truth) != truth:
            return Sequent(behind(*premises), goal)
        if isinstance(formula, Call) and formula.function in ("and", "or", "implies"):
            parts = [_literal(part, truth) for part in formula.args]
            if formula.function == "implies":
                parts[0] = _literal(formula.args[0], not truth)
            if (formula.function == "and") == truth:
                waiting += parts
            else:
                clauses.append(parts)
        for clause in list(clauses):
            left = [(part, wanted) for part, wanted in clause if known.get(part, wanted) == wanted]
            if len(left) <= 1:
                clauses.remove(clause)
                waiting += left or [(FALSE, True)]
    raise Rejected("the goal does not follow by the connectives")


def _literal(formula: Expr, truth: bool) -> tuple[Expr, bool]:
    """The statement that the formula has this truth value, in one spelling."""
    is_denial = isinstance(formula, Call) and formula.function == "not"
    if isinstance(formula, Relation) and formula.op in (">", ">=", "!="):
        is_denial = all(map(is_number, children(formula)))
    return _literal(opposite(formula), not truth) if is_denial else (canonical(formula), truth)


@rule
def congruence(goal: Relation, *equations: Theorem) -> Sequent:
    """From s = t, infer f(s) = f(t)."""
    require(goal.op == "=" and alike(goal.left, goal.right, _stated(equations)), "the sides differ")
    return Sequent(behind(*equations), goal)


@rule
def rewrite(goal: Expr, premise: Theorem, *equations: Theorem) -> Sequent:
    """From A(s) and s = t, infer A(t)."""
    require(alike(premise.conclusion, goal, _stated(equations)), "the formulas differ")
    return Sequent(behind(premise, *equations), goal)


def _stated(equations: tuple[Theorem, ...]) -> set[Expr]:
    return {equation.conclusion for equation in equations}


@rule
def instance(premise: Theorem, *pairs: Expr) -> Sequent:
    """From G(x) |- A(x), infer G(t) |- A(t). The pairs are x, t, and so on."""
    variables = [x for x in pairs[::2] if isinstance(x, Variable)]
    values = dict(zip(variables, pairs[1::2], strict=True))
    # An axiom holds of rows and columns too. What follows may have taken `A*v` for a vector.
    needs, loose = set[Expr](), not any(isinstance(a, Theorem) for a in premise.arguments)
    hypotheses = {put(hypothesis, values, needs, loose) for hypothesis in premise.hypotheses}
    conclusion = put(premise.conclusion, values, needs, loose)
    return Sequent(hypotheses | needs, conclusion)


@rule
def generalise(goal: Binder, premise: Theorem) -> Sequent:
    """From G, R(x) |- A(x), with x not in G, infer G |- for all x with R(x): A(x)."""
    require(goal.kind == "forall" and premise.conclusion == goal.term, "expected the body")
    rest = premise.hypotheses - set(conjuncts(*range_of(goal)))
    require(goal.index not in free_variables(goal, *rest), "the index is not arbitrary")
    return Sequent(rest, goal)


@rule
def specialise(premise: Theorem, value: Expr) -> Sequent:
    """From G |- for all x with R(x): A(x), infer G, R(t) |- A(t)."""
    claim = premise.conclusion
    if not isinstance(claim, Binder) or claim.kind != "forall":
        raise Rejected("expected a universal formula")
    require(claim.index not in free_variables(claim), "the index stands in its own limits")
    needs: set[Expr] = set()
    body, *guards = (
        put(part, {claim.index: value}, needs)
        for part in (claim.term, *conjuncts(*range_of(claim)))
    )
    return Sequent({*premise.hypotheses, *guards, *needs}, body)


@rule
def surely(premise: Theorem) -> Sequent:
    """From G |- A, where nothing in G is random, infer that A holds at every outcome."""
    require(not any(map(is_random, premise.hypotheses)), "a hypothesis is random")
    return Sequent(premise.hypotheses, Call("surely", (premise.conclusion,)))
