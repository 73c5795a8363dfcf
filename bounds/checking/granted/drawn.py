"""What a reader takes from `X ~ law`: its density, its moments and the laws of its images."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.checking.granted import Meaning
from bounds.checking.granted.named_laws import at, is_normal, law_named
from bounds.language.derivation import Premise
from bounds.language.printing import to_text
from bounds.logic.formulas import as_universal, conjuncts, is_call, joined
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)

_DEEPEST = 8
_ARRAYS = (Sort.VECTOR, Sort.MATRIX)


class _Draw(NamedTuple):
    """`subject` has the `law`, at each index that meets the `guards`."""

    subject: Expr
    law: Apply
    guards: tuple[Expr, ...]


def drawn(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """What the laws among the premises say of a step's terms."""
    laws = _Laws(premises)
    parts = dict.fromkeys(part for formula in formulas for part in (formula, *subterms(formula)))
    for part in parts if laws.draws else ():
        match part:
            case Apply(Apply(Variable("f" | "p" | "M" as name), (x,), True), (_,), False):
                yield from _of_a_letter(part, name == "M", laws.of(x), formulas)
            case Apply(Variable("p"), (Call("given", (x, *_)) | x,), False):
                yield from _of_a_sample(part, x, laws, formulas)
            case Call("E", (term,)):
                yield from _as_an_integral(part, term, laws, formulas)
            case Call("sim", (x, Apply() as law)) if is_normal(law):
                yield from _same_law(part, law, laws.of(x, is_derived=True))


class _Laws:
    """The draws that some premises state, and the normal laws that follow from them."""

    def __init__(self, premises: Sequence[Premise]) -> None:
        said = [as_universal(f) for p in premises for f in conjuncts(*p.statement)]
        self.draws = [
            _Draw(body.args[0], body.args[1], tuple(conjuncts(*guards)))
            for _, guards, body in said
            if isinstance(body, Call) and body.function == "sim" and isinstance(body.args[1], Apply)
        ]
        equations = (children(body) for _, _, body in said if getattr(body, "op", "") == "=")
        self._values = {to_text(x): y for x, y in equations if isinstance(x, Variable)}

    def of(self, term: Expr, depth: int = 0, *, is_derived: bool = False) -> Apply | None:
        """The law of a term. One that `is_derived` is not taken from a draw of the term itself."""
        for draw in () if is_derived else self.draws:
            if to_text(draw.subject) == to_text(term):
                return draw.law
        if depth > _DEEPEST:
            return None
        match term:
            case Variable(name) if name in self._values:
                return self.of(self._values[name], depth + 1)
            case Negation(x):
                return self.of(Binary("*", number(-1), x), depth + 1)
            case Sum(Apply() as x, i, low, high) if is_normal(law := self.of(x, _DEEPEST) or i):
                assert isinstance(law, Apply)
                return replace(law, args=tuple(Sum(each, i, low, high) for each in law.args))
            case Binary("+" | "-" | "*" | "/" as op, a, b):
                return self._image(op, a, b, depth + 1)
        return None

    def runs_over(self, entry: Expr, binder: Binder) -> bool:
        """Whether a product takes just the entries that are drawn."""
        ends = (
            Relation("<=", binder.lower, binder.index),
            Relation("<=", binder.index, binder.upper),
        )
        own = (draw for draw in self.draws if to_text(draw.subject) == to_text(entry))
        return not binder.where and any(
            {*map(to_text, ends)} <= {*map(to_text, draw.guards)} for draw in own
        )

    def _image(self, op: str, a: Expr, b: Expr, depth: int) -> Apply | None:
        is_first, is_second = self._is_drawn(a), self._is_drawn(b)
        law = self.of(a if is_first else b, depth) if is_first != is_second else None
        if not (law and is_normal(law)) or (op == "/" and is_second):
            return None
        (mean, spread), c = law.args, b if is_first else a
        if op == "*" and sort_of(c) in _ARRAYS:
            if is_first:
                return None
            spread = Binary("*", Binary("*", c, spread), Call("transpose", (c,)))
        elif op in "*/":
            spread = Binary("*" if op == "*" else "/", spread, Binary("^", c, number(2)))
        sides = (mean, c) if is_first else (c, mean)
        return replace(law, args=(Binary(op, *sides), spread))  # type: ignore[arg-type]

    def _is_drawn(self, term: Expr, depth: int = 0) -> bool:
        subjects = {to_text(draw.subject) for draw in self.draws}
        names = [to_text(x) for x in subterms(term) if isinstance(x, Variable | Apply)]
        values = (self._values[x] for x in names if x in self._values and depth < _DEEPEST)
        return not subjects.isdisjoint(names) or any(self._is_drawn(x, depth + 1) for x in values)


