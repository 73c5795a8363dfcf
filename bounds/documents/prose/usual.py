"""What readers take for granted of a letter where a text is silent. docs/verdicts.md lists it."""

import re
from collections.abc import Collection, Iterator, Sequence

from bounds.documents.parts import Placed
from bounds.documents.prose import nouns
from bounds.documents.prose.evidence import is_capital_name
from bounds.documents.prose.knowledge import Knowledge
from bounds.documents.prose.notes import key
from bounds.documents.prose.shapes import head_name, is_name, names_in
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import is_call, is_whole, joined
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Call,
    Expr,
    Formulas,
    Number,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    number,
    subterms,
)

COUNTS = ("n", "m", "k", "d", "N", "M", "K", "T")
FRACTIONS = ("delta", "p", "q")
POSITIVE = (
    *("eps", "eta", "lambda", "sigma", "alpha", "beta", "gamma", "rho", "tau", "kappa"),
    *("t", "c", "B", "C", "D", "G", "L", "R"),
)
_LABELLED = ("n", "N", "c", "C", "eps", "delta", "sigma")
IDENTITIES = ("I", "I_bf", "bI", "Id", "I_bb")
ZEROS = ("zero", "zero_bf", "bzero")
_DIMENSIONS = ("d", "n", "N", "m", "D")
_SYMMETRIC = re.compile(r"(?<![\w-])(?:symmetric|covariance|precision)|definite|\bpsd")


def usual_premises(x: Variable, noun: str, *, is_ranged: bool, is_set: bool) -> Iterator[Premise]:
    """What is granted of a letter that the text calls a `noun`, bounds, or sets to some value.

    A proof may use the range only if the text leaves room for it. Else a counterexample still keeps
    the letter above 0, and a count whole.
    """
    name, zero, one = x.name.rstrip("'"), number(0), number(1)
    statement: Formulas
    if not x.sort.is_number:
        return
    if name in COUNTS:
        statement, agreeing = (Relation(">=", x, one),), nouns.COUNT
    elif name in FRACTIONS:
        statement, agreeing = (Relation("<", zero, x), Relation("<", x, one)), nouns.FRACTION
    elif name in POSITIVE:
        statement, agreeing = (Relation(">", x, zero),), nouns.AMOUNT
    else:
        return
    is_granted = not (is_ranged or is_set) and (not noun or bool(agreeing.search(noun)))
    standing = Standing.USUAL if is_granted else Standing.PERHAPS
    if name in COUNTS and not (x.integer or is_set):
        yield Premise(0, f"{x.name} is an integer", (is_whole(x),), standing)
    if not (is_ranged or is_set):
        statement = statement if is_granted else statement[:1]
        yield Premise(0, to_text(statement), statement, standing)


def about_labelled(
    own: Sequence[Expr], known: Knowledge, spoken_of: Collection[str | None]
) -> Iterator[Premise]:
    """`c[1]` and `n[2]` are positive as c and n are, unless the text has bounded or named them."""
    for x in dict.fromkeys(part for formula in own for part in subterms(formula)):
        match x:
            case Apply(Variable(name), (Number(),), True) if x.sort.is_number:
                note = known.letter(key(x))
                is_free = name not in spoken_of and not (note.noun or note.is_free)
                if name in _LABELLED and is_free and not note.has_range:
                    sign = Relation(">", x, number(0))
                    yield _granted(to_text(sign), sign)


def about_matrices(
    own: Sequence[Expr], others: Sequence[Expr], known: Knowledge
) -> Iterator[Premise]:
    """The identity, the zero and the covariances among the names of a step and of its premises.

    The kernel takes the number 1 for the identity of any size, so no trace may ask for the size.
    """
    parts = [part for formula in (*own, *others) for part in subterms(formula)]
    names = [
        x
        for x in dict.fromkeys(parts)
        if is_name(x) and free_variables(x) <= free_variables(*own, *others)
    ]
    heads = {x.head for x in parts if isinstance(x, Apply)}
    calls = [part for part in parts if isinstance(part, Call)]
    is_turned = any(call.function in ("transpose", "inner") for call in calls)
    measured = names_in(*(call for call in calls if call.function in ("trace", "det", "norm")))
    defined = {f.left for f in others if isinstance(f, Relation) and f.op == "="}
    for x in (x for x in names if x not in heads and x not in defined):
        name, noun = head_name(x) or "", known.letter(key(x)).noun
        if name in ZEROS:
            yield _granted(f"{to_text(x)} is zero", Relation("=", x, number(0)))
        elif sort_of(x) is not Sort.MATRIX:
            continue
        elif name in IDENTITIES and (not noun or "identity" in noun):
            law = _measures(x) if name in measured else Relation("=", x, number(1))
            yield _granted(f"{to_text(x)} is the identity", law)
        elif is_turned and (_SYMMETRIC.search(noun) or name in _covariances(known)):
            yield _granted(f"{to_text(x)} is symmetric", Relation("=", Call("transpose", (x,)), x))


def about_entries(own: Sequence[Expr], known: Knowledge) -> Iterator[Premise]:
    """How many entries the vectors have, where a step compares the 1-, 2- and max-norms of one."""
    parts = [part for formula in own for part in subterms(formula)]
    norms = {children(part) for part in parts if is_call(part, "norm") and children(part)[1:]}
    inside = [x for vector, _ in norms for x in subterms(vector) if isinstance(x, Variable | Apply)]
    if len(norms) == len({vector for vector, _ in norms}) or any(
        x.sort is Sort.MATRIX for x in inside
    ):
        return
    told = {known.letter(key(x)).dimension for x in inside if x.sort is Sort.VECTOR}
    free = free_variables(*own)
    places = dict(filter(None, told))
    sizes = set(places) or {x for x in free if x.name in _DIMENSIONS}
    if len(sizes) == 1 and names_in(size := sizes.pop()) <= names_in(*own):
        place = None if None in told else places.get(size)
        size = next((x for x in free if x.name == to_text(size) and x.sort.is_number), size)
        u = Variable("u_any", Sort.VECTOR)
        law = bind("forall", Relation("=", Call("height", (u,)), size), u)
        statement = law, Relation(">=", size, number(0))
        yield as_told(f"the vectors have {to_text(size)} entries", statement, place)


def as_told(text: str, statement: Formulas, place: Placed | None) -> Premise:
    """What a name means: a hypothesis if the text says so in some place, and else a condition."""
    if place is None:
        return Premise(0, text, statement, Standing.USUAL, defines=True)
    return Premise(place.line, text, statement, defines=True, file=place.source.file)


def _granted(text: str, formula: Expr) -> Premise:
    return Premise(0, text, (formula,), Standing.USUAL)


def _measures(identity: Expr) -> Expr:
    laws = [Relation("=", Call("det", (identity,)), number(1))]
    laws += (Relation("=", Call("trace", (identity,)), n) for n in children(identity)[1:2])
    return joined("and", laws)


def _covariances(known: Knowledge) -> set[str]:
    """The names that stand for a normal law's covariance, but for a factor or an inverse."""
    laws = (
        part for said in known.said for part in subterms(said.formula) if isinstance(part, Apply)
    )
    spreads = (law.args[-1] for law in laws if head_name(law) in ("N_cal", "MN"))
    return {"Sigma"}.union(*(names_in(x) for x in spreads if _is_one_matrix(x)))


def _is_one_matrix(spread: Expr) -> bool:
    return sum(map(is_capital_name, names_in(spread))) == 1 and "transpose" not in to_text(spread)
