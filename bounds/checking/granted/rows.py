"""What is said at one value of a letter, and is meant at the others that a step takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from bounds.checking.granted import Meaning
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import as_universal, is_call
from bounds.logic.fragments import is_scalar
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Expr,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    substitute,
    subterms,
)

CLAIMS = (Standing.CLAIMED, Standing.PROVED)


def for_every_index(
    formulas: Sequence[Expr], binders: Sequence[Binder], premises: Sequence[Premise]
) -> Iterator[Meaning]:
    """What was said of one index is meant of each, if the step sums over it or it is stepped.

    So is what a sequence or a function equals, if the step takes it at another place.
    """
    names = {b.index.name for b in binders} - {x.name for x in free_variables(*formulas)}
    applied = [t for f in formulas for t in subterms(f) if isinstance(t, Apply)]
    terms = [t for t in applied if t.indexed]
    bound = {t.index for f in formulas for t in subterms(f) if isinstance(t, Binder)}
    run = {x.name for x in bound} - {x.name for x in free_variables(*formulas)}
    supposed = (p for p in premises if p.line and p.standing is Standing.ASSUMED)
    narrowed = free_variables(*(f for p in supposed for f in p.statement))
    universals = (as_universal(f) for p in premises for f in p.statement)
    general = {to_text(each.body) for each in universals if each.indices}
    for premise in (p for p in premises if p.line and len(p.statement) == 1):
        (formula,) = premise.statement
        if to_text(formula) in general:
            continue
        indexed = (term for term in subterms(formula) if isinstance(term, Apply) and term.indexed)
        places = [place for term in indexed for place in term.args]
        stepped = free_variables(*(place for place in places if _is_shifted(place)))
        letters = free_variables(formula) & free_variables(*places)
        is_stepped = bool(binders) or premise.step is None  # a row of a proof is about one index
        stepped = stepped if is_stepped else frozenset()
        match formula:
            case Relation("=", Apply(head, (Variable() as x,), True) as own, value):
                is_moved = any(t.head == head and t != own for t in terms)
                is_moved &= head not in subterms(value)  # the n of b[n] = b[0] + n is a label
                stepped |= {x} if is_moved and x in free_variables(value) else set()
            case Relation("=", Apply(head, (Variable() as x,), False) as own, value):
                is_moved = any(t.head == head and (t != own or x in bound) for t in applied)
                if is_moved and x in free_variables(value) and x not in narrowed:
                    letters, stepped = frozenset([x]), frozenset([x])
        if premise.standing in CLAIMS:  # a row holds wherever the step takes its letter
            taken = {x for x in free_variables(formula) if x.name in run}
            taken = (taken | _in_a_moment(formula, formulas)) - narrowed
            letters, stepped = letters | taken, stepped | taken
        match [x for x in letters if x.name in names or x in stepped]:
            case [x] if isinstance(formula, Relation):
                yield f"line {premise.line} holds for every {x.name}", bind("forall", formula, x)


def _in_a_moment(row: Expr, formulas: Sequence[Expr]) -> set[Variable]:
    """The t of a row on `E(exp(t*X))`, where the step has another such mean of X."""

    def exponents(*nodes: Expr) -> set[Expr]:
        means = (children(t)[0] for node in nodes for t in subterms(node) if is_call(t, "E"))
        return {children(term)[0] for term in means if is_call(term, "exp")}

    others = free_variables(*exponents(*formulas) - exponents(row))
    products = (children(x) for x in exponents(row) if isinstance(x, Binary) and x.op == "*")
    pairs = (pair for factors in products for pair in (factors, factors[::-1]))
    return {
        t
        for t, x in pairs
        if isinstance(t, Variable) and not t.random and free_variables(x) & others
    }


def differentiated(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """A step differentiates a term in x, and some rows have worked that term out."""
    stated = ((p, f) for p in premises if p.line for f in p.statement)
    rows = {f.left: (p, f.right) for p, f in [*stated][::-1] if _is_an_equation(f)}
    for slope in (part for formula in formulas for part in subterms(formula)):
        match slope:
            case Binder(kind="diff", upper=Variable() as x) if not is_scalar(slope.term):
                term, lines = substitute(slope.term, {slope.index: x}), list[int]()
                while term in rows and not is_scalar(term) and len(lines) < len(rows):
                    lines.append(rows[term][0].line)
                    term = rows[term][1]
                if lines and shows_all_of(x, term, premises):
                    worked_out = replace(slope, term=substitute(term, {x: slope.index}))
                    where = " and ".join(f"line {line}" for line in dict.fromkeys(lines))
                    text = f"{where} may be differentiated in {x.name}"
                    yield text, Relation("=", slope, worked_out)


def shows_all_of(x: Variable, term: Expr, premises: Sequence[Premise]) -> bool:
    """Whether a compound term has x, and no letter that is said to equal another term with x."""
    rows = (f for p in premises for f in p.statement if _is_an_equation(f))
    hidden = {row.left for row in rows if row.left != x and x in free_variables(row.right)}
    letters = free_variables(term)
    return bool(children(term)) and x in letters and hidden.isdisjoint(letters)


def _is_an_equation(formula: Expr) -> TypeGuard[Relation]:
    return isinstance(formula, Relation) and formula.op == "="


def late_enough(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """After "for all n >= M", a step on the nth terms of the same sequences is about such n."""
    applied = (t for f in formulas for t in subterms(f) if isinstance(t, Apply) and t.indexed)
    places = {(t.head, x.name): x for t in applied for x in t.args if isinstance(x, Variable)}
    for formula in (f for p in premises if p.standing in CLAIMS for f in p.statement):
        indices, guards, body = as_universal(formula)
        heads = {t.head for t in subterms(body) if isinstance(t, Apply)}
        for guard in guards:
            match guard:
                case Relation(">=" | ">", Variable(name) as n, start) if n in indices:
                    own = {places[head, name] for head in heads if (head, name) in places}
                    for x in own & free_variables(*formulas) if free_variables(start) else ():
                        yield to_text(late := replace(guard, left=x)), late


def still_defined(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """The definitions of a step's names that were given in an earlier section, and never since."""
    own = {part for formula in formulas for part in subterms(formula)}
    lapsed = (p for p in premises if p.defines and p.standing is Standing.PERHAPS)
    return [
        replace(p, text=f"{p.text} still holds, as on line {p.line}", standing=Standing.USUAL)
        for p in lapsed
        if children(p.statement[0])[0] in own
    ]


def _is_shifted(place: Expr) -> bool:
    return isinstance(place, Binary) and place.op in "+-"
