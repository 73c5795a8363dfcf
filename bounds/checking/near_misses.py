"""Finds a slip by its repair: one edit after which a step follows from a few premises.

This reaches steps whose whole setting no finite model meets. The edits are sifted in a `Sketch`,
where a true row adds up from the premises that it uses.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from bounds.checking.choices import choices, with_ranges
from bounds.checking.echoes import echo
from bounds.checking.in_models import GLANCE
from bounds.checking.model_slips import ModelSlips, is_computation
from bounds.checking.trial import Trial
from bounds.checking.usual import with_values
from bounds.kernel.statement import read
from bounds.language.derivation import Link, Premise, Setting, Show, Standing
from bounds.language.printing import to_text
from bounds.logic.changes import MIRRORED
from bounds.logic.formulas import LOG_BASE
from bounds.logic.terms import Relation, Variable, free_variables, number
from bounds.prover.attempts import Effort
from bounds.prover.facts import under_premises
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Claim
from bounds.refute.edits import edits
from bounds.refute.sketch import LARGE, SMALL, STILL, Sketch, Values

_TIE, _APART = 1e-6, 1e-3
_MOST_TRIES = 5
_SIFT_SECONDS, _PROOF_SECONDS = 1.2, 1.0


class NearMiss(NamedTuple):
    """The `repair` of a step is proved from the `premises`."""

    repair: Relation
    premises: Sequence[Premise]


class _Sieve:
    """Tells whether a comparison is a sum of multiples of some premises."""

    def __init__(self, premises: Sequence[Premise], claim: Relation) -> None:
        self.premises = premises
        facts = [read(fact.formula) for fact in under_premises((), premises, premises)[0]]
        self.sketch = Sketch([*facts, Relation("=", LOG_BASE, number(1))])
        self._own = self.gap(claim)
        stated = (r for r in self.sketch.others if len(free_variables(r)) > 1)
        gaps = [found[0] for relation in stated if (found := self.sketch.gap(relation))]
        self._gaps = [g for g in gaps if self._own and g.shape == self._own[0].shape]
        # Where the letters stand still, the multiples may depend on them.
        self._points = [p for p in (SMALL, STILL) if not self._adds_up(self._own, p, _APART)]

    def gap(self, claim: Relation) -> tuple[Values, Values] | None:
        read_claim = read(claim)
        assert isinstance(read_claim, Relation)
        return self.sketch.gap(read_claim)

    @property
    def misses(self) -> bool:
        """Whether the step itself is no such sum."""
        return self._own is not None and SMALL in self._points

    def passes(self, edited: Relation) -> bool:
        """Whether the edit is one, and the step is not just weaker than it."""
        found = self.gap(edited)
        if not (found and self._own and any(self._adds_up(found, p, _TIE) for p in self._points)):
            return False
        excess = (self._own[0] - found[0]) * (1 if "<" in edited.op else -1)
        return edited.op == "=" or all((excess[p] > 0).any() for p in (SMALL, LARGE))

    def _adds_up(self, found: tuple[Values, Values] | None, points: slice, within: float) -> bool:
        if found is None or self._own is None or found[0].shape != self._own[0].shape:
            return False
        rest, size = (part[points].ravel() for part in found)
        if not np.isfinite(size).all():
            return False
        columns = [g[points].ravel() for g in self._gaps if np.isfinite(g[points]).all()]
        if columns := columns[: len(rest) - 3]:
            basis = np.stack(columns, axis=1)
            rest = rest - basis @ np.linalg.lstsq(basis, rest, rcond=None)[0]
        return bool(size.any() and (abs(rest) <= within * (size + _TIE * size.max())).all())


def find_near_miss(
    entry: Show | Link, setting: Setting, trial: Trial, premises: Sequence[Premise], effort: Effort
) -> NearMiss | None:
    """The likeliest edit that is proved, unless the step may well hold as it stands."""
    claim, *others = trial.formulas
    if others or not isinstance(claim, Relation) or claim.op == "!=":
        return None
    if entry.caveat and not is_computation(claim, entry.caveat):
        return None
    chosen = list(choices((claim,), premises))
    sieves = [_Sieve(few, claim) for few in chosen]
    if not all(sieve.misses for sieve in sieves) or not sieves:
        return None
    letters = free_variables(*(f for few in chosen for p in few if p.line for f in p.statement))
    sifted = _sifted(claim, sieves, letters, effort.share(0.5, _SIFT_SECONDS))
    for edited, few in islice(sifted, _MOST_TRIES):
        trial = Trial([Claim((), (edited,))], premises)
        if any(map(trial.is_repeated_by, premises)):
            continue
        for each in [few] if few else choices((edited,), premises):
            brief = effort.share(0.5, _PROOF_SECONDS)
            if proved := trial.proof(with_values(trial, each, brief), brief):
                return NearMiss(edited, proved.premises)
    return None


def as_suspect(
    miss: NearMiss, setting: Setting, trial: Trial, so_far: Judgement, effort: Effort
) -> Judgement | None:
    """The verdict, if the step fails under the premises from which its repair follows."""
    failure: Judgement | None = so_far
    if not so_far.witness:
        premises = with_ranges(trial.formulas, miss.premises, setting.premises)
        premises = with_values(
            trial, [p for p in premises if p.standing is not Standing.PERHAPS], effort
        )
        models = ModelSlips(setting, trial, premises, "", has_log=False)
        failure = models.failure(GLANCE, effort) or trial.under(premises, effort.share(0.7), 1)
    if not (failure and failure.witness) or failure.verdict is Verdict.UNDEFINED:
        return None
    if explained := echo(setting, trial, failure, effort):
        return explained
    shown = tuple(p for p in failure.premises if p.line)
    found = replace(failure, premises=shown, repair=to_text(miss.repair))
    return replace(found, verdict=Verdict.UNDECIDED, cause=Cause.SUSPECT)


def _sifted(
    claim: Relation, sieves: Sequence[_Sieve], letters: frozenset[Variable], effort: Effort
) -> list[tuple[Relation, Sequence[Premise]]]:
    """The edits that are worth a proof, those first that need the fewest premises."""
    found = []
    for edited in edits(claim, inside=True, others=letters):
        if effort.remaining <= 0:
            break
        if edited.op == claim.op and edited.left != edited.right:
            found += [*islice(((i, edited) for i, s in enumerate(sieves) if s.passes(edited)), 1)]
    ranked = [(edited, sieves[i].premises) for i, edited in sorted(found, key=lambda it: it[0])]
    turned = [(replace(claim, op=MIRRORED[claim.op]), ())] if claim.op[0] in "<>" else []
    return [*ranked[: _MOST_TRIES - 1], *turned]
