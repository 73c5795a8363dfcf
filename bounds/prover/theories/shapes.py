"""Proves a goal from the polynomial shape of the facts alone, whatever their other terms are.

Most goals just add facts up. Then no term has to be looked into, or shown to have a value.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations, starmap, takewhile
from typing import cast

from bounds.elaborate.connectives import rewritten, right_of
from bounds.elaborate.steps import (
    assumed,
    restated,
    split,
    stated,
    supply,
    through,
    use,
    with_values,
)
from bounds.kernel.logic import rewrite
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import is_number
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.formulas import size
from bounds.logic.fragments import sort_of
from bounds.logic.relevance import related
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Number,
    Relation,
    Statement,
    Variable,
    children,
    free_variables,
    map_children,
    subterms,
)
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.goal import Goal, Proof
from bounds.prover.theories.screening import can_hold, clashing, is_polynomial_step

_MOST_LAWS = 6
_MANY_CORNERS = 4
_SECONDS = 0.6
_ARGUMENTS = ("algebra", "by combining the facts")


class _Letters:
    """A letter for each term that is no polynomial. `equations` tie two spellings of one term."""

    def __init__(self) -> None:
        self.of: dict[Expr, Variable] = {}
        self.equations: list[Theorem] = []
        self._first: dict[Hashable, Expr] = {}

    def __call__(self, node: Expr) -> Expr:
        if isinstance(node, Number):
            return node
        if is_polynomial_step(node) and all(map(is_number, children(node))):
            return map_children(node, self)
        if node not in self.of:
            sort = Sort.INTEGER if sort_of(node) is Sort.INTEGER else Sort.REAL
            self.of[node] = Variable(f"#{len(self.of)}", sort)
            with suppress(Rejected):
                if (first := self._first.setdefault(normal(node).polynomial, node)) != node:
                    self.equations.append(through(node, first))
        return self.of[node]


def monotone(goal: Relation, facts: Sequence[Theorem], effort: Effort) -> Iterator[Theorem]:
    """The comparisons between like powers or exponentials that follow from those of their parts."""
    letters = _Letters()
    goal.map(letters)
    own = list(letters.of)
    for fact in facts:
        stated(fact).map(letters)
    pairs = ((a, b) for a, b in permutations(letters.of, 2) if a in own or b in own)
    for law in islice(filter(None, starmap(_rising, pairs)), _MOST_LAWS):
        needs = sorted(law.hypotheses, key=size, reverse=True)
        found = (by_shape(cast(Relation, need), facts, effort, may_clash=False) for need in needs)
        if len(met := [each[1] for each in takewhile(bool, found) if each]) == len(needs):
            yield supply(law, *met)


def _rising(first: Expr, second: Expr) -> Theorem | None:
    match first, second:
        case Call("exp", (a,)), Call("exp", (b,)):
            return use("exp keeps <=", a=a, b=b)
        case Binary("^", a, p), Binary("^", b, q) if p == q and all(map(is_number, (a, b, p))):
            return use("a power keeps <=", a=a, b=b, p=p)
    return None


def by_shape(
    goal: Relation, facts: Sequence[Theorem], effort: Effort, *, may_clash: bool
) -> tuple[Proof, Theorem] | None:
    """The proof that assumes the facts, and the theorem from their own hypotheses.

    Those may gain what two spellings need to be equal, such as a divisor's not being 0.
    Unless the facts `may_clash`, a proof that only shows them to contradict each other is none.
    """
    letters = _Letters()
    claim = goal.map(letters)
    sources = {stated(fact).map(letters): fact for fact in facts}
    sources |= {stated(equation).map(letters): equation for equation in list(letters.equations)}
    denial = claim.negated()
    if (core := clashing([*related(list(sources), free_variables(claim)), denial])) is None:
        return None
    used = tuple(fact for fact in core if fact is not denial)
    if not may_clash and len(used) > 1 and can_hold(used) is False:
        return None
    if not (proof := _by_corners(used, claim, effort.share(0.7, 4 * _SECONDS), _MANY_CORNERS)):
        return None
    theorem = with_values(proof, {x: term for term, x in letters.of.items()})
    supplied = supply(theorem, *(sources[fact] for fact in used))
    return Proof(_ARGUMENTS[bool(used)], theorem), supplied


def _by_corners(facts: Statement, claim: Relation, effort: Effort, least: int) -> Theorem | None:
    """By cases on each maximum, minimum and absolute value, if there are at least so many."""
    corners = [t for f in (claim, *facts) for t in subterms(f) if isinstance(t, Call)]
    if len(set(corners)) < least or effort.remaining <= 0:
        found = find_proof(Goal(facts, claim), effort.share(0.5, _SECONDS))
        return found.theorem if found else None
    corner = corners[0]
    values = dict(zip("ab", corner.args, strict=False))
    first, second = (use(f"{corner.function} takes the {x}", **values) for x in ("first", "second"))
    (case,), (other,) = first.hypotheses, second.hypotheses
    assert isinstance(case, Relation) and isinstance(other, Relation)
    second, proofs = supply(second, restated(other, assumed(case.negated()))), []
    for side, law in ((case, first), (case.negated(), second)):
        sources = [rewrite(right_of(rewritten(f, law)), assumed(f), law) for f in facts]
        goal = cast(Relation, right_of(rewritten(claim, law)))
        known = (*map(stated, sources), side)
        if (core := clashing([*known, goal.negated()])) is None:
            return None
        if not (proof := _by_corners(tuple(f for f in known if f in core), goal, effort, 1)):
            return None
        proofs.append(rewrite(claim, supply(proof, *sources), law))
    return split(case, *proofs)
