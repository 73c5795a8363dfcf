"""What the names of densities mean where a text does not say. docs/theories.md lists it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from bounds.checking.granted import Meaning
from bounds.checking.granted.functions import known_functions
from bounds.checking.granted.named_laws import NORMAL, OF_VECTORS, at, law_named, parsed
from bounds.kernel.syntax import is_given
from bounds.language.derivation import Premise
from bounds.language.latex.parser.ranges import unstated
from bounds.language.printing import to_text
from bounds.logic.binders import range_of
from bounds.logic.formulas import as_universal, is_call, joined, quantified
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
    fresh_variable,
    number,
    substitute,
    subterms,
)

_DENSITY = ("p", "q")


def densities(
    formulas: Sequence[Expr], calls: dict[Expr, list[Apply]], premises: Sequence[Premise]
) -> Iterator[Meaning]:
    """What goes for a step's determinants, and for its `calls` of what no premise defines."""
    free, said = free_variables(*formulas), [f for p in premises for f in p.statement]
    defined = (as_universal(f).body for p in premises if p.defines for f in p.statement)
    heads = {x.head for f in defined for x in children(f)[:1] if isinstance(x, Apply)}
    parts = list(dict.fromkeys(part for formula in formulas for part in subterms(formula)))
    sizes = _sizes([*said, *formulas]) if any(is_call(part, "det") for part in parts) else {}
    for matrix, size in sizes.items():
        height = Relation("=", Call("height", (matrix,)), size)
        yield f"{to_text(matrix)} has {to_text(size)} rows", height
    totals = [p for p in parts if isinstance(p, Binder) and free_variables(p) <= free]
    totals = [total for total in totals if _is_over_all(total)]
    for head, terms in calls.items():
        if head in heads:
            continue
        yield from _named_law(to_text(head), terms, sizes, free)
        yield from known_functions(terms, formulas)
        yield from _total_mass(terms, totals)
        yield from _joint_law(head, [t for t in terms if free_variables(t) <= free], totals)


def _is_over_all(total: Binder) -> bool:
    is_unstated = range_of(total) in ((), unstated(total.index))
    return total.kind in ("sum", "integral") and is_unstated


def _named_law(
    name: str, terms: Sequence[Apply], sizes: dict[Expr, Expr], free: frozenset[Variable]
) -> Iterator[Meaning]:
    named = [(term, law) for term in terms if (law := law_named(term.head, term.args[1:]))]
    for term, law in [(t, law) for t, law in named if all(sort_of(x).is_number for x in t.args)][
        :1
    ]:
        letters = (*map(Variable, "xab"[: len(term.args)]),)
        equation = Relation("=", replace(term, args=letters), at(law.density, letters, [*free]))
        yield f"{name} is {law.words}", quantified("forall", letters, (), equation)
    arrays = Variable("u", Sort.VECTOR), Variable("v", Sort.VECTOR), Variable("S", Sort.MATRIX)
    for term in (term for term, law in named if law is NORMAL):
        own = {n for matrix, n in sizes.items() if matrix in subterms(term.args[-1])}
        if [sort_of(x) for x in term.args] == [x.sort for x in arrays] and len(own) == 1:
            # The point may be the index of an integral, so the law is for all points.
            point = fresh_variable(arrays[0], term)
            values = dict(zip(arrays, (point, *term.args[1:]), strict=True))
            density = substitute(parsed(OF_VECTORS), values | {Variable("n"): own.pop()})
            equation = Relation("=", replace(term, args=tuple(values.values())), density)
            names = sorted(free_variables(*term.args[1:]), key=repr)
            indices = (point, *(x for x in names if x.sort is Sort.REAL))
            yield f"{name} is {NORMAL.words}", quantified("forall", indices, (), equation)


def _total_mass(terms: Sequence[Apply], totals: Sequence[Binder]) -> Iterator[Meaning]:
    """A named density adds up to 1 over its first argument."""
    for term, total in product(terms, totals):
        point, *parameters = term.args
        is_named = law_named(term.head, parameters)
        is_whole = total.term == term and point == total.index
        if is_named and is_whole and point not in free_variables(*parameters):
            yield f"{to_text(term.head)} is a density", Relation("=", total, number(1))


def _sizes(formulas: Sequence[Expr]) -> dict[Expr, Expr]:
    """The number of rows of each matrix whose determinant stands beside a power of pi."""
    found: dict[Expr, Expr] = {}
    for root in (t for f in formulas for t in subterms(f) if is_call(t, "sqrt")):
        parts = list(subterms(root))
        powers = (t for t in parts if isinstance(t, Binary) and t.op == "^")
        sizes = [t.right for t in powers if Constant("pi") in subterms(t.left)]
        inside = (x for t in parts if is_call(t, "det") for x in subterms(t))
        matrices = [x for x in inside if isinstance(x, Variable | Apply) and x.sort is Sort.MATRIX]
        if len(sizes) == len(matrices) == 1 and isinstance(sizes[0], Variable):
            found.setdefault(matrices[0], sizes[0])
    return found


def _joint_law(head: Expr, terms: Sequence[Apply], totals: Sequence[Binder]) -> Iterator[Meaning]:
    """`p(a | b)` is `p(a, b)/p(b)`, with arguments in any order. A total takes one out."""

    def joint(*parts: Expr) -> Expr:
        return Apply(head, tuple(sorted(_listed(parts), key=to_text)))

    laws: list[Expr] = []
    for total in totals:
        names = _jointly(total.term, head)
        others = [x for x in names if x != total.index]
        if others and len(others) == len(names) - 1 and total.index not in free_variables(*others):
            laws.append(Relation("=", total, joint(*others)))
    is_used = bool(laws) or (terms[1:] and any(is_given(term.args[0]) for term in terms))
    for term in terms:
        if len(term.args) == 1 and is_given(term.args[0]):
            first, *rest = children(term.args[0])
            laws.append(Relation("=", term, Binary("/", joint(first, *rest), joint(*rest))))
            laws.append(Relation(">", joint(*rest), number(0)))
        elif joint(*term.args) != term:
            laws.append(Relation("=", term, joint(*term.args)))
    if is_used:
        yield f"{to_text(head)} is the density of one joint law", joined("and", laws)


def _jointly(term: Expr, head: Expr) -> list[Expr]:
    """The names of which a term is the joint density, as `p(a | b)*p(b)` is of a and b."""
    match term:
        case Apply(own, args, False) if own == head and not is_given(args[0]):
            return _listed(args) if to_text(head) in _DENSITY else []
        case Binary("*", first, second):
            for factor, other in ((first, second), (second, first)):
                match factor:
                    case Apply(own, (Call("given", (names, *known)),), False) if own == head:
                        if _jointly(other, head) == _listed(known):
                            return _listed((names, *known))
    return []


def _listed(parts: Sequence[Expr]) -> list[Expr]:
    return [x for part in parts for x in (children(part) if is_call(part, "tuple") else (part,))]
