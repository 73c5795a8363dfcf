"""Holds a sequent against random finite models, in the kernel's total semantics.

The product's evaluator is rigorous, and so leaves ties and limits open. This one settles them
numerically, and takes a sampled "for all" at its word. Either could only fail a true lemma.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from flint import arb, ctx

from bounds.kernel.syntax import is_number, is_random
from bounds.language.plain import read_derivation
from bounds.language.printing import to_text
from bounds.logic.binders import range_of
from bounds.logic.formulas import joined
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Negation,
    Number,
    Relation,
    Sum,
    Variable,
    substitute,
    subterms,
)
from bounds.logic.values import ball
from bounds.numeric.evaluate import NoValue, Unknown, compare
from bounds.numeric.models import Evaluator
from bounds.numeric.models.arrays import Array, entries
from bounds.numeric.models.model import WEIGHT, Definition, Name
from bounds.refute.models.families import COEFFICIENT, simple_function
from bounds.refute.models.search import ModelSearch

TIE = arb(10) ** -25
NEAR = arb(10) ** -8
CHOICE = "shape"
TERMS = 30
X = Variable("x")

# Some have a jump, a corner or a pole at a point that the samples reach.
ANY = (
    "a*floor(x) + b", "a*ceil(x) + b", "a/x + b", "a/(1 + x^2) + b", "a*exp(-x) + b", "a*x + b",
    "a*exp(-x^2) + b", "a*sqrt(x) + b", "a*ln(x) + b", "a*max(x, b)", "a*x^2 + b*x", "a*x^3", "b",
)  # fmt: skip
ORDERS = ("a/x", "a/x", "-1/x", "a/x^2", "a*x", "-ln(x)", "-ln(x)", "ln(x)", "ln(-ln(x))", "0", "a")
AREAS = ("0", "a*x", "a*x^2", "a*exp(-x)", "a*exp(x)", "exp(-x^2)", "a*exp(-x^2)", "a/(1 + x^2)")
TAILS = ("a*(1/2)^x", "(1/2)^x", "a*(-1/2)^x", "a/x^3", "a/x^4", "a/x", "a/(x*ln(x))", "0", "a")


@cache
def shape(text):
    return read_derivation(f"real a, b, x\nshow {text} = 0").entries[-1].claim[0].left


def any_function(shapes, use, random):
    """Which of the shapes it has is a cell too, so that the search can change it."""
    simple = simple_function(use, random)
    if simple.parameters != (X,) or random.random() < 0.15:
        return simple
    own = {Variable(c): Variable(f"{Name.of(use).letter}{COEFFICIENT}{c}") for c in "ab"}
    if use.sort is Sort.EVENT and random.random() < 0.6:
        sides = (substitute(shape(text), own) for text in ("abs(x - a)", "b"))
        return Definition((X,), Relation("<=", *sides))
    if use.sort is not Sort.REAL:
        return simple
    choice = Variable(f"{Name.of(use).letter} {CHOICE}", Sort.INTEGER)
    options = (substitute(shape(text), own) for text in shapes)
    return Definition((X,), Call("varying", (choice, *options)))


class Numerical(Evaluator):
    """`blurred` says that some comparison was between balls too wide to tell."""

    def __init__(self, model):
        super().__init__(model, total=True)
        self.blurred = False

    def compare(self, op, a, b):
        try:
            return super().compare(op, a, b)
        except Unknown:
            with ctx.workprec(256):
                gap = ball(self.enclosed(self.binary("-", a, b)))
            if not abs(gap) < (TIE if not self.balls else 0.2):
                raise
            # A gap that is too small to see may yet make a strict comparison true.
            self.blurred |= not abs(gap) < TIE or (bool(self.balls) and op in ("<", ">", "!="))
            return compare(op, Fraction(0))

    def value(self, node, at):
        match node:
            case Call("varying", (choice, *options)):
                return self.value(options[int(self.value(choice, at)) % len(options)], at)
            case Call("coordinate", (term, place)):
                own = self.coordinates(self.value(term, at))
                return own[int(self.call("floor", self.number(place, at))) % len(own)]
            case Sum(term, index, lower, upper) if upper == INFINITY:
                if not self.converges(node, at):
                    return Fraction(0)
                places = range(int(self.value(lower, at)), TERMS)
                terms = [self.roughly(term, {**at, index: Fraction(k)}) for k in places]
                return self.named(sum(terms) + arb(0, 2 * TERMS) * max(map(abs, terms[-2:])))
            case Binder(kind="lim"):
                limits = [self.limit(node.term, node.index, at, way) for way in self.ways(node, at)]
                exists = None not in limits and limits[0].overlaps(limits[-1])
                return self.named(limits[0]) if exists else Fraction(0)
            case Binder(kind="integral", where=(Relation("<=", Call("abs", (gap,)), radius),)):
                reach = Call("max", (radius, Number(Fraction(0))))
                low, high = (Binary(op, gap.right, reach) for op in "-+")
                return self.value(replace(node, lower=low, upper=high, where=()), at)
            case Binder(lower=Negation(), kind="integral") if node.upper == INFINITY:
                halves = (replace(node, **{end: Number(Fraction(0))}) for end in ("lower", "upper"))
                return self.value(Binary("+", *halves), at)
        return super().value(node, at)

    def ways(self, node, at):
        """How the index of a `lim` moves as t falls to 0."""
        if node.upper not in (INFINITY, Negation(INFINITY)):
            sides = {"<": "-", ">": "+"}[node.where[0].op] if node.where else "+-"
            return [partial(self.binary, op, self.number(node.upper, at)) for op in sides]
        far = partial(self.binary, "/", Fraction(1 if node.upper == INFINITY else -1))
        return [(lambda t: self.call("floor", far(t))) if node.index.integer else far]

    def converges(self, node, at):
        """By comparison with 1/(k ln k) far out. A slow alternating series stays unknown."""
        near, far, next_one = (
            self.roughly(node.term, {**at, node.index: Fraction(k)})
            for k in (10**4, 10**12, 10**12 + 1)
        )
        if far == 0 or abs(far) * 3 * 10**8 < abs(near) * 0.6:
            return True
        if abs(far) > abs(near) * 0.99 or far * next_one > 0:
            return False
        raise Unknown

    def run(self, node, at):
        """A range with a condition is taken as finite if that fails all along a wide rim."""
        places = super().run(node, at)
        if places is not None or not (node.index.integer and node.where):
            return places
        places = [{**at, node.index: Fraction(k)} for k in (*range(-16, 17), -1000, 1000)]
        kept = [p for p in places if all(self.truth(c, p) for c in range_of(node))]
        return kept if all(abs(place[node.index]) < 14 for place in kept) else None

    def norm(self, v, p):
        """Of a matrix: the induced norm for 1 and oo, and else one that is as much a norm."""
        if not isinstance(v, Array) or v.shape != "matrix":
            return super().norm(v, p)
        if p not in (1, None):
            return super().norm(Array.column(v.entries), p)
        lines = (v if p is None else v.transposed()).rows
        return self.norm(Array.column(self.norm(Array.column(x), Fraction(1)) for x in lines), None)

    def operate(self, op, a, b):
        """The kernel's products are those of matrices, and none is a dot product."""
        if op == "*" and all(isinstance(x, Array) and x.shape == "column" for x in (a, b)):
            raise Unknown
        return super().operate(op, a, b)

    def coordinates(self, x):
        """Linear maps that take the identity matrix to 1, and together tell all matrices apart."""
        if not isinstance(x, Array) or x.shape != "matrix":
            return entries(x)
        return [
            entry if i == j else self.binary("+", entry, row[i])
            for i, row in enumerate(x.rows)
            for j, entry in enumerate(row)
        ]

    def truth(self, node, at):
        match node:
            case Relation("<" | "<=" | ">=" | ">" as op, left, right) if not is_number(left):
                gaps = self.coordinates(self.value(Binary("-", left, right), at))
                return all(self.compare(op, gap, Fraction(0)) for gap in gaps)
            case Binder(term, index, _, point, "approaches"):
                limit = self.limit(term, index, at, lambda t: t)
                if limit is None or limit.overlaps(self.roughly(point, at)):
                    return limit is not None
                # The search mends comparisons, so it is told of this one as if it were one.
                rational = Fraction(float(limit.mid()) if abs(limit) < 1000 else 0)
                super().truth(Relation("=", point, Number(rational.limit_denominator(1000))), at)
                return False
            case Binder(term, index, _, point, "continuous"):
                x = self.number(point, at)
                middle = self.roughly(term, {**at, index: x})
                limits = (self.limit(term, index, at, partial(self.binary, op, x)) for op in "+-")
                return all(side is not None and side.overlaps(middle) for side in limits)
            case Binder(kind="summable"):
                return self.run(node, at) is not None if node.where else self.converges(node, at)
            case Binder(kind="integrable"):  # or else it stays unknown
                return self.value(replace(node, kind="integral"), at) is not None
            case Binder(Binder(kind="approaches") as capped, cap, kind="exists"):
                return self.truth(capped, {**at, cap: Fraction(10**9)})
            case Binder(kind="differentiable"):
                try:
                    return super().truth(node, at)
                except Unknown:
                    return False
        return super().truth(node, at)

    def roughly(self, term, at):
        with ctx.workprec(1024):
            return ball(self.enclosed(self.number(term, at)))

    def limit(self, term, index, at, path):
        """A ball for the limit as t falls to 0, or None. The last probes are for logarithms."""
        probes = [Fraction(2, 3**k) for k in (59, 60, 120)]
        slow = [Call("exp", (Number(Fraction(-(10**k))),)) for k in (40, 41, 80)]
        grows = False
        for points in (probes, slow):
            with ctx.workprec(1024), suppress(Unknown):
                first, second, last = (self.roughly(term, {**at, index: path(t)}) for t in points)
                change = abs(first - last) + abs(second - last)
                if change < NEAR:
                    return last + arb(0, 1) * change
                grows |= abs(last) > 1.5 * abs(first) > 2
        if grows:
            return None
        raise Unknown


