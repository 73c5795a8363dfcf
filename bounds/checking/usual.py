"""What a reader grants without being told: that terms have values, and a base for `\\log`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.checking.drawn import drawn
from bounds.checking.notation import meanings
from bounds.checking.regularity import regularity
from bounds.checking.trial import Trial
from bounds.kernel.statement import read
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.definedness import obligations, obligations_around
from bounds.logic.formulas import LOG_BASE, UNDERSTOOD, as_universal, is_call, is_whole
from bounds.logic.fragments import comparisons, inverted, is_scalar
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Number,
    Relation,
    Sum,
    Variable,
    bind,
    children,
    free_variables,
    number,
    subterms,
)
from bounds.prover.attempts import Effort
from bounds.prover.scalars import Scalars
from bounds.prover.theories.ranges import is_sum, range_key
from bounds.prover.theories.totals import exists, is_total

CLAIMS = (Standing.CLAIMED, Standing.PROVED)


def _base(name: str, logarithm: Expr) -> Premise:
    equation = Relation("=", LOG_BASE, logarithm)
    return Premise(0, f"log is to the base {name}", (equation,), Standing.USUAL, defines=True)


BASES = (_base("e", number(1)), _base("2", Call("ln", (number(2),))))


def values_needed(readings: Sequence[Scalars]) -> list[Premise]:
    """The conditions under which the step's terms, and the powers in its facts, have values."""
    needs = (need for scalars in readings for need in _needs(scalars))
    return [Premise(0, _worded(need), (need,), Standing.USUAL) for need in dict.fromkeys(needs)]


