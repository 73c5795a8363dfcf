"""The few premises from which a step most likely follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from bounds.checking.granted.rows import CLAIMS
from bounds.checking.granted.usual import BASES, about_terms
from bounds.elaborate.reasoner import FAILURES
from bounds.kernel.statement import read
from bounds.language.derivation import Premise
from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import INTEGERS, as_universal, conjuncts, is_call
from bounds.logic.fragments import comparisons
from bounds.logic.terms import (
    Apply,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
    subterms,
)
from bounds.prover.attempts import Effort
from bounds.prover.facts import under_premises
from bounds.prover.general import drawn_from
from bounds.prover.theories.unknowns import unknowns
from bounds.refute.sieve import Sieve

_LATEST, _MOST_LAWS, _MOST_PICKS = 2, 3, 4
(_NATURAL,) = BASES[0].statement


class Sifter:
    """A `Sieve` for a step under some premises."""

    def __init__(self, claim: Relation, premises: Sequence[Premise], effort: Effort) -> None:
        premises = [*premises, *about_terms((claim,), premises)]
        ranked = sorted(premises, key=lambda p: not (p.is_cited or p.defines))
        self._owners = {read(f): p for p in ranked for f in p.statement}
        self._sieve = Sieve([*self._owners, _NATURAL], _read(claim))
        is_far = self._sieve.misses and claim.op != "="
        if is_far and (drawn := dict(_instances(claim, ranked, effort))):
            self._owners = drawn | self._owners
            self._sieve = Sieve([*self._owners, _NATURAL], _read(claim))
        self.claim, self.misses = claim, self._sieve.misses

    def support(self, claim: Relation) -> list[Premise] | None:
        """The premises that the step, or an edit of it, seems to be a sum of."""
        facts = self._sieve.support(_read(claim))
        return None if facts is None else [*{p: 0 for f, p in self._owners.items() if f in facts}]

    @property
    def holds(self) -> bool:
        """Whether its two sides have the same unknown terms, and it is true in rough values."""
        left, right = ({*unknowns(side)} for side in children(_read(self.claim)))
        return left == right and self._sieve.holds(self.claim.op)

    @property
    def may_turn(self) -> bool:
        """Whether the other direction is a sum of premises, or is true in rough values."""
        turned = MIRRORED[self.claim.op]
        return not self.misses or self.support(self.claim) is not None or self._sieve.holds(turned)

    def mends(self, edited: Relation) -> bool:
        """Whether an edit seems to be such a sum, where the step is not."""
        return self._sieve.mends(_read(edited))


def _instances(
    claim: Relation, premises: Sequence[Premise], effort: Effort
) -> Iterator[tuple[Expr, Premise]]:
    """What the laws of a step's functions, such as convexity, say about its terms."""
    heads = free_variables(*(t.head for t in subterms(claim) if isinstance(t, Apply)))
    known = [p for p in premises if p.defines or is_range(p)]
    laws = (p for p in premises if p not in known and heads & free_variables(*p.statement[:1]))
    for law in islice((p for p in laws if not isinstance(p.statement[0], Relation)), _MOST_LAWS):
        facts, _ = under_premises((), [law, *known], ())
        with suppress(*FAILURES):
            drawn = drawn_from(facts, claim, effort) if effort.remaining > 0 else []
            drawn.sort(key=lambda formula: len(_terms(formula) - _terms(_read(claim))))
            yield from ((formula, law) for formula in drawn[:_MOST_PICKS])


def _read(claim: Relation) -> Relation:
    return claim.map(read)


def single(formulas: Sequence[Expr]) -> Relation | None:
    """The step's one comparison, if that is all there is to it."""
    claim, *others = formulas
    return claim if isinstance(claim, Relation) and claim.op != "!=" and not others else None


def choices(
    formulas: Sequence[Expr], premises: Sequence[Premise], first: Sequence[Premise] | None = None
) -> Iterator[list[Premise]]:
    """None but ranges; a chain; any that come `first`; those that explain the change; the nearest.

    The premises are in the order of a `Setting`, the latest first.
    """
    letters = free_variables(*formulas)
    others = [p for p in premises if p.line and p.statement and not is_range(p)]
    about = [p for p in others if letters & free_variables(*p.statement)]
    near = [p for p in about if p.is_cited] or [p for p in about if not p.defines][:_LATEST]
    definitions = [p for p in others if p.defines]
    picks = list(_accounting(formulas, others))
    seen = []
    likely = _chain(formulas, others), first or [], _bridge(formulas, others) or picks[:1]
    for more in ([], *likely, picks, near, [*near, *definitions]):
        if (chosen := set(more).intersection(others)) not in seen:
            seen.append(chosen)
            yield with_ranges(formulas, [p for p in premises if p in chosen], premises)


