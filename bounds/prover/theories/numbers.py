"""Hands a goal to the scalar prover, and turns its proof into one about the terms themselves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bounds.elaborate.connectives import alternatives, pieces
from bounds.elaborate.steps import (
    ZERO,
    assumed,
    by_contradiction,
    split,
    stated,
    supply,
    wholeness,
    with_values,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import connect
from bounds.kernel.syntax import FALSE, opposite, whole
from bounds.kernel.theorem import Rejected, Theorem, behind
from bounds.logic.definedness import obligations
from bounds.logic.formulas import is_vague, size
from bounds.logic.relevance import related
from bounds.logic.terms import (
    Binary,
    Expr,
    Relation,
    Statement,
    Variable,
    children,
    free_variables,
    number,
)
from bounds.prover.assumptions import Trouble, examine_assumptions
from bounds.prover.atoms import Atoms, compares_numbers, is_square
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.domain import examine_domain
from bounds.prover.goal import Proof, Proofs
from bounds.prover.questions import Question
from bounds.prover.theories.screening import can_hold, is_polynomial
from bounds.prover.theories.shapes import by_shape, monotone

_MOST_FORKS = 4
_SHORT = 12  # symbols. So short a goal is first tried without the long facts, which are slow
_FIRST_TRIES, _MORE_TRIES = 12, 200
_FIRST_SECONDS = 0.5
_VALUE_SECONDS = 0.4


def by_numbers(
    goal: Expr,
    facts: Sequence[Theorem],
    effort: Effort,
    proofs: dict[Theorem, Proof],
    is_aside: bool = False,
) -> Theorem | None:
    """The goal, by the connectives and by arithmetic. The scalar proofs are put into `proofs`.

    A goal that `is_aside` is most often false, and has to be given up quickly.
    """
    facts = [fact for fact in facts if not is_vague(fact.conclusion)]
    near = set(related([fact.conclusion for fact in facts], free_variables(goal)))
    forks = [f for f in facts if alternatives(f.conclusion) and f.conclusion in near]
    plain = [fact for fact in facts if not alternatives(fact.conclusion)]
    tableau = _Tableau(plain, effort, proofs, is_aside)
    if compares_numbers(goal):
        return tableau.close(goal, [], forks[:_MOST_FORKS])
    absurd = tableau.branch(FALSE, opposite(goal), [], forks[:_MOST_FORKS])
    return absurd and by_contradiction(goal, absurd)


def as_written(
    goal: Relation, facts: Sequence[Theorem], effort: Effort, proofs: dict[Theorem, Proof]
) -> Theorem | None:
    """The goal as a sum of facts, before any of them is put in normal form."""
    usable = [f for f in facts if compares_numbers(f.conclusion) and not is_vague(f.conclusion)]
    return _Tableau(usable, effort, proofs, True).by_shape(goal, usable, effort, may_clash=False)


class _Tableau:
    """Splits into the cases that some facts allow, until arithmetic settles each."""

    def __init__(
        self, facts: Sequence[Theorem], effort: Effort, proofs: dict[Theorem, Proof], is_aside: bool
    ) -> None:
        self._facts, self._effort, self._proofs, self._is_aside = facts, effort, proofs, is_aside

    def branch(
        self, goal: Expr, case: Expr, chosen: list[Theorem], forks: list[Theorem]
    ) -> Theorem | None:
        found = list(pieces(assumed(case)))
        more = [piece for piece in found if alternatives(piece.conclusion)]
        return self.close(goal, chosen + [p for p in found if p not in more], more + forks)

    def close(self, goal: Expr, chosen: list[Theorem], forks: list[Theorem]) -> Theorem | None:
        others = [f for f in self._facts if not compares_numbers(f.conclusion)]
        if chosen or forks:
            with suppress(Rejected):
                return _by_connectives(goal, [*chosen, *forks, *(self._facts if forks else others)])
        if proof := self._settled(goal, chosen, self._effort.share(0.4 if forks else 1)):
            return proof
        if not forks or self._effort.remaining <= 0:
            return None
        cases = alternatives(forks[0].conclusion)
        proof = connect(goal, forks[0], *(assumed(opposite(case)) for case in cases))
        for case in cases:
            if not (held := self.branch(goal, case, chosen, forks[1:])):
                return None
            proof = split(case, held, proof)
        return proof

    def _settled(self, goal: Expr, chosen: list[Theorem], effort: Effort) -> Theorem | None:
        chosen = [fact for fact in chosen if compares_numbers(fact.conclusion)]
        if goal != FALSE:
            return self._scalar(goal, chosen, effort)
        if not chosen:
            return None
        denial = self._scalar(opposite(chosen[-1].conclusion), chosen[:-1], effort)
        return denial and connect(goal, denial, chosen[-1])

    def by_shape(
        self, goal: Relation, facts: list[Theorem], effort: Effort, *, may_clash: bool
    ) -> Theorem | None:
        found = by_shape(goal, facts, effort, may_clash=may_clash)
        if not (found or self._is_aside) and (laws := [*monotone(goal, facts, effort)]):
            found = by_shape(goal, [*facts, *laws], effort, may_clash=may_clash)
        if not found:
            return None
        proof, theorem = found
        for need in theorem.hypotheses - behind(*facts):
            if need == goal or not (met := self._scalar(need, [], effort.share(0.5))):
                return None
            theorem = supply(theorem, met)
        self._proofs[proof.theorem] = proof
        return theorem

    def _scalar(self, goal: Expr, chosen: list[Theorem], effort: Effort) -> Theorem | None:
        assert isinstance(goal, Relation)
        if goal == whole(goal.right):
            with suppress(Rejected):
                if not (theorem := wholeness(goal.right)).hypotheses:
                    return theorem
        sources = [f for f in (*self._facts, *chosen) if compares_numbers(f.conclusion)]
        if shaped := self.by_shape(goal, sources, effort, may_clash=bool(chosen)):
            return shaped
        atoms = Atoms(free_variables(goal, *(fact.conclusion for fact in sources)))
        claim = atoms.relation(goal)
        premise = tuple(atoms.relation(fact.conclusion) for fact in chosen)
        facts = [atoms.relation(fact.conclusion) for fact in sources[: len(sources) - len(chosen)]]
        if squares := atoms.squares(claim, *premise, *facts):
            claim, premise = claim.map(squares), tuple(r.map(squares) for r in premise)
            signs = [_unsigned(term) for term in atoms.terms.values() if is_square(term)]
            facts = [r.map(squares) for r in (*facts, *map(atoms.relation, map(stated, signs)))]
            sources += signs
        letters = free_variables(claim, *premise)
        if self._is_aside:
            facts = [f for f in facts if is_polynomial(f) or _bears_on(f, letters)]
        proof, near = None, related(facts, letters)
        if size(claim) <= _SHORT and any(size(fact) > 3 * _SHORT for fact in near):
            short = related([fact for fact in near if size(fact) <= _SHORT], letters)
            proof = _from_these(short, premise, claim, atoms, effort.share(0.3))
        if not (proof := proof or _from_these(near, premise, claim, atoms, effort)):
            return None
        theorem = with_values(proof.theorem, atoms.terms)
        self._proofs[theorem] = replace(proof, theorem=theorem)
        return supply(theorem, *sources)


def _from_these(
    facts: Statement, premise: Statement, claim: Relation, atoms: Atoms, effort: Effort
) -> Proof | None:
    usable = _with_values([f for f in facts if f.left != f.right], effort)
    if not isinstance(examine_domain((*premise, claim), usable, effort.share(0.5)), Proofs):
        return None
    proof = _proof(usable, premise, claim, effort)
    return None if proof and not premise and _is_void(proof, usable, atoms, effort) else proof


def _bears_on(fact: Relation, letters: frozenset[Variable]) -> bool:
    """Whether one of the letters stands in what it bounds: its polynomial side, if it has one."""
    bounded = free_variables(*filter(is_polynomial, children(fact))) or free_variables(fact)
    return not letters.isdisjoint(bounded)


def _proof(facts: Statement, premise: Statement, claim: Relation, effort: Effort) -> Proof | None:
    """Most goals here are false, so the search for a proof gives way early to that for a point."""
    question = Question(facts, premise, claim)
    fails = can_hold((*question.goal.facts, claim.negated()))
    if fails is not None:
        return None if fails else find_proof(question.goal, effort)
    for tries, share in ((_FIRST_TRIES, effort.share(0.3, _FIRST_SECONDS)), (_MORE_TRIES, effort)):
        if question.counterexample(effort.share(0.25, 1), tries) is not None:
            return None
        if proof := find_proof(question.goal, share):
            return proof
    return None


def _is_void(proof: Proof, facts: Statement, atoms: Atoms, effort: Effort) -> bool:
    """Whether the proof only shows that instances of the hypotheses contradict each other."""
    used = [fact for fact in facts if fact in proof.theorem.hypotheses]
    if sum(not free_variables(fact).isdisjoint(atoms.terms) for fact in used) < 2:
        return False
    if (is_met := can_hold(used)) is not None:
        return not is_met
    found = examine_assumptions(used, replace(effort.share(0.3, _VALUE_SECONDS), thorough=False))
    return isinstance(found, Trouble) and isinstance(found.finding, Proofs)


def _unsigned(square: Expr) -> Theorem:
    letter = Variable("x")
    form = Binary("^", letter, number(2))
    return with_values(arithmetic(Relation(">=", form, ZERO), form), {letter: children(square)[0]})


def _by_connectives(goal: Expr, facts: list[Theorem]) -> Theorem:
    """The goal from as few of the facts as it needs, so that no hypothesis is named in vain."""
    proof = connect(goal, *facts)
    for fact in list(facts):
        with suppress(Rejected):
            proof = connect(goal, *(other for other in facts if other is not fact))
            facts.remove(fact)
    return proof


def _with_values(facts: Sequence[Relation], effort: Effort) -> Statement:
    """The facts that are shown to have values, each given those before it, as the prover needs."""
    counts = {fact: len(obligations((fact,), ())) for fact in facts}
    kept = [fact for fact in counts if not counts[fact]]
    waiting = sorted(counts.keys() - set(kept), key=lambda f: (counts[f], size(f), repr(f)))
    for _ in range(2):
        for fact in list(waiting):
            brief = replace(effort.share(0.4, _VALUE_SECONDS), thorough=False)
            if isinstance(examine_domain((fact,), kept, brief), Proofs):
                kept.append(fact)
                waiting.remove(fact)
        if not waiting or counts[waiting[0]] > max((counts[f] for f in kept), default=0):
            break
    return tuple(kept)
