"""Proves a claim with the help of earlier steps, and finds out which of them it needs."""

import time
from collections.abc import Sequence
from functools import partial

from bounds.logic.terms import Relation, Statement
from bounds.prover.abstraction import prove_abstractly
from bounds.prover.attempts import Effort, find_proof, narrowed
from bounds.prover.goal import Proof
from bounds.prover.judgement import Lemma

_PREMISE_SECONDS = 0.3


def from_lemmas(
    facts: Sequence[Relation], premise: Statement, claim: Relation, effort: Effort
) -> Proof | None:
    """A proof that names the lines that it uses, and inherits what they rest on."""
    lemmas = _applicable(facts, premise, effort.share(0.3))
    lemmas = [lemma for lemma in lemmas if claim in lemma.conclusion][-1:] or lemmas
    for abstractly in (True, False) if lemmas else ():
        attempt = partial(_attempt, facts, premise, claim, abstractly)
        start = time.monotonic()
        if (proof := attempt(lemmas, effort.share(0.4 if abstractly else 1))) is None:
            continue
        patience = 0.1 + 2 * (time.monotonic() - start)
        for lemma in list(lemmas):
            fewer = [other for other in lemmas if other is not lemma]
            if shorter := attempt(fewer, effort.share(1, most=patience)):
                lemmas, proof = fewer, shorter
        if not lemmas:
            return proof
        lines = sorted({line for lemma in lemmas for line in lemma.lines})
        rests_on = proof.rests_on.union(*(lemma.rests_on for lemma in lemmas))
        return Proof(f"from {_named(lines)}: {proof.argument}", rests_on)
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
        return Proof("as shown there")
    if abstractly:
        return prove_abstractly((*facts, *premise), known, claim, effort)
    return find_proof(narrowed(facts, (*premise, *known), claim), effort)


def _applicable(facts: Sequence[Relation], premise: Statement, effort: Effort) -> list[Lemma]:
    """The lemmas whose premises hold here. Each takes on what its premise rests on."""
    found = [lemma for lemma in effort.lemmas if not lemma.premise]
    waiting = [lemma for lemma in effort.lemmas if lemma.premise]
    while True:
        sources = {relation: lemma for lemma in found for relation in lemma.conclusion}
        at_hand = {*sources, *premise, *facts}
        for lemma in sorted(waiting, key=lambda lemma: not at_hand.issuperset(lemma.premise)):
            goals = [narrowed(facts, premise, r) for r in lemma.premise if r not in sources]
            proofs = [find_proof(goal, effort.share(1, most=_PREMISE_SECONDS)) for goal in goals]
            if all(proofs):
                used = [lemma, *(sources[r] for r in lemma.premise if r in sources)]
                rests_on = frozenset().union(*(part.rests_on for part in (*used, *proofs) if part))
                lines = tuple(line for part in used for line in part.lines)
                waiting.remove(lemma)
                found.append(Lemma((), lemma.conclusion, lines, rests_on))
                break
        else:
            return found


def _named(lines: Sequence[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    if len(lines) > 4:
        return f"{len(lines)} lines from {lines[0]} to {lines[-1]}"
    return f"lines {', '.join(map(str, lines[:-1]))} and {lines[-1]}"
