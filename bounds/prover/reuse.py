"""Proves a claim with the help of earlier steps, and finds out which of them it needs."""

import time
from collections.abc import Sequence
from functools import partial

from bounds.elaborate.steps import assumed, chained, supply
from bounds.kernel.logic import connect
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import Relation, Statement
from bounds.prover.abstraction import prove_abstractly
from bounds.prover.attempts import Effort, find_proof, narrowed
from bounds.prover.goal import Proof, Proofs
from bounds.prover.judgement import Lemma

_PREMISE_SECONDS = 0.3


def from_lemmas(
    facts: Sequence[Relation], premise: Statement, claim: Relation, effort: Effort
) -> Proof | None:
    """A proof that names the lines that it uses, and inherits what they rest on."""
    proved = _applicable(facts, premise, effort.share(0.3))
    lemmas = list(proved)
    lemmas = [lemma for lemma in lemmas if claim in lemma.conclusion][-1:] or lemmas
    for abstractly in (True, False) if lemmas else ():
        attempt = partial(_attempt, facts, premise, claim, abstractly)
        start = time.monotonic()
        if (proof := attempt(lemmas, effort.share(0.4 if abstractly else 1))) is None:
            continue
        patience = 0.1 + 2 * (time.monotonic() - start)
        lemmas = [each for each in lemmas if proof.theorem.hypotheses.intersection(each.conclusion)]
        for lemma in list(lemmas):
            fewer = [other for other in lemmas if other is not lemma]
            if shorter := attempt(fewer, effort.share(1, most=patience)):
                lemmas, proof = fewer, shorter
        if not lemmas:
            return proof
        rests_on = proof.rests_on.union(*(lemma.rests_on for lemma in lemmas))
        theorem = supply(proof.theorem, *(each for lemma in lemmas for each in proved[lemma]))
        return Proof(citing(lemmas, proof.argument), theorem, rests_on)
    return None


def _attempt(
    facts: Sequence[Relation],
    premise: Statement,
    claim: Relation,
    abstractly: bool,
    lemmas: Sequence[Lemma],
    effort: Effort,
) -> Proof | None:
    known = tuple(relation for lemma in lemmas for relation in lemma.conclusion)
    if claim in known:
        return Proof("as shown there", assumed(claim))
    if abstractly:
        return prove_abstractly((*facts, *premise), known, claim, effort)
    return find_proof(narrowed(facts, (*premise, *known), claim), effort)


def _applicable(
    facts: Sequence[Relation], premise: Statement, effort: Effort
) -> dict[Lemma, list[Theorem]]:
    """The lemmas whose premises hold here, and the proofs of what they conclude."""
    found = {lemma: _concluded(lemma, ()) for lemma in effort.lemmas if not lemma.premise}
    waiting = [lemma for lemma in effort.lemmas if lemma.premise]
    while True:
        sources = {relation: lemma for lemma in found for relation in lemma.conclusion}
        at_hand = {*sources, *premise, *facts}
        for lemma in sorted(waiting, key=lambda lemma: not at_hand.issuperset(lemma.premise)):
            goals = [narrowed(facts, premise, r) for r in lemma.premise if r not in sources]
            tried = [find_proof(goal, effort.share(1, most=_PREMISE_SECONDS)) for goal in goals]
            if all(tried):
                proofs = Proofs(filter(None, tried))
                earlier = [sources[r] for r in lemma.premise if r in sources]
                rests_on = proofs.rests_on.union(*(part.rests_on for part in (lemma, *earlier)))
                lines = tuple(line for part in (lemma, *earlier) for line in part.lines)
                met = [*(p.theorem for p in proofs), *(each for e in earlier for each in found[e])]
                waiting.remove(lemma)
                found[Lemma((), lemma.conclusion, lines, rests_on)] = _concluded(lemma, met)
                break
        else:
            return found


def _concluded(lemma: Lemma, premises: Sequence[Theorem]) -> list[Theorem]:
    if lemma.links:
        return [chained(lemma.conclusion[0], *map(assumed, lemma.links))]
    pairs = zip(lemma.conclusion, lemma.formulas(), strict=True)
    return [connect(goal, assumed(formula), *premises) for goal, formula in pairs]


def citing(lemmas: Sequence[Lemma], argument: str) -> str:
    """The argument, after the lines that it uses."""
    lines = sorted({line for lemma in lemmas for line in lemma.lines})
    return f"from {_named(lines)}: {argument}" if lines else argument


def _named(lines: Sequence[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    if len(lines) > 4:
        return f"{len(lines)} lines from {lines[0]} to {lines[-1]}"
    return f"lines {', '.join(map(str, lines[:-1]))} and {lines[-1]}"
