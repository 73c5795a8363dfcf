"""Remembers the answers to jobs, in one small file each, so that a second run is quick.

A proof is stored whole, and the kernel replays it against the step at hand. The only other thing
that is remembered is that nothing was found, which can make no verdict wrong.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bounds.checking.jobs import Answer, Job
from bounds.kernel.certificate import replay, store
from bounds.kernel.statement import Certified, Claim
from bounds.kernel.theorem import Rejected, require
from bounds.language.derivation import Premise, Solve, Standing
from bounds.logic.formulas import conjuncts
from bounds.logic.terms import Expr
from bounds.prover.facts import under_premises
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.outline import Outline

_KEPT_DAYS = 30
_PLACES = ("line", "lines", "file", "step")
_FIRM = (Standing.ASSUMED, Standing.PROVED)
_LINES = re.compile(r"\blines? (?:from )?\d+(?:(?:, | and | to )\d+)*")


def recall(job: Job, claims: Sequence[Claim]) -> Judgement | None:
    """The judgement of an earlier run on the same formulas, wherever they stood then."""
    damage = ValueError, LookupError, TypeError, AttributeError, RecursionError
    with suppress(OSError, Rejected, *damage):
        if path := _path(job):
            judgement = _judgement(json.loads(path.read_bytes()), job, claims)
            path.touch()
            return judgement
    return None


def remember(job: Job, answer: Answer) -> None:
    """Store a certified proof, or that nothing was found. A read-only folder is no error."""
    judgement, offered = answer.judgement, _offered(job)
    is_open = judgement.verdict is Verdict.UNDECIDED and not (judgement.witness or judgement.proof)
    is_proof = judgement.proof and judgement.proof.parts
    if not (path := _path(job)) or not (is_open or is_proof) or "internal" in judgement.reason:
        return
    entry = {
        "reason": judgement.reason,
        "cause": judgement.cause,
        "rests_on": sorted(judgement.rests_on),
        "premises": [offered.index(p) if p in offered else p.text for p in judgement.premises],
        "lines": _lines(job),
        "proof": judgement.proof and store(judgement.proof),
        "outline": judgement.outline() if job.care.keeps_proofs else None,
    }
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(entry, separators=(",", ":")), encoding="utf-8")
        draft.replace(path)


def tidy(folder: Path) -> None:
    """Remove the entries that have not been used for a month."""
    with suppress(OSError):
        for path in folder.glob("step-*.json"):
            if path.stat().st_mtime < time.time() - _KEPT_DAYS * 24 * 3600:
                path.unlink()


def _judgement(entry: dict[str, Any], job: Job, claims: Sequence[Claim]) -> Judgement:
    moved = dict(zip(map(str, entry["lines"]), map(str, _lines(job)), strict=True))
    reason = _LINES.sub(
        lambda lines: re.sub(r"\d+", lambda n: moved.get(n[0], n[0]), lines[0]), entry["reason"]
    )
    premises = tuple(
        Premise(0, p, (), Standing.USUAL) if isinstance(p, str) else _offered(job)[p]
        for p in entry["premises"]
    )
    if entry["proof"] is None:
        cause = Cause.NEEDS_FACT if entry["cause"] == Cause.NEEDS_FACT else Cause.OPEN
        return Judgement(Verdict.UNDECIDED, reason, cause=cause, premises=premises)
    proof = replay(entry["proof"])
    require(entry["outline"] is not None or not job.care.keeps_proofs, "it has no outline")
    is_conditional = _is_conditional(proof, premises, job, claims)
    outline = tuple(map(_outline, entry["outline"] or ()))
    return Judgement(
        Verdict.UNDECIDED if is_conditional else Verdict.PROVED,
        reason,
        rests_on=frozenset(map(str, entry["rests_on"])),
        cause=Cause.CONDITIONAL if is_conditional else Cause.OPEN,
        premises=premises,
        proof=proof,
        outline=lambda: outline,
    )


def _is_conditional(
    proof: Certified, premises: Sequence[Premise], job: Job, claims: Sequence[Claim]
) -> bool:
    """Whether the proof needs more than firm hypotheses. One of another step is rejected."""
    facts, claims = under_premises(claims, premises, _offered(job))
    require([(p.premise, p.conclusion) for p in proof.parts] == list(claims), "another claim")
    lemmas = (f for each in job.lemmas for f in each.shown)
    require(set(lemmas).issuperset(proof.lemmas), "it rests on something else")
    if isinstance(job.entry, Solve) or not job.entry.setting:
        is_same = list(conjuncts(*proof.facts)) == list(conjuncts(*job.facts))
        require(is_same and not proof.presupposes, "other assumptions")
        return False
    firm = conjuncts(*(fact.stated for fact in facts))
    is_conditional = any(premise.standing not in _FIRM for premise in premises)
    require(is_conditional or set(firm).issuperset(conjuncts(*proof.facts)), "other hypotheses")
    return is_conditional


def _outline(row: list[Any]) -> Outline:
    claim, argument, parts, given, role = row
    return Outline(str(claim), str(argument), tuple(map(_outline, parts)), str(given), str(role))


def _offered(job: Job) -> tuple[Premise, ...]:
    setting = None if isinstance(job.entry, Solve) else job.entry.setting
    return setting.premises if setting else ()


def _lines(job: Job) -> list[int]:
    setting = None if isinstance(job.entry, Solve) else job.entry.setting
    earlier = (*setting.premises, *setting.slips) if setting else ()
    return [*(p.line for p in earlier), *(line for each in job.lemmas for line in each.lines)]


def _path(job: Job) -> Path | None:
    if job.care.cache is None or isinstance(job.entry, Solve):
        return None
    key = _placeless((job.entry, job.facts, job.thorough, job.lemmas, job.time_limit, _program()))
    return job.care.cache / f"step-{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.json"


def _placeless(value: Any) -> object:
    """The value without the places at which its parts stand."""
    if is_dataclass(value) and not isinstance(value, Expr):
        return [_placeless(getattr(value, f.name)) for f in fields(value) if f.name not in _PLACES]
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    return [*map(_placeless, value)] if isinstance(value, tuple) else value


@cache
def _program() -> int:
    """A number that changes with the prover's code."""
    return sum(path.stat().st_mtime_ns for path in Path(__file__).parents[1].rglob("*.py"))
