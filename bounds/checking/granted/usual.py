"""What a reader grants without being told: that terms have values, and a base for `\\log`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.checking.granted import Meaning
from bounds.checking.granted.drawn import drawn
from bounds.checking.granted.notation import meanings
from bounds.checking.granted.regularity import regularity
from bounds.checking.granted.rows import differentiated, for_every_index, late_enough
from bounds.checking.trial import Trial
from bounds.kernel.statement import read
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.binders import EXTREMA
from bounds.logic.definedness import obligations, obligations_around
from bounds.logic.formulas import LOG_BASE, UNDERSTOOD, is_call, is_whole, joined
from bounds.logic.fragments import comparisons, inverted, is_scalar
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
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
    substitute,
    subterms,
)
from bounds.prover.attempts import Effort
from bounds.prover.scalars import Scalars
from bounds.prover.theories.ranges import is_counted, is_sum, range_key, summed
from bounds.prover.theories.totals import exists, is_total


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
    explicit = [b for b in binders if is_scalar(b) and free_variables(b) <= free]
    ranged = [b for b in counted if free_variables(summed(number(1), b)) <= free]
    found = [
        *_finite(ranged, formulas),
        *_within_a_row(explicit),
        *_in_order([*outer, *explicit], premises),
    ]
    found += _terms_have_values([*outer, *totals])
    found += _forwards(totals)
    found += [(f"{to_text(t)} has a value", exists(t)) for t in totals if not is_scalar(t)]
    slopes = [*differentiated(formulas, premises)]
    worked_out = (t for _, f in slopes for t in children(read(f)) if isinstance(t, Binder))
    found += (*_inverses(formulas), *slopes, *_slopes_have_values((*binders, *worked_out), free))
    found += for_every_index(formulas, counted, premises)
    found += late_enough(formulas, premises)
    found += meanings(formulas, outer, premises)
    found += (*drawn(formulas, premises), *regularity(formulas, premises))
    return [*dict.fromkeys(Premise(0, text, (f,), Standing.USUAL) for text, f in found)]


def _finite(binders: Sequence[Binder], formulas: Sequence[Expr]) -> Iterator[Meaning]:
    """A set that is counted through is finite, and its bars give the count."""
    parts = {part for formula in formulas for part in subterms(formula)}
    sets = [binder for binder in binders if is_counted(binder) and binder.where]
    for each in {range_key(binder): binder for binder in sets}.values():
        count, (member,) = summed(number(1), each), each.where
        yield (
            f"the sum over {each.index.name} has finitely many terms",
            replace(count, kind="summable"),
        )
        if is_call(member, "member") and (size := Call("abs", children(member)[1:])) in parts:
            yield f"{to_text(size)} is the number of members", Relation("=", size, count)
    for each in (binder for binder in binders if binder.kind in EXTREMA and is_counted(binder)):
        inside = bind("exists", each.where[0], each.index) if each.where else None
        yield f"the {each.kind} has a term", inside or Relation("<=", each.lower, each.upper)


def _within_a_row(binders: Sequence[Binder]) -> Iterator[Meaning]:
    """A sum of `binomial(m, i)` stops at m or before."""
    for each in filter(is_sum, binders):
        for term in subterms(each.term):
            match term:
                case Call("binomial", (Variable() as m, each.index)) if m != each.upper:
                    if isinstance(each.upper, Variable) and m != each.index:
                        yield to_text(order := Relation("<=", each.upper, m)), order


def _in_order(binders: Sequence[Binder], premises: Sequence[Premise]) -> Iterator[Meaning]:
    """A sum may be empty, but does not run backwards."""
    compared = (f for p in premises for f in comparisons(p.statement) or () if f.op != "=")
    pairs = (children(f)[:: 1 if "<" in f.op else -1] for f in compared)
    bounded = {large for small, large in pairs if isinstance(small, Number)}
    for each in filter(is_sum, binders):
        is_open = free_variables(each.lower) or (
            free_variables(each.upper) and each.upper not in bounded
        )
        if is_open and all(is_scalar(x) or isinstance(x, Apply) for x in (each.lower, each.upper)):
            order = Relation("<=", each.lower, Binary("+", each.upper, number(1)))
            yield to_text(order), order


def _forwards(totals: Sequence[Binder]) -> Iterator[Meaning]:
    """An integral does not run backwards either."""
    for each in (total for total in totals if total.kind == "integral"):
        order = Relation("<=", each.lower, each.upper)
        if free_variables(order) and {INFINITY, MINUS_INFINITY}.isdisjoint(children(order)):
            yield to_text(order), order


def _inverses(formulas: Sequence[Expr]) -> Iterator[Meaning]:
    for term in (term for formula in formulas for term in subterms(read(formula))):
        if (matrix := inverted(term)) and free_variables(term) <= free_variables(*formulas):
            regular = Relation("!=", Call("det", (matrix,)), number(0))
            yield f"{to_text(matrix)} has an inverse", regular


def _slopes_have_values(binders: Iterable[Binder], free: frozenset[Variable]) -> Iterator[Meaning]:
    slopes = (b for b in binders if b.kind == "diff" and free_variables(b) <= free)
    for term in (substitute(slope.term, {slope.index: slope.upper}) for slope in slopes):
        for scope, need in obligations_around(term, ()):
            if isinstance(sign := need.condition, Relation) and not (scope or need.case):
                sign = replace(sign, op=">") if sign.op == ">=" else sign
                yield from [(to_text(sign), sign)] * bool(free_variables(sign) - {LOG_BASE})


def _terms_have_values(binders: Sequence[Binder]) -> Iterator[Meaning]:
    for each in (binder for binder in binders if binder.kind in ("sum", "prod", "integral")):
        for scope, need in obligations_around(each.term, ()):
            match need.subterm, need.condition:
                case Binary("^", base), _ if base != Constant("e"):
                    condition: Expr = Relation(">", base, number(0))
                case Call("ln", (Binary("/", Apply() as top, Apply() as bottom),)), _:
                    signs = [Relation(">", part, number(0)) for part in (top, bottom)]
                    condition = joined("and", signs)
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
