"""Writes terms whose arguments differ by small whole numbers in terms of one of them.

They are binomials, factorials, sums, and the powers of a base that may not be positive.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.elaborate.steps import (
    ZERO,
    Stuck,
    assumed,
    function_of,
    is_identity,
    restated,
    stated,
    supply,
    through,
    use,
)
from bounds.kernel.logic import connect, rewrite
from bounds.kernel.syntax import canonical
from bounds.kernel.theorem import Theorem
from bounds.logic.changes import shell
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    children,
    free_variables,
    number,
    substitute,
)
from bounds.prover.goal import Proof
from bounds.prover.sums.context import Context, tree_of, tried
from bounds.prover.sums.places import is_call, replaced, swapped, unbound

_FARTHEST = 8
_ARGUMENT = Variable("#k")


class _Family(NamedTuple):
    """`member` is the term at some coordinates. The i-th law raises the i-th of them by 1."""

    name: Hashable
    place: tuple[Symbolic, ...]
    member: Callable[..., Expr]
    laws: tuple[str, ...]
    letters: Callable[..., dict[str, Expr]]


def shown(context: Context, formula: Expr) -> Theorem:
    """A condition of a lemma, in which neighbours are related first."""
    if is_call(formula, "and"):
        return connect(formula, *(shown(context, part) for part in children(formula)))
    if isinstance(formula, Relation) and (equations := relating([formula], context)):
        values = {stated(equation).left: stated(equation).right for equation in equations}
        return rewrite(formula, context.show(replaced(formula, values)), *equations)
    return context.show(formula)


def by_rewriting(
    claim: Relation, equations: Sequence[Theorem], context: Context, share: float | None = None
) -> Proof | None:
    """A proof of the claim once the equations are applied to it, and to the facts."""
    values = {stated(equation).left: stated(equation).right for equation in equations}
    plain = replaced(claim, values)
    changed = {f: other for f in context.facts if (other := replaced(f, values)) != f}
    facts = [rewrite(other, assumed(fact), *equations) for fact, other in changed.items()]
    inner = replace(context, facts=tuple(changed.get(fact, fact) for fact in context.facts))
    if proof := inner.prove(plain, share):
        theorem = rewrite(claim, supply(proof.theorem, *facts), *equations)
        return replace(proof, theorem=theorem)
    return None


def relating(nodes: Sequence[Expr], context: Context) -> list[Theorem]:
    """Equations, from the facts, for each term in the nodes that has a neighbour there."""
    groups: list[dict[Expr, _Family]] = []
    for node in dict.fromkeys(part for whole in nodes for part in unbound(whole)):
        options = list(_families(node))
        fits = (
            (group, option)
            for option in options
            for group in groups
            if _are_near(next(iter(group.values())), option)
        )
        if found := next(fits, None):
            found[0][node] = found[1]
        elif options:
            groups.append({node: options[0]})
    equations: list[Theorem] = []
    for group in (group for group in groups if len(group) > 1 and _matters(group, context)):
        equations += tried(_to_one, group, context) or ()
    return equations


def written_out(node: Expr) -> Theorem | None:
    """A binomial as a polynomial, if it chooses or leaves only a few."""
    for family in _families(node) if is_call(node, "binomial") else ():
        k, n = family.place[0], children(node)[0]
        if k.is_Integer and 0 <= k <= _FARTHEST:
            theorem = _as_member(node, Call("binomial", (n, number(int(k)))))
            for i in range(k, -1, -1):
                law = use("one fewer is chosen" if i else "a binomial of none", n=n, k=number(i))
                theorem = _followed(theorem, law, Call("binomial", (n, number(i - 1))))
            return theorem
    return None


def _followed(theorem: Theorem, law: Theorem, following: Expr) -> Theorem:
    """The equation with a law applied to its right side, whose next member is spelled so."""
    kin = (part for part in unbound(stated(theorem).right) if _is_kin(part, stated(law).left))
    if (here := next(kin, None)) is None:
        raise Stuck("the sum was simplified away")
    spelled = {part: following for part in unbound(stated(law).right) if _is_kin(part, following)}
    step = restated(Relation("=", here, swapped(stated(law).right, spelled)), law)
    value = swapped(stated(theorem).right, {here: stated(step).right})
    return rewrite(Relation("=", stated(theorem).left, value), theorem, step)


def _stepped(node: Expr, family: _Family, target: Sequence[Symbolic]) -> Theorem:
    """That a node equals a term in the family's member at the target."""
    place = list(family.place)
    theorem = _as_member(node, family.member(*place))
    for axis, name in enumerate(family.laws):
        for _ in range(sympy.expand(target[axis] - place[axis])):
            law = use(name, **family.letters(*place))
            place[axis] += 1
            theorem = _followed(theorem, law, family.member(*place))
    return theorem


