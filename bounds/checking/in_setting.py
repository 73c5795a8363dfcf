"""Judges a step of a document under what its text says.

The step is tried with nothing, with a few likely premises, and then with all that could be granted.
A proof is cut down to the premises that it needs, and is conditional if one of those is not a
hypothesis. A step that fails even so goes to `slips`.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from bounds.checking.asymptotics import judge_asymptotic
from bounds.checking.choices import Sifter, choices, single, with_ranges
from bounds.checking.echoes import echo
from bounds.checking.granted.applying import further
from bounds.checking.granted.parameters import without_a_letter
from bounds.checking.granted.usual import (
    BASES,
    about_terms,
    has_bare_log,
    positive_divisors,
    values_needed,
    with_values,
)
from bounds.checking.in_models import GLANCE, SEARCH
from bounds.checking.model_slips import ModelSlips
from bounds.checking.near_misses import as_suspect, find_near_miss
from bounds.checking.slips import judge_failure
from bounds.checking.trial import Trial
from bounds.language.derivation import Link, Premise, Setting, Show, Standing
from bounds.language.printing import to_text
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Claim, Fact
from bounds.refute.models.readings import has_average

_FIRST_SECONDS = 1.0
_UNLIKELY_SECONDS, _FEW_SECONDS, _LIKELY_SECONDS = 1.2, 2.5, 3.0
_CONSISTENCY_SECONDS = 1.5
_FURTHER_SECONDS = 1.5
# Among more than a few unknown terms, a proof or a model is found soon or never.
_FEW, _CROWDED_SECONDS = 6, 1.5
_FALSE_IN_A_MODEL = 0.15  # the share of its time that such a step gets for a proof
# The premises that make a proof conditional, in the order in which they are given up.
_DISPENSABLE = (Standing.CLAIMED, Standing.USUAL)


def judge_in_setting(
    entry: Show | Link, setting: Setting, claims: Sequence[Claim], effort: Effort
) -> Judgement:
    """The verdict, with the premises behind it. An internal error leaves the step undecided."""
    with effort.guarded():
        judgement = _in_a_limit(entry, setting, claims, effort)
        judgement = judgement or _judge(entry, setting, Trial(claims, setting.premises), effort)
    if effort.faults:
        return Judgement(Verdict.UNDECIDED, f"internal error: {effort.faults[0]}")
    return judgement


def _in_a_limit(
    entry: Show | Link, setting: Setting, claims: Sequence[Claim], effort: Effort
) -> Judgement | None:
    """O-notation is judged from the hypotheses alone."""
    assumed = [p for p in setting.premises if p.standing is Standing.ASSUMED]
    facts = [Fact(formula, p.defines) for p in assumed for formula in p.statement]
    nearby = (*setting.limits, *(f for p in setting.premises for f in p.statement))
    found = judge_asymptotic(claims, facts, nearby, effort, presupposes=True)
    if found and found.cause is Cause.SUSPECT and (entry.caveat or setting.limited):
        return None
    return found and replace(found, premises=tuple(assumed))


def _judge(entry: Show | Link, setting: Setting, trial: Trial, effort: Effort) -> Judgement:
    quick = replace(effort, thorough=False)
    alone = trial.under((), quick.share(0.2, _FIRST_SECONDS), tiers=1)
    if alone.verdict is Verdict.PROVED:
        return alone

    offered = [p for p in setting.premises if not trial.is_repeated_by(p)]
    usable = [p for p in offered if p.standing is not Standing.PERHAPS]
    around, claim = replace(setting, premises=tuple(offered)), single(trial.formulas)
    sifter = Sifter(claim, usable, quick.share(0.1, _FIRST_SECONDS / 2)) if claim else None
    if proved := _from_a_few(trial, usable, sifter, quick):
        return proved
    for more in further(trial.formulas, around):
        few = with_ranges(trial.formulas, more, [*more, *usable])
        if proved := _from_these(trial, few, quick.share(0.3, _FURTHER_SECONDS), quick):
            return proved
    if claim and setting.frees and (chosen := without_a_letter(trial.formulas, around)[:1]):
        # A slip in such a step is one edit from what the rows say at the value that is meant.
        around = setting = replace(setting, premises=(*chosen, *offered))
        sifter = Sifter(claim, [*chosen, *usable], quick.share(0.1, _FIRST_SECONDS / 2))
    miss = sifter and find_near_miss(sifter, entry.caveat, around, quick.share(0.6))
    suspect = miss and as_suspect(miss, setting, trial, quick.share(0.6))
    effort = effort.share(1, _CROWDED_SECONDS) if suspect else effort
    judgement = _from_all(entry, setting, trial, offered, alone, effort)
    is_echo = judgement.witness and judgement.cause is Cause.NEEDS_FACT
    is_proved = judgement.verdict is Verdict.PROVED or judgement.cause is Cause.CONDITIONAL
    if not miss or judgement.repair or is_proved or is_echo:
        return judgement
    if judgement.witness and judgement.verdict is not Verdict.UNDEFINED:
        return replace(judgement, repair=to_text(miss.repair))
    return suspect or judgement


def _from_a_few(
    trial: Trial, usable: Sequence[Premise], sifter: Sifter | None, effort: Effort
) -> Judgement | None:
    """An equation that fails in rough values gets less time, and a step that holds in them more."""
    is_unlikely = sifter and sifter.misses and sifter.claim.op == "="
    support = sifter.support(sifter.claim) if sifter else None
    brief = effort.share(0.5, _UNLIKELY_SECONDS if is_unlikely else _FEW_SECONDS)
    for few in choices(trial.formulas, usable, support):
        if proved := _from_these(trial, few, brief.share(0.6, _FIRST_SECONDS), effort):
            return proved
    if support is None and not (sifter and sifter.holds):
        return None
    few = with_ranges(trial.formulas, support or (), usable)
    return _from_these(trial, few, effort.share(0.6, _LIKELY_SECONDS), effort)


def _from_these(
    trial: Trial, few: Sequence[Premise], brief: Effort, effort: Effort
) -> Judgement | None:
    start = time.monotonic()
    proved = trial.proof(with_values(trial, few, effort), brief)
    return proved and _cut_down(proved, few, trial, time.monotonic() - start, effort)


def _from_all(
    entry: Show | Link,
    setting: Setting,
    trial: Trial,
    offered: Sequence[Premise],
    alone: Judgement,
    effort: Effort,
) -> Judgement:
    quick = replace(effort, thorough=False)
    usable = [p for p in offered if p.standing is not Standing.PERHAPS]
    usable += about_terms(trial.formulas, usable)
    has_log = has_bare_log(trial.formulas, usable)
    readings = [trial.alone(quick), trial.scalars(usable, quick.share(1, _CROWDED_SECONDS))]
    is_crowded = len(readings[1].atoms.terms) > _FEW
    whole, most = effort, _CROWDED_SECONDS if is_crowded else math.inf
    effort = effort.share(1, most)
    thrifty = replace(effort, thorough=False)
    values = values_needed(readings)
    # A value is given up before a usual range, which says the same more plainly.
    ranked = sorted((*usable, *values), key=lambda p: (p.standing is Standing.USUAL, p in values))
    granted = trial.consistent(ranked, thrifty.share(0.3, _CONSISTENCY_SECONDS))
    dropped = [p for p in usable if p not in granted and p.standing is Standing.ASSUMED]
    perhaps = [p for p in offered if p.standing is Standing.PERHAPS]
    perhaps += [] if setting.complete else positive_divisors(trial.formulas, usable)

    # Most steps between averages need only ranges and definitions, and the rest is slow to take in.
    plain = [p for p in granted if not has_average(*p.statement)]
    if has_average(*trial.formulas) and len(plain) < len(granted) - 1 and not has_log:
        start = time.monotonic()
        if (judgement := trial.under(plain, effort.share(0.2))).verdict is Verdict.PROVED:
            return _cut_down(judgement, plain, trial, time.monotonic() - start, quick)

    models = ModelSlips(setting, trial, (*granted, *perhaps), entry.caveat, has_log=has_log)
    is_scalar = readings[1].whole and not readings[1].atoms.terms
    # Unknown numbers make the plainer witness, where they can really take its values.
    are_free = (
        readings[1].whole and readings[1].atoms.independence(*readings[1].written) is not None
    )
    glance = None if dropped or are_free else models.judge(GLANCE, thrifty)
    if glance and glance.witness:
        return glance

    def or_in_models(judgement: Judgement) -> Judgement:
        is_settled = is_scalar and judgement.cause is not Cause.OPEN and not entry.caveat
        if judgement.witness or dropped or is_settled:
            return judgement
        return glance or (None if is_crowded else models.judge(SEARCH, quick)) or judgement

    failure = alone
    share = 0.5 if has_log else 0.7 if granted or not is_scalar else 0.95
    share = _FALSE_IN_A_MODEL if glance and not is_crowded else share
    for base in [(base,) for base in BASES] if has_log else [()]:
        start = time.monotonic()
        judgement = trial.under((*base, *granted), whole.share(share, share * most))
        if judgement.verdict is Verdict.PROVED:
            return _cut_down(judgement, granted, trial, time.monotonic() - start, quick)
        if judgement.verdict is not Verdict.REFUTED:
            return or_in_models(Judgement(Verdict.UNDECIDED, judgement.reason))
        failure = judgement if base != BASES[1:] else failure
    if explained := echo(setting, trial, failure, quick):
        return explained
    brief = thrifty.share(1 if is_scalar else 0.6)
    return or_in_models(
        judge_failure(entry, setting, trial, failure, perhaps, bool(dropped), brief)
    )


def _cut_down(
    proved: Judgement, granted: Sequence[Premise], trial: Trial, seconds: float, effort: Effort
) -> Judgement:
    """Leave out each kind of premise, or else each half of them, and so on."""
    patience, effort = 0.3 + 3 * seconds, effort.share(1, min(1 + 4 * seconds, _LIKELY_SECONDS))

    def without(group: Sequence[Premise]) -> None:
        nonlocal proved
        group = [premise for premise in group if premise in proved.premises]
        if not group or effort.remaining < 0.05:
            return
        # A hypothesis that the proof did not use may do the work of one that is left out.
        spare = [p for p in granted if p.standing is Standing.ASSUMED and p not in proved.premises]
        fewer = [p for p in (*proved.premises, *spare) if p not in group]
        if shorter := trial.proof(fewer, effort.share(0.5, patience)):
            proved = shorter
        elif len(group) > 1:
            without(group[len(group) // 2 :])
            without(group[: len(group) // 2])

    for standing in _DISPENSABLE:
        without([p for p in proved.premises if p.standing is standing])
    standings = {premise.standing for premise in proved.premises}
    if lines := sorted({p.line for p in proved.premises if p.standing is Standing.PROVED}):
        named = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
        proved = replace(proved, reason=f"from {named}: {proved.reason}")
    if standings.isdisjoint((Standing.CLAIMED, Standing.USUAL)):
        return proved
    return replace(proved, verdict=Verdict.UNDECIDED, cause=Cause.CONDITIONAL)
