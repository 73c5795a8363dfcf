"""A sum that is not empty, what can be said of its value, and the laws that rearrange it.

SymPy's view of a sum serves only for guesses. The theorems are about its tree, and they assume
the conditions of their lemmas until `Estimate.theorem` has those proved.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import (
    ONE,
    ZERO,
    assumed,
    chained,
    function_of,
    gap,
    stated,
    supply,
    through,
    times,
    total,
    use,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import rewrite
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Expr,
    Relation,
    Sum,
    Variable,
    substitute,
)
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.neighbours import shown
from bounds.prover.sums.places import inner_sums, swapped

Side = Literal["<=", "=", ">="]

OTHER_SIDE: dict[Side, Side] = {"<=": ">=", "=": "=", ">=": "<="}
_ARGUMENT = Variable("#k")


@dataclass(frozen=True, eq=False)
class Estimate:
    """A guess that a term is `side` a value. `write` gives the theorem, in its own spelling."""

    side: Side
    value: Symbolic
    argument: str
    write: Callable[[], Theorem]
    context: Context

    @cached_property
    def theorem(self) -> Theorem | None:
        """The proof from the facts, if there is one."""
        return tried(lambda: self.context.close(self.write()))


def plus(tree: Expr, amount: int) -> Expr:
    """A term that is greater by a whole number."""
    return tree_of(to_sympy(tree) + amount) if amount and tree != INFINITY else tree


@dataclass(frozen=True)
class Summation:
    """A sum whose index is named apart from the variables of the facts."""

    node: Sum
    context: Context

    @classmethod
    def of(cls, node: Sum, context: Context, index: Variable | None = None) -> "Summation":
        """The node, with another name for its index if need be."""
        index = index or context.fresh(node.index, node)
        term = substitute(node.term, {node.index: index})
        return cls(replace(node, term=term, index=index), context)

    @cached_property
    def term(self) -> Symbolic:
        return to_sympy(self.node.term)

    @cached_property
    def k(self) -> Symbolic:
        return to_sympy(self.node.index)

    @cached_property
    def lower(self) -> Symbolic:
        return to_sympy(self.node.lower)

    @cached_property
    def upper(self) -> Symbolic:
        return to_sympy(self.node.upper)

    @property
    def infinite(self) -> bool:
        """Whether it is a series."""
        return self.node.upper == INFINITY

    @cached_property
    def inside(self) -> Context:
        """The context in which the index is in range."""
        k, node = self.node.index, self.node
        upper = [] if self.infinite else [Relation("<=", k, node.upper)]
        return self.context.assuming(Relation("<=", node.lower, k), *upper)

    def at(self, index: Symbolic) -> Symbolic:
        """The term at an index."""
        return self.term.subs(self.k, index)

    def having(self, **parts: Expr) -> "Summation":
        """The sum with another `term`, `lower` or `upper`."""
        return Summation(replace(self.node, **parts), self.context)  # type: ignore[arg-type]

    def function(self, term: Expr | None = None) -> Expr:
        """A term in the index, by default the sum's own, as a value for a lemma's letter."""
        body = self.node.term if term is None else term
        return function_of(_ARGUMENT, substitute(body, {self.node.index: _ARGUMENT}))

    def law(self, name: str, **values: Expr) -> Theorem:
        """A lemma about `f` from `m` to `n`. Where its name has `sum`, a series has its own."""
        letters = {"f": self.function(), "m": self.node.lower, **values}
        if self.infinite:
            return use(name.replace("sums", "series").replace("sum", "series"), **letters)
        return use(name, **{"n": self.node.upper, **letters})

    def termwise(self, law: Theorem, prove: Callable[[Context, Expr], Theorem] = shown) -> Theorem:
        """The law without its hypothesis about every index."""
        (each,) = (h for h in law.hypotheses if isinstance(h, Binder) and h.kind == "forall")
        return supply(law, self.context.everywhere(each, prove, self.node.index))

    def compared(self, side: Side, term: Expr) -> Theorem:
        """That the sum is `side` that of another term."""
        return self.termwise(self.law(f"a sum keeps {side}", g=self.function(term)))

    def combined(self, parts: Sequence[tuple[Expr, Expr]]) -> Theorem:
        """That the sum is a combination of sums, as its term is of these constants and terms."""
        (factor, term), *rest = parts
        first = self.having(term=term)
        steps = [first.law("a sum scales", c=factor)] * (factor != ONE)
        term = Binary("*", factor, term) if steps else term
        if rest:
            others = self.having(term=total([times(*part) for part in rest]))
            steps += [self.having(term=term).law("sums add", g=others.function())]
            steps += [others.combined(rest)] * (len(rest) > 1 or rest[0][0] != ONE)
            term = Binary("+", term, others.node.term)
        steps += [self.compared("=", term)] * (term != self.node.term)
        value = total([times(c, self.having(term=part).node) for c, part in parts])
        return through(self.node, value, *steps)

    def peeled(self, front: int, back: int) -> tuple["Summation", Expr, Theorem]:
        """The sum without some terms at its ends, those terms, and that they add up to it."""
        rest, terms, steps = self, [], []
        for name, end, way in [("first", "lower", 1)] * front + [("last", "upper", -1)] * back:
            steps.append(rest.law(f"a sum's {name} term"))
            terms.append(substitute(self.node.term, {self.node.index: getattr(rest.node, end)}))
            rest = rest.having(**{end: plus(getattr(rest.node, end), way)})
        ends = total(terms)
        return rest, ends, through(self.node, Binary("+", ends, rest.node), *steps)

    def cut(self, first: Expr) -> tuple["Summation", "Summation", Theorem]:
        """The sum before an index and from it on, and that they add up to it."""
        head, tail = self.having(upper=plus(first, -1)), self.having(lower=first)
        law = self.law("a sum splits", j=head.node.upper)
        return head, tail, through(self.node, Binary("+", head.node, tail.node), law)

    def moved(self, by: Symbolic, *, mirrored: bool = False) -> tuple["Summation", Theorem]:
        """The same terms, with `k + by` or else `by - k` for the index, and that they are equal."""
        law = self.law("a sum reverses" if mirrored else "a sum shifts", j=tree_of(by))
        other = stated(law).right
        assert isinstance(other, Sum)
        found = Summation.of(other, self.context, self.node.index)
        limits = {"lower": found.lower} | ({} if self.infinite else {"upper": found.upper})
        found = found.having(**{end: tree_of(limit) for end, limit in limits.items()})
        return found, through(self.node, found.node, law)

    def estimate(
        self, side: Side, value: Symbolic, argument: str, write: Callable[[], Theorem]
    ) -> Estimate:
        """A guess about this sum."""
        return Estimate(side, value, argument, write, self.context)

    def by_parts(
        self,
        side: Side,
        link: Callable[[], Theorem],
        parts: Sequence[tuple[Symbolic, Estimate]],
        rest: Symbolic = sympy.S.Zero,
        argument: str = "",
    ) -> Estimate:
        """From a link to a combination of sums and a rest, and a constant and estimate for each."""

        def write() -> Theorem:
            return _composed(side, link(), [(tree_of(c), part.write()) for c, part in parts])

        value = rest + sympy.Add(*(c * part.value for c, part in parts))
        reasons = "; ".join(dict.fromkeys(part.argument for _, part in parts))
        return self.estimate(side, value, f"{argument}{reasons}", write)

    def without_ends(self, front: int, back: int) -> tuple["Summation", Symbolic]:
        """What `peeled` would give, without the proof."""
        ends = [self.lower + i for i in range(front)] + [self.upper - i for i in range(back)]
        rest = self.having(lower=plus(self.node.lower, front), upper=plus(self.node.upper, -back))
        return rest, sympy.Add(*map(self.at, ends))

    def with_ends(self, front: int, back: int, inner: Estimate) -> Estimate:
        """An estimate, from one of the sum `without_ends`."""
        if not front + back:
            return inner
        ends = self.without_ends(front, back)[1]
        parts = [(sympy.S.One, inner)]
        return self.by_parts(inner.side, lambda: self.peeled(front, back)[2], parts, ends)


def joined(goal: Relation, *links: Theorem) -> Theorem:
    """The goal, by adding up comparisons whose sides may differ in the names of indices."""
    renamed = [rewrite(canonical(link.conclusion), link) for link in links]
    return rewrite(goal, chained(goal.map(canonical), *renamed))


def _composed(side: Side, link: Theorem, parts: Sequence[tuple[Expr, Theorem]]) -> Theorem:
    """The link's right side holds `c` times the left side of each theorem. Put their right ones."""
    values = {canonical(stated(theorem).left): stated(theorem).right for _, theorem in parts}
    nodes: list[Expr] = [*inner_sums(stated(link).right)]
    known = {node: values.get(canonical(node), node) for node in nodes}
    value = swapped(stated(link).right, known)
    signs = [
        assumed(Relation(">=" if stated(theorem).op == side else "<=", c, ZERO))
        for c, theorem in parts
        if stated(theorem).op != "=" and c != ONE
    ]
    form = total([gap(link), *(times(c, gap(theorem)) for c, theorem in parts)])
    goal = Relation(side, stated(link).left, value)
    return arithmetic(goal, form, link, *(theorem for _, theorem in parts), *signs)