def _chain(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """The fewest rows that lead from one side of the step to the other."""
    if not (claim := single(formulas)):
        return []
    rows = [(p, f) for p in premises for f in p.statement if isinstance(f, Relation)]
    turned = [(p, Relation(MIRRORED.get(f.op, f.op), f.right, f.left)) for p, f in rows]
    links = [(p, f.left, f.right) for p, f in rows + turned if f.op[0] in ("=", claim.op[0])]
    paths: dict[Expr, list[Premise]] = {claim.left: []}
    while more := {b: [*paths[a], p] for p, a, b in links if a in paths and b not in paths}:
        paths |= more
    return paths.get(claim.right, [])


def _bridge(formulas: Sequence[Expr], premises: Sequence[Premise]) -> list[Premise]:
    """The one premise that ties the smallest terms which leave to those which come in."""
    if not (claim := single(formulas)):
        return []
    left, right = (_terms(side) for side in children(claim))
    gone, new = (
        {x for x in own if own.isdisjoint(_terms(x) - {x})} for own in (left - right, right - left)
    )

    def worth(premise: Premise) -> tuple[int, int]:
        own = frozenset().union(*map(_terms, premise.statement))
        return len(own & gone) * len(own & new), -len(own - left - right)

    best = max(premises, key=worth, default=None)
    return [best] if best and worth(best)[0] else []


def is_range(premise: Premise) -> bool:
    """Whether it is a hypothesis that bounds numbers, and defines nothing."""
    compared = comparisons(premise.statement) if premise.standing not in CLAIMS else None
    return bool(compared) and not premise.defines


def _is_a_draw(premise: Premise) -> bool:
    is_supposed = premise.standing not in CLAIMS and bool(premise.statement)
    return is_supposed and is_call(as_universal(premise.statement[0]).body, "sim")


def _is_notation(premise: Premise) -> bool:
    """Whether it says what a symbol such as the norm means."""
    first = children(as_universal(premise.statement[0]).body)[0] if premise.defines else None
    return isinstance(first, Call)


def with_ranges(
    formulas: Sequence[Expr], chosen: Sequence[Premise], premises: Sequence[Premise]
) -> list[Premise]:
    """The chosen premises, with the ranges, the laws, and what goes without saying of them."""
    ranges = [p for p in premises if p.line and (is_range(p) or _is_a_draw(p))]
    stated = (f for p in (*chosen, *ranges) for f in p.statement)
    names = {x.name for x in free_variables(*formulas, *stated, INTEGERS)} | {"star"}
    usual = [
        p
        for p in premises
        if (not p.line or _is_notation(p))
        and {x.name for x in free_variables(*p.statement)} <= names
    ]
    kept = [p for p in premises if p in chosen or p in ranges or p in usual]
    return [*kept, *about_terms(formulas, kept)]


def changed(formulas: Sequence[Expr]) -> frozenset[Expr]:
    """The names and terms that stand on one side of a step only."""
    bodies = [as_universal(formula).body for formula in conjuncts(*formulas)]
    sides = children(bodies[0]) if len(bodies) == 1 and isinstance(bodies[0], Relation) else bodies
    found = [_terms(side) for side in sides]
    return frozenset().union(*found) - (frozenset.intersection(*found) if found[1:] else set())


def _accounting(formulas: Sequence[Expr], premises: Sequence[Premise]) -> Iterator[Premise]:
    """Each time the premise that speaks of the most terms that are left over, and of few others."""
    left, present = set(changed(formulas)), set().union(*map(_terms, formulas))
    own = {p: frozenset().union(*map(_terms, p.statement)) for p in premises}

    def worth(premise: Premise) -> float:
        equations = (f for f in premise.statement if isinstance(f, Relation) and f.op == "=")
        is_named = any(equation.left in left for equation in equations)
        return is_named / 2 + len(own[premise] & left) / (2 + len(own[premise] - present))

    for _ in range(_MOST_PICKS):
        if not own or not worth(best := max(own, key=worth)):
            return
        yield best
        terms = own.pop(best)
        left = (left - terms) | (terms - present)
        present |= terms


@lru_cache(maxsize=1 << 12)
def _terms(node: Expr) -> frozenset[Expr]:
    names = (part for part in subterms(node) if isinstance(part, Variable | Apply))
    free = free_variables(node)
    return frozenset(x for x in (*names, *unknowns(node)) if free_variables(x) <= free)