def positive_divisors(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """An inequality that divides by `1 - x`, with no range for x, may well mean it positive."""
    ranges = (f for p in premises if p.line for f in comparisons(p.statement) or ())
    bounded = free_variables(*ranges)
    ordered = (f for f in formulas if isinstance(f, Relation) and f.op != "=")
    operations = (t for f in ordered for t in subterms(f) if isinstance(t, Binary))
    divisors = dict.fromkeys(t.right for t in operations if t.op == "/")
    differences = (d for d in divisors if isinstance(d, Binary) and d.op == "-")
    free = free_variables(*formulas) - bounded
    signs = (Relation(">", d, number(0)) for d in differences if free_variables(d) <= free)
    return [Premise(0, to_text(sign), (sign,), Standing.PERHAPS) for sign in signs]


def has_bare_log(formulas: Sequence[Expr], premises: Sequence[Premise]) -> bool:
    """Whether there is a logarithm of which no premise gives the base."""
    formulas = (*formulas, *(f for p in premises for f in p.statement))
    calls = {t.function for f in formulas for t in subterms(f) if isinstance(t, Call)}
    return "log" in calls and LOG_BASE not in free_variables(*formulas)


def with_values(trial: Trial, premises: Sequence[Premise], effort: Effort) -> list[Premise]:
    """The premises, with the usual base and with what the step's own terms need."""
    base = BASES[: has_bare_log(trial.formulas, premises)]
    return [*base, *premises, *values_needed([trial.alone(effort)])]


def _needs(scalars: Scalars) -> Iterator[Expr]:
    own = obligations(scalars.written, ())
    for obligation in (*own, *(o for o in obligations(scalars.bearing, ()) if o.case)):
        match obligation.subterm, obligation.condition:
            case Binary("^", Constant()), _:
                continue
            case Binary("^", base), _:
                need: Expr = Relation(">", _signed(base), number(0))
            case Sum() as series, None if ratio := _ratio(series):
                need = Relation("<", Call("abs", (ratio,)), number(1))
            case _, Relation("=", Call("floor"), Variable() as counter):
                need = is_whole(counter)
            case _, Relation() as condition if not obligation.case:
                need = condition
            case _:
                continue
        indices = free_variables(*obligation.scope) - free_variables(*scalars.written)
        if free_variables(need) - {LOG_BASE} and not free_variables(need) & indices:
            yield scalars.atoms.restored(need)


def _signed(term: Expr) -> Expr:
    """The term without the factors that are positive on their face."""
    if isinstance(term, Binary) and term.op in "*/" and _is_positive(term.right):
        return _signed(term.left)
    is_scaled = isinstance(term, Binary) and term.op == "*" and _is_positive(term.left)
    return _signed(children(term)[1]) if is_scaled else term


def _is_positive(term: Expr) -> bool:
    match term:
        case Number(value):
            return value > 0
        case Binary("^", base, _):
            return _is_positive(base)
    return isinstance(term, Constant) or is_call(term, "exp")


def _ratio(series: Sum) -> Expr | None:
    """What each term of a geometric series is multiplied by."""
    import sympy

    from bounds.algebra.symbolic import UntranslatableError, from_sympy, to_sympy

    term, k = to_sympy(series.term), to_sympy(series.index)
    ratio = sympy.powsimp(sympy.expand_power_exp(term.subs(k, k + 1) / term), force=True)
    with suppress(UntranslatableError):
        return None if ratio.has(k) else from_sympy(ratio, free_variables(series))
    return None


def _worded(need: Expr) -> str:
    if isinstance(need, Call):
        return f"{to_text(need.args[0])} is an integer"
    return to_text(need)


def about_terms(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """What a reader grants of the sums, the sequences and the notation in a step."""
    binders = dict.fromkeys(t for f in formulas for t in subterms(read(f)) if isinstance(t, Binder))
    counted = [binder for binder in binders if binder.index.integer and not is_scalar(binder)]
    free = free_variables(*map(read, formulas)) | {UNDERSTOOD, LOG_BASE}
    outer = [binder for binder in counted if free_variables(binder) <= free]
    totals = [binder for binder in binders if is_total(binder) and free_variables(binder) <= free]
    found = [*_finite(outer), *_in_order(outer, premises), *_terms_have_values([*outer, *totals])]
    found += [(f"{to_text(t)} has a value", exists(t)) for t in totals if not is_scalar(t)]
    found += _inverses(formulas)
    found += _for_every_index(formulas, counted, premises)
    found += _late_enough(formulas, premises)
    found += meanings(formulas, outer, premises)
    found += (*drawn(formulas, premises), *regularity(formulas, premises))
    return [*dict.fromkeys(Premise(0, text, (f,), Standing.USUAL) for text, f in found)]


def _finite(binders: Sequence[Binder]) -> Iterator[tuple[str, Expr]]:
    for each in {range_key(b): b for b in binders if is_sum(b) and b.where}.values():
        finite = replace(each, kind="summable", term=number(1))
        yield f"the sum over {each.index.name} has finitely many terms", finite


def _in_order(binders: Sequence[Binder], premises: Sequence[Premise]) -> Iterator[tuple[str, Expr]]:
    """A sum may be empty, but does not run backwards."""
    compared = (f for p in premises for f in comparisons(p.statement) or () if f.op != "=")
    bounded = free_variables(*compared)
    for each in filter(is_sum, binders):
        is_open = free_variables(each.lower) or not free_variables(each.upper) <= bounded
        if is_open and is_scalar(each.lower) and is_scalar(each.upper):
            order = Relation("<=", each.lower, Binary("+", each.upper, number(1)))
            yield to_text(order), order


def _inverses(formulas: Sequence[Expr]) -> Iterator[tuple[str, Expr]]:
    for term in (term for formula in formulas for term in subterms(read(formula))):
        if (matrix := inverted(term)) and free_variables(term) <= free_variables(*formulas):
            regular = Relation("!=", Call("det", (matrix,)), number(0))
            yield f"{to_text(matrix)} has an inverse", regular


def _terms_have_values(binders: Sequence[Binder]) -> Iterator[tuple[str, Expr]]:
    for each in (binder for binder in binders if binder.kind in ("sum", "prod", "integral")):
        for scope, need in obligations_around(each.term, ()):
            match need.subterm, need.condition:
                case Binary("^", base), _ if base != Constant("e"):
                    condition = Relation(">", base, number(0))
                case _, Relation() as condition if not need.case:
                    pass
                case _:
                    continue
            is_own = each.index.integer or not each.where  # a set may be where the term has a value
            letters = free_variables(condition) - {LOG_BASE} - ({each.index} if is_own else set())
            if letters and not (scope or need.scope):
                text = f"{to_text(condition)} in each term"
                yield (
                    text,
                    bind("forall", condition, each.index, each.lower, each.upper, each.where),
                )


def _for_every_index(
    formulas: Sequence[Expr], binders: Sequence[Binder], premises: Sequence[Premise]
) -> Iterator[tuple[str, Expr]]:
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
            own = {x for x in free_variables(formula) if x.name in run and x not in narrowed}
            own |= _in_a_moment(formula, formulas) - narrowed
            letters, stepped = letters | own, stepped | own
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


def _late_enough(
    formulas: Sequence[Expr], premises: Sequence[Premise]
) -> Iterator[tuple[str, Expr]]:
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


def _is_shifted(place: Expr) -> bool:
    return isinstance(place, Binary) and place.op in "+-"
