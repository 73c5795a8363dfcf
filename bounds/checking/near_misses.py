"""Finds a slip by its repair: one edit after which a step follows from a few premises.

This reaches steps whose whole setting no finite model meets. The edits are sifted in a `Sieve`,
where a true row adds up from the premises that it uses. The other direction, and the likeliest
mendings of a miscopied term, are tried without that.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bounds.checking.choices import Sifter, choices, with_ranges
from bounds.checking.echoes import echo, reached
from bounds.checking.excuses import equates_names, is_a_special_case, is_excused, is_idle, is_loose
from bounds.checking.granted.applying import further
from bounds.checking.granted.rows import CLAIMS
from bounds.checking.granted.usual import about_terms, with_values
from bounds.checking.in_models import GLANCE, SEARCH
from bounds.checking.model_slips import ModelSlips, is_computation
from bounds.checking.trial import Trial
from bounds.language.derivation import Premise, Setting, Standing
from bounds.language.printing import to_text
from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import size
from bounds.logic.terms import Apply, Expr, Relation, children, free_variables, subterms
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Claim
from bounds.refute.copies import recopied, strangeness
from bounds.refute.edits import edits

_MOST_TRIES, _MOST_COPIES, _LATEST = 3, 2, 3
_LEAST_GAIN = 2
# Almost any short step is one edit from some true one, so its edit has to restate a premise.
_TINY, _SHORT, _QUICK = 6, 8, 16
# These put in doubt where a step holds. One that is an edit away from the rows before it is a slip.
_LEAVES_THE_FORMULA = re.compile(
    r"only to exist|by contradiction|some (?:value|situation|point)|\d changes |for the other"
)
_SIFT_SECONDS, _PROOF_SECONDS, _GUESS_SECONDS = 1.5, 3.0, 0.5


class NearMiss(NamedTuple):
    """The `repair` of a step is proved from the `premises`."""

    repair: Relation
    premises: Sequence[Premise]


def find_near_miss(
    sifter: Sifter, caveat: str, setting: Setting, effort: Effort
) -> NearMiss | None:
    """The likeliest edit that is proved, unless the step may well hold as it stands."""
    claim, premises = sifter.claim, _firm(setting)
    may_guess = not caveat or is_computation(claim, caveat)
    is_redefined = isinstance(claim.left, Apply) and not claim.left.indexed and claim.op == "="
    if not may_guess and (is_redefined or not _LEAVES_THE_FORMULA.search(caveat)):
        return None
    nearby = [formula for premise in premises for formula in premise.statement]
    copies = recopied(claim, nearby) if size(claim) > _SHORT else []
    brief = effort.share(0.5, _SIFT_SECONDS)
    sifted, others = _sifted(sifter, copies, premises, brief)
    if size(claim) <= _SHORT:
        sifted, others = [pair for pair in sifted if pair[1] and not equates_names(claim)], []
    edited = dict(sifted[:_MOST_TRIES])
    may_turn = may_guess and not caveat.endswith("by contradiction")  # which ends in a false row
    if claim.op != "=" and may_turn and (size(claim) <= _QUICK or sifter.may_turn):
        edited[replace(claim, op=MIRRORED[claim.op])] = sifter.support(claim)
    guesses = _guesses(claim, [x for x in copies if x not in edited], others, nearby) * may_guess
    for repair, support in (edited | dict.fromkeys(guesses)).items():
        is_new = to_text(repair) != to_text(claim)
        if is_new and (used := _proof(repair, support, setting, effort)) is not None:
            excuses = [is_idle, is_excused, *[is_loose] * (repair in guesses)]
            is_mended = not any(excuse(claim, repair, used) for excuse in excuses)
            is_mended &= not is_a_special_case(claim, repair, used, premises)
            return NearMiss(repair, used) if is_mended else None
    return None


def _firm(setting: Setting) -> list[Premise]:
    return [premise for premise in setting.premises if premise.standing is not Standing.PERHAPS]


def _guesses(
    claim: Relation, copies: Sequence[Relation], others: Sequence[Relation], nearby: Sequence[Expr]
) -> list[Relation]:
    """The edits that the sieve cannot vouch for, but after which the fewest terms are strange."""
    known = {part for formula in nearby for part in subterms(formula)}
    whole = [x for x in others if size(x) >= size(claim) - 2]
    gains = {x: strangeness(claim, known) - strangeness(x, known) for x in (*copies, *whole)}
    kept = (x for x in gains if x in copies or gains[x] >= _LEAST_GAIN)
    return sorted(kept, key=lambda x: -gains[x])[:_MOST_COPIES]


def _proof(
    repair: Relation, support: list[Premise] | None, setting: Setting, effort: Effort
) -> Sequence[Premise] | None:
    """The premises from which an edit is proved. With no `support` it is a long shot."""
    trial = Trial([Claim((), (repair,))], _firm(setting))
    effort = effort.share(0.7, _GUESS_SECONDS if support is None else _PROOF_SECONDS)
    kept = (premise for premise in setting.premises if not trial.is_repeated_by(premise))
    others = _firm(setting := replace(setting, premises=tuple(kept)))
    sets = list(choices((repair,), others, support))
    sets = sets[1:] + sets[:1] if support else sets
    more = (m for m in further((repair,), setting) if m[0].standing is Standing.CLAIMED)
    sets[1:1] = [with_ranges((repair,), each, [*each, *others]) for each in more]
    sets += [[*others, *about_terms((repair,), others)]]
    for few in sets:
        if effort.remaining <= 0:
            break
        if proved := trial.proof(with_values(trial, few, effort), effort.share(0.7)):
            return proved.premises
    return None


def as_suspect(miss: NearMiss, setting: Setting, trial: Trial, effort: Effort) -> Judgement | None:
    """The verdict, if the step fails under the premises from which its repair follows.

    The later rows of their chains count too. A lapsed comparison of two of the step's own terms
    may be what it rests on.
    """
    own = {part for formula in trial.formulas for part in subterms(formula) if children(part)}
    lapsed = (f for p in setting.premises if p.standing is Standing.PERHAPS for f in p.statement)
    if any(isinstance(f, Relation) and own.issuperset(children(f)) for f in lapsed):
        return None
    rows = _with_later_rows(miss.premises, setting.premises)
    ranged = with_ranges(trial.formulas, rows, setting.premises)
    premises = with_values(trial, [p for p in ranged if p.standing is not Standing.PERHAPS], effort)
    models = ModelSlips(setting, trial, premises, "", has_log=False)
    failure = models.failure(GLANCE, effort) or trial.under(premises, effort.share(0.5), 1)
    failure = failure if failure.witness else models.failure(SEARCH, effort) or failure
    if not failure.witness or failure.verdict is Verdict.UNDEFINED:
        return None
    if explained := echo(setting, trial, failure, effort):
        return explained
    shown = tuple(p for p in failure.premises if p.line)
    found = replace(failure, premises=shown, repair=to_text(miss.repair))
    return replace(found, verdict=Verdict.UNDECIDED, cause=Cause.SUSPECT)


def _with_later_rows(used: Sequence[Premise], premises: Sequence[Premise]) -> list[Premise]:
    rows = [(p, f) for p in premises if p.standing in CLAIMS for f in p.statement]
    links = [(p, f) for p, f in rows if isinstance(f, Relation)]
    chains = [formula for _, formula in links]
    sides = set().union(*(reached(f.right, chains) for p, f in links if p in used))
    return [*used, *(p for p, f in links if f.left in sides)]


def _sifted(
    sifter: Sifter, copies: Sequence[Relation], premises: Sequence[Premise], effort: Effort
) -> tuple[list[tuple[Relation, list[Premise] | None]], list[Relation]]:
    """The edits that are worth a proof, by how little they need, and those that were not."""
    claim, found, others = sifter.claim, [], []
    letters = free_variables(claim, *(f for p in premises[:_LATEST] for f in p.statement))
    rest = (x for x in edits(claim, inside=True, others=letters) if x not in copies)
    for edited in chain(copies, rest) if sifter.misses and size(claim) > _TINY else ():
        if effort.remaining <= 0:
            break
        if edited.op != claim.op or edited.left == edited.right:
            continue
        if not sifter.mends(edited):
            others.append(edited)
            continue
        found.append((edited, sifter.support(edited)))
        if found[-1][1] == [] or len(found) > 2 * _MOST_TRIES:
            break
    return sorted(found, key=lambda pair: len(pair[1] or ())), others