def _to_one(group: dict[Expr, _Family], context: Context) -> list[Theorem]:
    first = next(iter(group.values()))
    target = [
        start + max(sympy.expand(family.place[axis] - start) for family in group.values())
        for axis, start in enumerate(first.place)
    ]
    equations = (_stepped(node, family, target) for node, family in group.items())
    return [context.close(e) for e in equations if stated(e).left != stated(e).right]


def _families(node: Expr) -> Iterator[_Family]:
    match node:
        case Call("binomial", (top, bottom)):
            n, k = to_sympy(top), to_sympy(bottom)
            for place in ((k, n - k), (n - k, k)):
                yield _Family(
                    "binomial",
                    place,
                    lambda i, j: Call("binomial", (tree_of(i + j), tree_of(i))),
                    ("one more is chosen", "one more is left"),
                    lambda i, j: {"n": tree_of(i + j), "k": tree_of(i)},
                )
        case Call("factorial", (n,)):
            yield _Family(
                "factorial",
                (-to_sympy(n),),
                lambda i: Call("factorial", (tree_of(-i),)),
                ("a factorial's last factor",),
                lambda i: {"n": tree_of(-i)},
            )
        case Binary("^", a, n) if free_variables(n) and sort_of(n) is Sort.INTEGER:
            yield _Family(
                to_sympy(a),
                (-to_sympy(n),),
                lambda i: Binary("^", tree_of(to_sympy(a)), tree_of(-i)),
                ("a power's last factor",),
                lambda i: {"a": tree_of(to_sympy(a)), "n": tree_of(-i)},
            )
        case Sum(term, k, lower, upper) if upper != INFINITY:
            f = canonical(function_of(_ARGUMENT, substitute(term, {k: _ARGUMENT})))
            yield _Family(
                f,
                (to_sympy(lower), -to_sympy(upper)),
                lambda i, j: replace(node, lower=tree_of(i), upper=tree_of(-j)),
                ("a sum's first term", "a sum's last term"),
                lambda i, j: {"f": f, "m": tree_of(i), "n": tree_of(-j)},
            )


def _are_near(first: _Family, second: _Family) -> bool:
    if (first.name, first.laws) != (second.name, second.laws):
        return False
    steps = (sympy.expand(a - b) for a, b in zip(first.place, second.place, strict=True))
    return all(step.is_Integer and abs(step) <= _FARTHEST for step in steps)


def _matters(group: dict[Expr, _Family], context: Context) -> bool:
    """The algebra itself relates the powers of a positive base."""
    node = next(iter(group))
    return not (isinstance(node, Binary) and context.prove(Relation(">", node.left, ZERO)))


def _is_kin(part: Expr, member: Expr) -> bool:
    is_alike = shell(part) == shell(member)
    return (is_alike or isinstance(part, Sum)) and is_identity(part, member)


def _as_member(node: Expr, member: Expr) -> Theorem:
    if is_call(node, "binomial") and not is_identity(node, member):
        n, k = children(node)
        return through(node, member, use("a binomial is symmetric", n=n, k=k))
    return through(node, member)
