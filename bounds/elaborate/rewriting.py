"""Proofs that a tree equals its normal form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from bounds.algebra.functions import Simplifier
from bounds.algebra.signs import NEGATIVE, NULL
from bounds.algebra.terms import Term, apply, constant
from bounds.algebra.terms import total as total_of
from bounds.algebra.trees import applied, operands
from bounds.elaborate.signs import Signer
from bounds.elaborate.steps import (
    ZERO,
    Stuck,
    assumed,
    gap,
    is_identity,
    split,
    stated,
    supply,
    through,
    use,
)
from bounds.elaborate.writing import STAND_INS, exact, written
from bounds.kernel.arithmetic import arithmetic, integer
from bounds.kernel.logic import congruence, rewrite
from bounds.kernel.polynomials import normal
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.changes import exchanged
from bounds.logic.fragments import scalar_part
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Negation,
    Number,
    Relation,
    map_children,
    number,
)

_EXTREMES = ("min", "max", "abs")
_MOST_CASES = 4


class Rewriter:
    """Follows a simplifier. `values` are subterms to replace, each with the equation for it."""

    def __init__(
        self,
        simplifier: Simplifier,
        signer: Signer,
        values: Mapping[Expr, tuple[Term, Theorem]] | None = None,
    ) -> None:
        self._simplifier, self._signer, self._values = simplifier, signer, values or {}
        self._terms = {tree: term for tree, (term, _) in self._values.items()}
        self._equations = {tree: proof for tree, (_, proof) in self._values.items()}

    def term(self, tree: Expr) -> Term:
        """The normal form."""
        if tree not in self._terms:
            args = [self.term(part) for part in operands(tree)]
            is_stand_in = tree in STAND_INS
            self._terms[tree] = (
                STAND_INS[tree].term if is_stand_in else applied(self._simplifier, tree, args)  # type: ignore[index]
            )
        return self._terms[tree]

    def equations(self, tree: Expr) -> list[Theorem]:
        """That the tree equals its normal form, unless the kernel sees that by itself."""
        return [] if is_identity(tree, written(self.term(tree))) else [self.equation(tree)]

    def equation(self, tree: Expr) -> Theorem:
        """That the tree equals its normal form."""
        if tree not in self._equations:
            target = written(self.term(tree))
            steps = [] if is_identity(tree, target) else self._steps(tree, target)
            self._equations[tree] = through(tree, target, *steps)
        return self._equations[tree]

    def _steps(self, tree: Expr, target: Expr) -> list[Theorem]:
        if (plainer := _plainer(tree)) != tree:
            return self.equations(plainer)
        used: list[Theorem] = []

        def simplified(part: Expr, is_argument: bool) -> Expr:
            if not is_argument and self._is_arithmetic(part):
                return map_children(part, lambda child: simplified(child, False))
            if part == written(self.term(part)):
                return part
            used.append(self.equation(part))
            return stated(used[-1]).right

        is_function = not self._is_arithmetic(tree)
        middle = map_children(tree, lambda child: simplified(child, is_function))
        steps = [congruence(Relation("=", tree, middle), *used)] if used else []
        if is_identity(middle, target):
            return steps
        if not is_function:
            return [*steps, *self.equal(middle, target)]
        return [*steps, *self._law(middle, [self.term(part) for part in operands(tree)], target)]

    def _is_arithmetic(self, tree: Expr) -> bool:
        if tree in self._values:
            return False
        if isinstance(tree, Binary) and tree.op == "^":
            return isinstance(tree.right, Number) and tree.right.value.denominator == 1
        return isinstance(tree, Negation | Binary)

    def _law(self, node: Expr, args: list[Term], target: Expr) -> list[Theorem]:
        """Equations from a function of normal forms to its own normal form."""
        match node:
            case Call("ln", (argument,)):
                return [self._met(use("ln undoes exp", a=argument, b=target))]
            case Call("exp", (argument,)):
                cancelled = written(self._simplifier.cancel(args[0]))
                goal = Relation("=", node, Call("exp", (cancelled,)))
                return [congruence(goal, through(argument, cancelled))]
            case Call("floor" | "ceil" as kind, (argument,)):
                return self._rounded(node, kind, self._simplifier.cancel(args[0]), target)
            case Call("abs"):
                return [self._same_power(node, target, 2)]
            case Call("min" | "max" as kind, (a, b)):
                return self._extreme(kind, a, b, args[0] - args[1], target)
            case Binary("^", _, Number(k)):
                return [self._same_power(node, target, k.denominator)]
            case Binary("^", base, exponent):
                return self._power(base, exponent, args, target)
        raise Stuck("no law applies")

    def _met(self, law: Theorem) -> Theorem:
        """The law, with the equations among its conditions proved."""
        needs = (h for h in law.hypotheses if isinstance(h, Relation) and h.op == "=")
        return supply(law, *(through(h.left, h.right, *self.equal(h.left, h.right)) for h in needs))

    def _same_power(self, node: Expr, target: Expr, degree: int) -> Theorem:
        law = self._met(use("a power reflects =", a=node, b=target, p=number(degree)))
        for need in scalar_part(law.hypotheses):
            with suppress(Rejected):
                law = supply(law, arithmetic(need, gap(need)))
        return law

    def _extreme(self, kind: str, a: Expr, b: Expr, order: Term, target: Expr) -> list[Theorem]:
        if target not in (a, b):  # the arguments are in another order, or it is an abs
            is_abs = isinstance(target, Call) and target.function == "abs"
            steps = [] if target == Call("abs", (a,)) else [use(f"{kind} commutes", a=a, b=b)]
            first, second = (b, a) if steps else (a, b)
            return (
                [*steps, self._met(use("max of opposites", a=first, b=second))] if is_abs else steps
            )
        law = use(f"{kind} takes the {'first' if target == a else 'second'}", a=a, b=b)
        (need,) = (h for h in law.hypotheses if isinstance(h, Relation))
        known = self._signer.sign(order)
        return [supply(law, arithmetic(need, stated(known).left, known))]

    def _rounded(self, node: Call, kind: str, argument: Term, target: Expr) -> list[Theorem]:
        whole = total_of(part for part in argument.summands() if part.integer)
        whole = argument if argument.integer else whole
        rest = argument - whole
        law = supply(
            use(f"a {kind} shifts", a=written(rest), n=written(whole)), integer(written(whole))
        )
        shifted = stated(law).left
        assert isinstance(shifted, Call)
        steps = [
            congruence(Relation("=", node, shifted), through(node.args[0], shifted.args[0])),
            law,
        ]
        if not is_identity(stated(law).right, target):
            fixed = Binary("-", stated(law).right, target)
            value = apply("floor" if kind == "floor" else "ceil", rest).term
            excess = Binary("-", written(value), exact(self._signer.knowledge.enclose(value).low))
            steps.append(
                arithmetic(Relation("=", fixed, ZERO), excess, *self._signer.bounds(value))
            )
        return steps

    def _power(self, base: Expr, exponent: Expr, args: list[Term], target: Expr) -> list[Theorem]:
        signs = self._signer.knowledge.sign(args[0])
        if signs == NULL:
            return [use("a power of zero", a=base, b=exponent)]
        if args[0] == constant(-1):
            inner = target.right if isinstance(target, Binary) else number(target != number(1))
            half = (args[1] - self.term(inner)) * fmpq(1, 2)
            law = use("signs repeat", n=written(half), b=inner)
            shifted = stated(law).left
            assert isinstance(shifted, Binary)
            goal = Relation("=", Binary("^", base, exponent), shifted)
            moved = through(exponent, shifted.right), through(base, shifted.left)
            return [congruence(goal, *moved), supply(law, integer(written(half)))]
        kind = "negative" if signs == NEGATIVE else "positive"
        law = use(f"a power of a {kind} number", a=base, b=exponent)
        return [law, *self.equations(stated(law).right)]

    def equal(self, left: Expr, right: Expr, depth: int = 0) -> list[Theorem]:
        """That two trees are equal, by cases on the argument that each min, max and abs takes."""
        if is_identity(left, right):
            return []
        difference = Binary("-", left, right)
        node = next(_extremes(difference), None)
        if node is None or depth > _MOST_CASES:
            raise Stuck("the terms are not seen to be equal")
        letters = dict(zip("ab", node.args, strict=False))
        laws = [use(f"{node.function} takes the {x}", **letters) for x in ("first", "second")]
        conditions = [next(h for h in law.hypotheses if isinstance(h, Relation)) for law in laws]
        first = conditions[0]
        otherwise = arithmetic(conditions[1], gap(first), assumed(first.negated()))
        found = []
        for law in (laws[0], supply(laws[1], otherwise)):
            middle = exchanged(difference, {node: stated(law).right})
            step = congruence(Relation("=", difference, middle), law)
            proof = through(left, right, step, *self.equal(middle, ZERO, depth + 1))
            needs = (
                (need, exchanged(need, {node: stated(law).right}))
                for need in normal(difference).needs
            )
            changed = (rewrite(new, assumed(old), law) for old, new in needs if new != old)
            found.append(supply(proof, *changed))
        return [split(first, *found)]


def _extremes(tree: Expr) -> Iterator[Call]:
    """Outer ones first."""
    if isinstance(tree, Call) and tree.function in _EXTREMES:
        yield tree
    for part in operands(tree):
        yield from _extremes(part)


def _plainer(tree: Expr) -> Expr:
    """The same term to the kernel, in fewer kinds of function."""
    match tree:
        case Call("sqrt", (base,)):
            return Binary("^", base, number(Fraction(1, 2)))
        case Call("log2", args):
            return Binary("/", Call("ln", args), Call("ln", (number(2),)))
        case Call("min" | "max" as kind, args) if len(args) > 2:
            return Call(kind, (Call(kind, args[:-1]), args[-1]))
    return tree
