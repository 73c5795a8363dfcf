"""Judges each kind of step, inside a worker."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bounds.checking import cache
from bounds.checking.declared import UNCONFIRMED, is_literal, judge_declared
from bounds.checking.in_models import refute_declared
from bounds.checking.in_setting import judge_in_setting
from bounds.checking.jobs import Answer, Job
from bounds.checking.remarks import settled_sides, where_it_fails
from bounds.checking.solving import solve
from bounds.kernel.certificate import store
from bounds.kernel.statement import formulas_in
from bounds.language.derivation import Link, Show, Solve
from bounds.logic.fragments import comparisons, scalar_part
from bounds.logic.terms import Relation
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Judgement, Verdict
from bounds.prover.scalars import Claim
from bounds.prover.verdict import decide

_LONG_SECONDS, _BUSY_SHARE = 0.5, 0.4
_USUAL_SECONDS = 10
_RANGE_SECONDS = 0.6
_FIRST_PASS_SHARE = 0.4  # of its hard limit, so that a tactic which overruns is seldom killed
_SOFT_SHARE = 0.93  # of the hard limit, which leaves the time to say what is left to show


def answers(job: Job) -> Iterator[Answer]:
    """The verdict as soon as it is known, and then again with any remark that takes longer."""
    for answer in _cached(job):
        judgement = answer.judgement
        if job.care.keeps_proofs and judgement.proof:
            answer = replace(answer, stored=store(judgement.proof), outline=judgement.outline())
        yield replace(answer, judgement=replace(judgement, proof=None, outline=tuple))


def _cached(job: Job) -> Iterator[Answer]:
    claims = () if isinstance(job.entry, Solve) else _claims(job.entry)
    if judgement := cache.recall(job, claims):
        yield _handed_on(judgement, job, claims)
        return
    start, work = time.monotonic(), time.process_time()
    for answer in _answers(job):
        yield answer
    seconds = time.monotonic() - start
    is_starved = seconds > _LONG_SECONDS and time.process_time() - work < _BUSY_SHARE * seconds
    if answer.judgement.proof or not is_starved:  # or a busy machine would leave its mark
        cache.remember(job, answer)


def _answers(job: Job) -> Iterator[Answer]:
    entry = job.entry
    start = time.monotonic()
    latest = start + _SOFT_SHARE * job.seconds
    deadline = latest if job.thorough else start + _FIRST_PASS_SHARE * job.seconds
    patience = math.sqrt(max(1, job.time_limit / _USUAL_SECONDS))
    effort = Effort(deadline, job.thorough, job.lemmas, patience=patience)
    facts = comparisons(job.facts)
    if isinstance(entry, Solve):
        answer = solve(entry, scalar_part(job.facts), effort)
        if facts is None and answer.judgement.witness:
            answer = Answer(UNCONFIRMED)
        yield answer
        return
    if entry.setting:
        yield Answer(judge_in_setting(entry, entry.setting, _claims(entry), effort))
        return
    claims = _implications(_claims(entry))
    if facts is None or claims is None:
        judgement = judge_declared(job.facts, _claims(entry), effort.share(0.8))
        if judgement.verdict is Verdict.UNDECIDED:
            judgement = refute_declared(job.facts, _claims(entry), effort) or judgement
        yield _handed_on(judgement, job, _claims(entry))
        return
    judgement = decide(facts, claims, effort)
    yield Answer(judgement, claims)

    remark, effort = None, Effort(latest)
    with effort.guarded():
        if isinstance(entry, Link) and judgement.verdict is Verdict.PROVED:
            remark = settled_sides(entry.kind, claims[0], facts, effort)
        elif isinstance(entry, Show) and judgement.witness and len(entry.claim) == 1:
            remark = where_it_fails(judgement.witness, facts, effort.share(1, most=_RANGE_SECONDS))
    if remark:
        reason = f"{judgement.reason}. {remark.argument}"
        rests_on = judgement.rests_on | remark.rests_on
        yield Answer(replace(judgement, reason=reason, rests_on=rests_on), claims)


def _handed_on(judgement: Judgement, job: Job, claims: Sequence[Claim]) -> Answer:
    """The answer, with what later steps may use. That is only what was proved as it is written."""
    proof = judgement.proof
    if not proof or isinstance(job.entry, Solve) or job.entry.setting:
        return Answer(judgement)
    if not is_literal((*job.facts, *formulas_in(claims))):
        return Answer(judgement)
    if (implications := _implications(claims)) is not None:
        return Answer(judgement, implications)
    shown = [f for claim in claims if not claim.premise for f in claim.conclusion]
    compared = tuple(f for f in shown if isinstance(f, Relation))
    others = tuple(f for f in shown if f not in compared)
    return Answer(judgement, (Implication((), compared),), others=others)


def _claims(entry: Show | Link) -> tuple[Claim, ...]:
    if isinstance(entry, Show):
        return (Claim((), entry.claim),)
    forward, back = Claim(entry.first, entry.second), Claim(entry.second, entry.first)
    return {"iff": (forward, back), "implies": (forward,), "if": (back,)}[entry.kind]


def _implications(claims: Sequence[Claim]) -> tuple[Implication, ...] | None:
    """The claims, if they are about numbers alone."""
    found = []
    for claim in claims:
        premise, conclusion = map(comparisons, claim)
        if premise is None or conclusion is None:
            return None
        found.append(Implication(premise, conclusion))
    return tuple(found)