def _density(law: Apply, point: Expr, formulas: Sequence[Expr]) -> Expr | None:
    """By its name if the step has that, and else written out."""
    calls = (t for f in formulas for t in subterms(f) if isinstance(t, Apply))
    namesakes = (t for t in calls if to_text(t.head) == to_text(law.head))
    if own := next((t for t in namesakes if len(t.args) == len(law.args) + 1), None):
        return replace(own, args=(point, *law.args))
    known = law_named(law.head, law.args)
    is_numeric = all(sort_of(x) not in _ARRAYS for x in (point, *law.args))
    return at(known.density, (point, *law.args), formulas) if known and is_numeric else None


def _of_a_letter(
    term: Apply, is_moments: bool, law: Apply | None, formulas: Sequence[Expr]
) -> Iterator[Meaning]:
    """`f[X](x)` is the density, and `M[X](t)` the mean of `exp(t*X)`."""
    known, x = law and law_named(law.head, law.args), Variable("x_any")
    if not law or (is_moments and not (known and known.moments)):
        return
    value = _density(law, x, formulas)
    value = at(known.moments, (x, *law.args), formulas) if is_moments and known else value
    if value:
        what = "moment-generating function" if is_moments else "density"
        equation = Relation("=", replace(term, args=(x,)), value)
        yield f"{to_text(term.head)} is the {what} of {to_text(law)}", bind("forall", equation, x)


def _of_a_sample(term: Apply, x: Expr, laws: _Laws, formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """`p(y | ...)` is the density of y, or the product of those of its entries.

    What is given has to be a parameter of the law, and nothing that is drawn.
    """
    given = children(term.args[0])[1:] if is_call(term.args[0], "given") else ()
    if any(laws.of(each) for each in given):
        return
    value = law = None
    if law := laws.of(x):
        value = _density(law, x, formulas)
    for each in (t for f in formulas for t in subterms(f) if isinstance(t, Binder) and not law):
        entry: Expr = Apply(x, (each.index,), True)
        entry = next((t for t in subterms(each.term) if to_text(t) == to_text(entry)), entry)
        if each.kind == "prod" and laws.runs_over(entry, each) and (law := laws.of(entry)):
            own = _density(law, entry, formulas)
            value = own and replace(each, term=own)
    if law and value and len(free_variables(*given)) <= len(free_variables(*law.args)):
        text = f"{to_text(term)} is the density of {to_text(x)}, drawn from {to_text(law)}"
        yield text, Relation("=", term, value)


def _as_an_integral(
    mean: Expr, term: Expr, laws: _Laws, formulas: Sequence[Expr]
) -> Iterator[Meaning]:
    totals = [t for f in formulas for t in subterms(f) if getattr(t, "kind", "") == "integral"]
    random = [x for x in free_variables(term) if x.random]
    law = laws.of(random[0]) if len(random) == 1 else None
    known = law and law_named(law.head, law.args)
    if law and known and known.ends and len(totals) == 1 and isinstance(totals[0], Binder):
        x = totals[0].index
        if x not in free_variables(term, law) and (density := _density(law, x, formulas)):
            product = Binary("*", substitute(term, {random[0]: x}), density)
            total = bind("integral", product, x, *known.ends)
            yield f"{random[0].name} has {known.words}", Relation("=", mean, total)


def _same_law(claim: Expr, stated: Apply, law: Apply | None) -> Iterator[Meaning]:
    if law and is_normal(law):
        same = [Relation("=", a, b) for a, b in zip(law.args, stated.args, strict=True) if a != b]
        formula = Call("sim", (children(claim)[0], replace(stated, args=law.args)))
        if same:
            formula = Call("and", (formula, Call("implies", (joined("and", same), claim))))
        yield "multiples, shifts and independent sums of normal variables are normal", formula
