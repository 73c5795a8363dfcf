"""Short ways to say the commonest runs of kernel rules."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain

from bounds.kernel.arithmetic import arithmetic, integer
from bounds.kernel.lemmas import lemma
from bounds.kernel.logic import assume, cases, connect, cut, instance, rewrite
from bounds.kernel.polynomials import is_zero, normal
from bounds.kernel.syntax import FALSE, FUNCTION, canonical, opposite, whole
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import (
    Binary,
    Binder,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    map_children,
    number,
)

ZERO, ONE = number(0), number(1)
assumed = lru_cache(maxsize=1 << 12)(assume)


class Stuck(Rejected):
    """No proof was written."""


@cache
def _lemma(name: str) -> tuple[Theorem, dict[str, Variable]]:
    theorem = lemma(name)
    return theorem, {v.name: v for v in free_variables(theorem.conclusion, *theorem.hypotheses)}


def use(name: str, **values: Expr) -> Theorem:
    """A lemma, with values for its letters. Its conditions are the hypotheses."""
    theorem, letters = _lemma(name)
    return instance(theorem, *chain(*((letters[x], value) for x, value in values.items())))


def with_values(theorem: Theorem, values: Mapping[Variable, Expr]) -> Theorem:
    """The theorem with terms in the place of some variables."""
    present = free_variables(theorem.conclusion, *theorem.hypotheses)
    pairs = [(x, value) for x, value in values.items() if x in present and x != value]
    return instance(theorem, *chain(*pairs)) if pairs else theorem


def function_of(x: Variable, body: Expr) -> Expr:
    """A value for a lemma's `f`."""
    return bind(FUNCTION, body, x)


def supply(main: Theorem, *proofs: Theorem) -> Theorem:
    """The theorem without the hypotheses that are proved, whatever their indices' names."""
    wanted = {canonical(h): h for h in main.hypotheses}
    fitting = [
        proof if goal == proof.conclusion else rewrite(goal, proof)
        for proof in proofs
        if proof.rule != "assume" and (goal := wanted.pop(canonical(proof.conclusion), None))
    ]
    return cut(main, *fitting) if fitting else main


def split(formula: Expr, holds: Theorem, fails: Theorem) -> Theorem:
    """A proof by cases, or the proof of one case if that does not use it."""
    if formula not in holds.hypotheses:
        return holds
    return cases(formula, holds, fails) if opposite(formula) in fails.hypotheses else fails


def by_contradiction(goal: Expr, absurd: Theorem) -> Theorem:
    """The goal, from any theorem that contradicts a hypothesis which is the goal's opposite."""
    return split(goal, assumed(goal), connect(goal, absurd))


def clash(first: Theorem, second: Theorem) -> Theorem:
    """Falsehood, from a formula and its opposite."""
    return connect(FALSE, first, second)


def parts(theorem: Theorem) -> list[Theorem]:
    """A theorem for each conjunct."""
    found = list(conjuncts(theorem.conclusion))
    return [connect(part, theorem) for part in found] if len(found) > 1 else [theorem]


def stated(theorem: Theorem) -> Relation:
    """The comparison that a theorem concludes."""
    if not isinstance(theorem.conclusion, Relation):
        raise Stuck("expected a comparison")
    return theorem.conclusion


def gap(subject: Theorem | Relation) -> Expr:
    """The left side less the right one, whose sign the kernel knows from the theorem."""
    relation = stated(subject) if isinstance(subject, Theorem) else subject
    return Binary("-", relation.left, relation.right)


def total(terms: Sequence[Expr]) -> Expr:
    """The sum, as a shallow tree."""
    if len(terms) <= 4:
        return reduce(lambda a, b: Binary("+", a, b), terms) if terms else ZERO
    return Binary("+", total(terms[: len(terms) // 2]), total(terms[len(terms) // 2 :]))


def times(*factors: Expr) -> Expr:
    """The product, without factors of 1."""
    kept = [factor for factor in factors if factor != ONE]
    return reduce(lambda a, b: Binary("*", a, b), kept) if kept else ONE


def is_identity(left: Expr, right: Expr) -> bool:
    """Whether the kernel sees with no help that two terms are equal, where they have values."""
    return left == right or is_zero(normal(Binary("-", left, right)).polynomial)


def through(left: Expr, right: Expr, *equations: Theorem) -> Theorem:
    """That `left = right`, where the equations lead from one to the other up to identities."""
    goal = Relation("=", left, right)
    if len(equations) == 1 and equations[0].conclusion == goal:
        return equations[0]
    return arithmetic(goal, total([gap(equation) for equation in equations]), *equations)


def restated(goal: Relation, theorem: Theorem) -> Theorem:
    """The goal, from a comparison of the same difference or of its opposite."""
    if theorem.conclusion == goal:
        return theorem
    is_same = is_identity(gap(goal), gap(theorem))
    return arithmetic(goal, gap(theorem) if is_same else Negation(gap(theorem)), theorem)


def wholeness(term: Expr) -> Theorem:
    """That a term is an integer by its form, assuming that no exponent in it is negative."""
    powers: list[Theorem] = []

    def rounded(node: Expr) -> Expr:
        if not (isinstance(node, Binary) and node.op == "^"):
            return node if isinstance(node, Binder) else map_children(node, rounded)
        law = use("a whole power", n=node.left, k=node.right)
        parts = (part for part in children(node) if whole(part) in law.hypotheses)
        powers.append(supply(law, *map(wholeness, parts)))
        return stated(law).left

    try:
        return integer(term)
    except Rejected:
        return rewrite(whole(term), integer(rounded(term)), *powers)


def chained(goal: Relation, *links: Theorem) -> Theorem:
    """The goal, by adding up some comparisons. It needs no side to have a value."""
    letters: dict[Expr, Variable] = {}

    def lettered(side: Expr) -> Expr:
        letter = Variable(f"#side{len(letters)}")
        return side if isinstance(side, Number) else letters.setdefault(side, letter)

    facts = [stated(link).map(lettered) for link in links]
    law = arithmetic(goal.map(lettered), total([*map(gap, facts)]), *map(assumed, facts))
    return supply(with_values(law, {letter: side for side, letter in letters.items()}), *links)