class Dense(Numerical):
    """For a second look at a failure, which may have slipped between the samples."""

    shares = tuple(Fraction(k, 120) for k in range(121))
    shares += tuple(abs(end - Fraction(1, 10**k)) for k in (3, 6) for end in (0, 1))
    points = (
        *Numerical.points,
        *(Fraction(k, 12) for k in range(-60, 61)),
        *(sign * Fraction(10) ** k for k in range(-7, 5) for sign in (1, -1)),
    )


def shapes_for(*formulas):
    """Functions that are likely to meet the conditions of a lemma on series, or on limits."""
    binders = [t for formula in formulas for t in subterms(formula) if isinstance(t, Binder)]
    kinds = {t.kind for t in binders if not t.where and (t.kind != "sum" or t.upper == INFINITY)}
    if "integral" in kinds:
        return AREAS
    if kinds & {"summable", "sum"}:
        return (*TAILS, *TAILS, *ORDERS[5:9])
    return (*ORDERS, *ORDERS, *ANY) if "approaches" in kinds and "continuous" not in kinds else ANY


class Trials:
    """`tally` counts the models that met the conditions, and `failure` describes one that fails."""

    def __init__(self, sequent):
        conditions = sorted(sequent.hypotheses, key=to_text)
        # A random condition has to hold only at the outcome at which the conclusion is wanted.
        self.local = [c for c in conditions if is_random(c)]
        self.conclusion = sequent.conclusion
        self.search = ModelSearch(
            [c for c in conditions if c not in self.local],
            [*self.local, self.conclusion],
            evaluator=Numerical,
            family=partial(any_function, shapes_for(*conditions, self.conclusion)),
        )
        self.tally, self.failure = Counter(), None

    def run(self, random):
        model = self.search.blank(random, random.choice((1, 2, 2, 2, 3)))
        plain, drawn, has_ties = model.draw, {}, random.random() < 0.3

        def draw(cell):
            if cell.name.letter.endswith(CHOICE):
                return Fraction(random.randrange(1000))
            kind = cell.sort, cell.name.letter == WEIGHT, random.randrange(2)
            # Ties between letters are where strict comparisons fail.
            return drawn.setdefault(kind, plain(cell)) if has_ties else plain(cell)

        model.draw = draw
        for name, (first, *rest) in model.definitions.items():
            if isinstance(first.body, Binder) and first.body.kind == "diff":  # it is one everywhere
                model.definitions[name] = (first._replace(guards=()), *rest)
        somewhere = [self._somewhere(self.local)] if self.local else []
        if not self.search.mended(model, somewhere, random):
            self.tally["unmet"] += 1
            return
        self._judge(model)
        denial = self._somewhere([*self.local, Call("not", (self.conclusion,))])
        if random.random() < 0.15 and self.search.mended(model, [denial], random):
            self._judge(model)

    @staticmethod
    def _somewhere(formulas):
        return Call("not", (Call("surely", (Call("not", (joined("and", formulas),)),)),))

    def _judge(self, model, kind=Numerical):
        evaluator = kind(model)
        evaluator.work *= 10
        claim = self.conclusion
        if self.local:
            claim = Call("implies", (joined("and", self.local), claim))
        try:
            is_met = all(evaluator.surely(check, {}) for check in self.search.checks)
            is_true = evaluator.surely(claim, {}) if is_met else None
        except (Unknown, NoValue):
            is_true = None
        if is_true is None or (not is_true and evaluator.blurred):
            self.tally["unknown"] += 1
        elif is_true:
            self.tally["met"] += 1
        elif evaluator.owed and kind is not Dense:
            self._judge(model, Dense)
        elif self.failure is None:
            cells = [f"{c.name.letter}{c.args or ''}{c.place or ''}"
                     f"{'' if c.outcome is None else f' at outcome {c.outcome}'} = {x}"
                     for c, x in model.cells.items() if c in evaluator.read]  # fmt: skip
            functions = [f"{name.letter}: {to_text(own[-1].body)}"
                         for name, own in model.definitions.items()]  # fmt: skip
            self.failure = "; ".join((*cells, *functions))
