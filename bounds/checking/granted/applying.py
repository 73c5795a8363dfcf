"""What an earlier claim says at other values of its letters: "by Lemma 2", or "by symmetry".

A claim holds at all values that meet what was supposed of its letters. Some of that may not have
been read, so an instance is always a condition.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bounds.checking.granted.parameters import without_a_letter
from bounds.checking.granted.rows import CLAIMS, still_defined
from bounds.checking.lemmas import term_key
from bounds.kernel.statement import read
from bounds.language.derivation import Premise, Setting, Standing
from bounds.language.printing import to_text
from bounds.logic.formulas import LOG_BASE, Universal, conjuncts, is_call, joined
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
    substitute,
    subterms,
)
from bounds.prover.theories.matching import Values, bearing_values
from bounds.prover.theories.unknowns import unknowns

_MOST_CLAIMS, _MOST_INSTANCES, _MOST_VALUES = 6, 2, 3
_SPECIAL = ("_star", "_hat", "_bar", "_tilde")


def further(formulas: Sequence[Expr], setting: Setting) -> Iterator[list[Premise]]:
    """Premises that the text does not state as they are: at other values, or from further up."""
    firm = [p for p in setting.premises if p.standing is not Standing.PERHAPS]
    yield from filter(None, (_applied(formulas, firm), still_defined(formulas, setting.premises)))
    yield from ([premise] for premise in without_a_letter(formulas, setting)[:_MOST_VALUES])


def _applied(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """The instances of cited claims, and of the latest, that speak of the step's own terms."""
    own = [*map(read, formulas)]
    claims = (p for p in premises if p.standing in CLAIMS)
    ranked = sorted(claims, key=lambda p: not p.is_cited)[:_MOST_CLAIMS]
    supposed = [p for p in premises if p.standing is Standing.ASSUMED]
    found = (islice(_instances(p, own, supposed), _MOST_INSTANCES) for p in ranked)
    return [instance for instances in found for instance in instances]


def _instances(
    claim: Premise, own: Sequence[Expr], supposed: Sequence[Premise]
) -> Iterator[Premise]:
    stated = read(joined("and", claim.statement))
    *guards, body = children(stated) if is_call(stated, "implies") else (stated,)
    if not isinstance(body, Relation):
        return
    defined = {children(f)[0] for p in supposed if p.defines for f in p.statement}
    letters = tuple(x for x in _repeated(body) if x not in defined)
    present = _keys(*own)
    matches = bearing_values(Universal(letters, (), body), own) if letters else ()
    for found in (each for each in matches if len(set(each.values())) == len(each)):
        values = {x: value for x, value in found.items() if value != x}
        instance = substitute(body, values)
        if values and _fit(values) and _keys(instance) <= present:
            about = () if claim.is_borrowed else _about(body, supposed)
            needs = (*conjuncts(*guards), *(f for f in about if _narrows(f, values)))
            needs = tuple(substitute(f, values) for f in needs)
            formula = Call("implies", (joined("and", needs), instance)) if needs else instance
            changes = ", ".join(f"{to_text(v)} for {x.name}" for x, v in values.items())
            text = f"{claim.text}, with {changes}"
            yield replace(claim, text=text, statement=(formula,), standing=Standing.CLAIMED)


def _repeated(body: Expr) -> list[Variable]:
    """The plain letters that stand in several places, so that no one slip makes an instance."""
    parts = list(subterms(body))
    heads = [part.head for part in parts if isinstance(part, Apply)]
    heads += [children(part)[0] for part in parts if is_call(part, "grad")]
    letters = (x for x in free_variables(body) - {LOG_BASE} if not x.name.endswith(_SPECIAL))
    return sorted((x for x in letters if parts.count(x) > max(1, heads.count(x))), key=repr)


def _keys(*formulas: Expr) -> set[object]:
    return {term_key(term) for term in unknowns(*formulas) if children(term)}


def _fit(values: Values) -> bool:
    """What is said of a random variable holds of no other, and a number is no vector."""
    sorts = ((x.sort, sort_of(value)) for x, value in values.items())
    are_alike = all(a is b or {a, b}.isdisjoint((Sort.VECTOR, Sort.MATRIX)) for a, b in sorts)
    return are_alike and not any(x.random for x in free_variables(*values, *values.values()))


def _about(body: Expr, supposed: Sequence[Premise]) -> Iterator[Expr]:
    """The hypotheses, less the definitions of names that the claim does not lead to."""
    names = set(free_variables(body))
    for premise in supposed:
        for formula in map(read, premise.statement):
            if not premise.defines or not names.isdisjoint(free_variables(children(formula)[0])):
                names |= free_variables(formula)
                yield formula


def _narrows(formula: Expr, values: Values) -> bool:
    return not free_variables(formula).isdisjoint(values)
