"""Judges each kind of step, inside a worker."""

import time
from collections.abc import Iterator
from dataclasses import replace

from bounds.checking.jobs import Answer, Job
from bounds.checking.remarks import settled_sides, where_it_fails
from bounds.checking.solving import solve
from bounds.language.derivation import Link, Show, Solve
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Implication, Verdict
from bounds.prover.verdict import decide

_RANGE_SECONDS = 0.6
_FIRST_PASS_SHARE = 0.4  # of its hard limit, so that a tactic which overruns is seldom killed
_SOFT_SHARE = 0.93  # of the hard limit, which leaves the time to say what is left to show


def answers(job: Job) -> Iterator[Answer]:
    """The verdict as soon as it is known, and then again with any remark that takes longer."""
    entry, facts = job.entry, job.facts
    start = time.monotonic()
    latest = start + _SOFT_SHARE * job.seconds
    deadline = latest if job.thorough else start + _FIRST_PASS_SHARE * job.seconds
    effort = Effort(deadline, job.thorough, job.lemmas)
    if isinstance(entry, Solve):
        yield solve(entry, facts, effort)
        return
    claims = _claims(entry)
    judgement = decide(facts, claims, effort)
    yield Answer(judgement, claims)

    remark, effort = None, Effort(latest)
    with effort.guarded():
        if isinstance(entry, Link) and judgement.verdict is Verdict.PROVED:
            remark = settled_sides(entry, facts, effort)
        elif isinstance(entry, Show) and judgement.witness and len(entry.claim) == 1:
            remark = where_it_fails(judgement.witness, facts, effort.share(1, most=_RANGE_SECONDS))
    if remark:
        reason = f"{judgement.reason}. {remark.argument}"
        rests_on = judgement.rests_on | remark.rests_on
        yield Answer(replace(judgement, reason=reason, rests_on=rests_on), claims)


def _claims(entry: Show | Link) -> tuple[Implication, ...]:
    if isinstance(entry, Show):
        return (Implication((), entry.claim),)
    forward, back = Implication(entry.first, entry.second), Implication(entry.second, entry.first)
    return {"iff": (forward, back), "implies": (forward,), "if": (back,)}[entry.kind]
