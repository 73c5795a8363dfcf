"""Tells when a proved edit shows no slip, since it would mend a right step too."""

from collections.abc import Sequence

from bounds.checking.choices import is_range
from bounds.checking.echoes import reached
from bounds.checking.granted.rows import CLAIMS
from bounds.language.derivation import Premise, Standing
from bounds.language.printing import to_text
from bounds.logic.changes import exchanged, shell
from bounds.logic.formulas import as_universal
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import Apply, Expr, Relation, children, free_variables, subterms
from bounds.numeric.models.model import Name
from bounds.prover.theories.unknowns import unknowns
from bounds.refute.copies import strangeness

_MOST_ROWS = 4


def equates_names(claim: Expr) -> bool:
    """Whether it only compares two names. Such a step is one edit from any other."""
    return isinstance(claim, Relation) and all(map(Name.of, children(claim)))


def is_excused(claim: Relation, edited: Relation, used: Sequence[Premise]) -> bool:
    """Whether the step may well hold too, although its edit follows from the `used` premises."""
    rows = [premise for premise in used if not is_range(premise)]
    links = _links([row for row in rows if row.standing in CLAIMS])
    return (
        to_text(claim).replace("_bf", "") == to_text(edited).replace("_bf", "")
        or (equates_names(claim) and edited in links)  # both directions make an equation
        or any(_renames(claim, link) for link in links)
        or _goes_in_a_circle(claim, edited, links)
        or _is_a_variant(claim, edited, rows)
    )


def is_a_special_case(
    claim: Relation, edited: Relation, used: Sequence[Premise], premises: Sequence[Premise]
) -> bool:
    """Whether the edit brings back a name from a row in which a matrix has since been fixed.

    After "assuming V = I", the names that depend on V give way to simpler ones.
    """
    supposed = ((p, f) for p in premises if p.standing is Standing.ASSUMED for f in p.statement)
    fixed = [(p.line, f.left) for p, f in supposed if isinstance(f, Relation) and f.op == "="]
    new = free_variables(edited) - free_variables(claim)
    return any(
        line > row.line and sort_of(name) is Sort.MATRIX and name in letters and new & letters
        for row in _rows(used)
        for letters in [free_variables(*row.statement)]
        for line, name in fixed
    )


def is_idle(claim: Relation, edited: Relation, used: Sequence[Premise]) -> bool:
    """Whether the edit empties the step, or turns it to close a long chain of equal sides."""
    links = _links(_rows(used))
    is_chained = any(b in reached(a, links) for a, b in (children(claim), children(claim)[::-1]))
    is_squeezed = edited.op != claim.op and len(links) > _MOST_ROWS and is_chained
    return is_squeezed or is_empty(claim, edited)


def is_empty(claim: Relation, edited: Relation) -> bool:
    """Whether the edit loses a letter and leaves one side inside the other, as in `a <= a + b`."""
    return _is_nested(edited) and free_variables(edited) < free_variables(claim)


def is_loose(claim: Relation, edited: Relation, used: Sequence[Premise]) -> bool:
    """Whether to copy a term only makes the step easy, as `a[t] <= a[t] + 1` is.

    No name may leave the step. An inequality has the term from itself or from what its proof used.
    """
    if _is_nested(edited) or not free_variables(claim) <= free_variables(edited):
        return True
    if claim.op == "=":
        return False
    known = {t for premise in used for f in premise.statement for t in subterms(f)}
    entries = {t for t in subterms(claim) if isinstance(t, Apply) and t.indexed}
    if entries - {*subterms(edited)} or strangeness(edited, known) >= strangeness(claim, known):
        return True
    fewer, more = sorted(({*unknowns(side)} for side in children(edited)), key=len)
    return fewer <= more and not _rows(used)


def _renames(claim: Relation, row: Relation) -> bool:
    """Whether the claim is the row with one name, which stands on both sides, for another."""

    def differences(old: Expr, new: Expr) -> set[tuple[Expr, Expr]]:
        if shell(old) != shell(new) or (Name.of(old) and Name.of(new)):
            return {(old, new)} if old != new else set()
        return set().union(*map(differences, children(old), children(new)))

    match list(differences(row, claim)):
        case [(old, new)] if Name.of(old) and Name.of(new):
            is_on_both = all(old in subterms(side) for side in children(row))
            return is_on_both and exchanged(row, {old: new}) == claim
    return False


def _goes_in_a_circle(claim: Relation, edited: Relation, links: Sequence[Relation]) -> bool:
    """Whether the edit brings back the side that the step's chain started from."""
    starts = (link.left for link in links if claim.left in reached(link.right, links))
    return any(x in subterms(edited.right) and x not in subterms(claim) for x in starts)


def _is_a_variant(claim: Relation, edited: Relation, rows: Sequence[Premise]) -> bool:
    """Whether an inequality says the like of a claim that its edit rests on, at another place.

    That is about a new letter, or about a random point where the edit has another.
    """
    known = free_variables(edited, *(formula for row in rows for formula in row.statement))
    is_granted = any(row.standing is not Standing.ASSUMED for row in rows)
    random = {x for x in free_variables(claim) if x.random}
    before, after = (sum(x in random for x in subterms(f)) for f in (claim, edited))
    is_moved = after < before and not free_variables(edited) <= free_variables(claim)
    return claim.op != "=" and is_granted and (is_moved or not free_variables(claim) <= known)


def _links(rows: Sequence[Premise]) -> list[Relation]:
    bodies = (as_universal(formula).body for row in rows for formula in row.statement)
    return [body for body in bodies if isinstance(body, Relation)]


def _rows(used: Sequence[Premise]) -> list[Premise]:
    return [premise for premise in used if premise.line and not is_range(premise)]


def _is_nested(claim: Relation) -> bool:
    return claim.left in subterms(claim.right) or claim.right in subterms(claim.left)
