"""Tells a slip from a step that rests on something unread, where it fails in a finite model."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from bounds.checking.echoes import echo
from bounds.checking.excuses import equates_names, is_empty, is_excused
from bounds.checking.granted.usual import BASES
from bounds.checking.in_models import GLANCE, SEARCH, InModels
from bounds.checking.slips import gives_a_name
from bounds.checking.trial import Trial
from bounds.language.derivation import Premise, Setting
from bounds.language.printing import to_text
from bounds.logic.formulas import INTEGERS, LOG_BASE, as_universal, conjuncts, size
from bounds.logic.relevance import variables_in
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Binder,
    Call,
    Expr,
    Formulas,
    Number,
    Relation,
    Sum,
    Variable,
    children,
    subterms,
)
from bounds.numeric.models.model import SIZE, Name
from bounds.prover.attempts import Effort
from bounds.prover.judgement import Cause, Judgement, Verdict
from bounds.prover.scalars import Claim
from bounds.refute.models.definitions import letters, uses
from bounds.refute.models.readings import has_average

_MOST_TRIES = 8
_NEARLY = Fraction(1, 50)
_LONG = 5
_NO_EXCUSES = (
    "said only to exist",
    "by contradiction",
    "for some value",
    "in some situation",
)
_SEARCH_SECONDS = {GLANCE: 0.5, SEARCH: 1.2}
_SECONDS = 3.5
_EDIT_SECONDS = 3.0
_NO_LETTERS = {SIZE.name, LOG_BASE.name, INTEGERS.name}


class ModelSlips:
    """One step of a document under its `premises`. With `has_log`, it has to fail in each base."""

    def __init__(
        self,
        setting: Setting,
        trial: Trial,
        premises: Sequence[Premise],
        caveat: str,
        *,
        has_log: bool,
    ) -> None:
        self._setting, self._trial, self._caveat = setting, trial, caveat
        bases = [(base,) for base in BASES] if has_log else [()]
        self._premises = (*bases[0], *premises)
        self._step, *self._others = (self._under((*base, *premises)) for base in bases)

    def _under(self, premises: Sequence[Premise]) -> InModels:
        return InModels(
            tuple(_checkable(formula, p) for p in premises for formula in p.statement),
            self._trial.claims,
            defining=[formula for p in premises if p.defines for formula in p.statement],
            in_prose=True,
            are_tied=self._are_tied,
        )

    def _are_tied(self, formulas: Formulas) -> bool:
        """Independence often goes unsaid, but not where the text conditions or was all read."""
        calls = {t.function for f in formulas for t in subterms(f) if isinstance(t, Call)}
        return self._setting.complete or not calls.isdisjoint(
            ("given", "Cov", "union", "intersection")
        )

    def failure(self, work: int, effort: Effort) -> Judgement | None:
        """A model of the premises in which the step is false."""
        found = self._step.refutation(work, effort.share(0.4, _SEARCH_SECONDS[work]))
        if found and all(other.refutation(work, effort.share(0.3)) for other in self._others):
            return replace(found, premises=self._premises)
        return None

    def judge(self, work: int, effort: Effort) -> Judgement | None:
        """`suspect` or `needs-fact`, or None if no model is found."""
        step = self._step
        is_equation = isinstance(step.claim, Relation) and step.claim.op == "="
        has_law = any(isinstance(t, Call) and t.function == "sim" for t in step.reading.hidden)
        is_hedged = self._caveat and not (is_equation and is_computation(step.claim, self._caveat))
        is_firm = not (step.is_loose or self._caveat)
        setting, loose = self._setting, self._one_sided()
        links = [own for fact in step.facts if len(own := _letters(fact)) > 1]
        is_plain = not loose or (len(loose) > 1 and any(loose <= own for own in links))
        is_bounded = setting.explicit and setting.ranged
        is_tied = not setting.limited and (is_bounded or loose <= set().union(*links))
        may_repair = is_equation or is_plain or is_tied
        may_repair &= setting.complete or not (is_equation and equates_names(step.claim))
        is_worthwhile = is_firm or may_repair  # where something is not understood, only that counts
        if (has_law and has_average(step.claim)) or is_hedged or not is_worthwhile:
            return None
        if not (failure := self.failure(work, effort)):
            return None
        if explained := echo(setting, self._trial, failure, effort.share(0.3)):
            return explained

        repair, is_near = self._repair(effort.share(0.9)) if may_repair else (None, False)
        is_explicit = all(isinstance(use, Variable) for use in uses(step.claim))
        is_plain |= is_equation and is_near and is_explicit
        is_firm &= not step.is_loose  # the search may have left a hypothesis out
        is_algebra = is_plain and is_firm and self._needs_no_more(is_equation, is_near)
        is_algebra &= setting.complete or not gives_a_name(step.written)
        reason = failure.reason + (f" ({BASES[0].text})" if self._others else "")
        if repair or (is_algebra and (is_equation or step.fails_modestly(effort))):
            shown = tuple(p for p in self._premises if p.line and variables_in(*p.statement))
            found = replace(failure, reason=reason, premises=shown, repair=repair)
            return replace(found, verdict=Verdict.UNDECIDED, cause=Cause.SUSPECT)
        if not is_firm:
            return None
        reason = f"it does not follow from what was read. As it stands, {reason}"
        return Judgement(Verdict.UNDECIDED, reason, cause=Cause.NEEDS_FACT)

    def _needs_no_more(self, is_equation: bool, is_near: bool) -> bool:
        """Whether nothing unread is likely to rescue a step whose sides hold the same letters.

        It `is_near` a step that holds in all the models. Of a function much may go unread.
        """
        setting = self._setting
        if setting.complete or (is_near and is_equation):
            return True
        names = filter(None, map(Name.of, uses(self._step.claim)))
        has_function = any(not all(name.subscripts) for name in names)
        has_function |= any(
            isinstance(t, Call) and t.function == "grad" for t in subterms(self._step.claim)
        )
        is_whole_story = (is_near or (setting.explicit and setting.ranged)) and not setting.limited
        return is_whole_story and not (is_equation or has_function)

    def _one_sided(self) -> set[str]:
        """The letters that one side lacks. The length of a sum is implicit in a vector."""
        body = as_universal(self._step.claim).body
        if not isinstance(body, Relation):
            return _letters(body)
        sums = (part for part in subterms(body) if isinstance(part, Sum))
        lengths = {part.upper.name for part in sums if isinstance(part.upper, Variable)}
        sized = (f for f in conjuncts(*self._step.facts) if SIZE in children(f))
        lengths |= {name for fact in sized for name in _letters(fact)}
        return (_letters(body.left) ^ _letters(body.right)) - lengths

    def _repair(self, effort: Effort) -> tuple[str | None, bool]:
        """The first edit that is proved, and whether any edit held in all the models."""
        is_near = False
        for edited in islice(self._step.mendings(effort.share(0.6, _SECONDS)), _MOST_TRIES):
            is_near, trial = True, Trial([Claim((), (edited,))])
            judgement = trial.under(self._premises, effort.share(0.8, _EDIT_SECONDS))
            if judgement.verdict is Verdict.PROVED and isinstance(
                own := self._step.written, Relation
            ):
                may_hold = is_empty(own, edited) or is_excused(own, edited, judgement.premises)
                return (None, False) if may_hold else (to_text(edited), True)
        return None, is_near


def is_computation(claim: Expr, caveat: str) -> bool:
    """Whether it rewrites a long term, which has to be right in spite of the step's caveat."""
    if not isinstance(claim, Relation):
        return False
    return min(map(size, children(claim))) >= _LONG and caveat.endswith(_NO_EXCUSES)


def _checkable(formula: Expr, premise: Premise) -> Expr:
    """No ball shows that two integrals are equal. An earlier step has only to be nearly met."""
    is_equation = isinstance(formula, Relation) and formula.op == "=" and premise.step is not None
    if not (is_equation and _is_enclosed(formula) and not any(map(Name.of, children(formula)))):
        return formula
    return Relation("<=", Call("abs", (Binary("-", *children(formula)),)), Number(_NEARLY))


def _is_enclosed(term: Expr) -> bool:
    binders = (part for part in subterms(term) if isinstance(part, Binder))
    return any(b.kind == "integral" or (b.kind, b.upper) == ("sum", INFINITY) for b in binders)


def _letters(node: Expr) -> set[str]:
    return letters(node) - _NO_LETTERS
