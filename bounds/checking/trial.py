"""One step of a document, to be tried under different choices of premises."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bounds.checking.declared import decide_general, find_general
from bounds.checking.lemmas import repeats
from bounds.kernel.statement import formulas_in
from bounds.language.derivation import Premise, Standing
from bounds.logic.terms import free_variables
from bounds.prover.assumptions import Trouble, examine_assumptions
from bounds.prover.attempts import Effort
from bounds.prover.domain import Hole
from bounds.prover.facts import under_premises
from bounds.prover.goal import Proofs
from bounds.prover.judgement import Judgement
from bounds.prover.scalars import Claim, Fact, Scalars, to_scalars
from bounds.prover.theories.context import TIERS

_CONSISTENCY_SECONDS = 0.3


class Trial:
    """The claims of the step. Some of the `offered` premises may say that a name is not random."""

    def __init__(self, claims: Sequence[Claim], offered: Sequence[Premise] = ()) -> None:
        self.claims, self._offered = claims, offered
        self._scalars: dict[frozenset[Premise], Scalars] = {}
        self.formulas = formulas_in(claims)

    def scalars(self, premises: Sequence[Premise], effort: Effort) -> Scalars:
        """The step as the prover takes it."""
        if (key := frozenset(premises)) not in self._scalars:
            self._scalars[key] = to_scalars(
                *under_premises(self.claims, premises, self._offered), effort, presuppose=True
            )
        return self._scalars[key]

    def alone(self, effort: Effort) -> Scalars:
        """The same with no hypothesis, and with its names as they were written."""
        return self.scalars([premise for premise in self._offered if premise.fixed], effort)

    def under(self, premises: Sequence[Premise], effort: Effort, tiers: int = TIERS) -> Judgement:
        """A proof with the premises it uses, or a judgement of the terms as unknown numbers."""
        scalars = self.scalars(premises, effort)
        facts, claims = under_premises(self.claims, premises, self._offered)
        found = decide_general(facts, claims, scalars, effort, presupposes=True, tiers=tiers)
        return self._with_premises(found, premises, facts)

    def proof(
        self, premises: Sequence[Premise], effort: Effort, tiers: int = TIERS
    ) -> Judgement | None:
        """The same, where only a proof is of use."""
        facts, claims = under_premises(self.claims, premises, self._offered)
        reading = partial(self.scalars, premises, effort)
        found = find_general(facts, claims, reading, effort, presupposes=True, tiers=tiers)
        return found and self._with_premises(found, premises, facts)

    def _with_premises(
        self, found: Judgement, premises: Sequence[Premise], facts: Sequence[Fact]
    ) -> Judgement:
        if found.proof:
            used = set(found.proof.facts)
            names = {x.name for x in free_variables(*used, *self.formulas)}
            owners = (p for p in premises for _ in p.statement)
            needed = {p for p, fact in zip(owners, facts, strict=True) if fact.stated in used}
            premises = [p for p in premises if p in needed or p.fixed & names]
        return replace(found, premises=tuple(premises))

    def is_repeated_by(self, premise: Premise) -> bool:
        """Whether the premise is an unproved claim that says just what the step does."""
        is_unproved = premise.standing is Standing.CLAIMED and not premise.is_shown
        own = [formula for claim in self.claims for formula in claim.conclusion]
        return is_unproved and repeats(own, premise.statement)

    def _clash(self, premises: Sequence[Premise], effort: Effort) -> bool:
        """Whether it is shown in time that no point meets the premises, or gives them values."""
        if effort.remaining <= 0:
            return False
        scalars = self.scalars(premises, effort)
        found = examine_assumptions(scalars.facts, effort.share(0.5, _CONSISTENCY_SECONDS))
        return isinstance(found, Trouble) and isinstance(found.finding, Proofs | Hole)

    def consistent(self, ranked: Sequence[Premise], effort: Effort) -> list[Premise]:
        """The premises, less each that cannot be met together with those before it.

        Hypotheses that clash belong to different cases, and so may the claims made under them.
        """
        if not self._clash(ranked, effort):
            return list(ranked)
        kept: list[Premise] = []
        may_grant = True
        for premise in sorted(ranked, key=lambda p: p.standing is not Standing.ASSUMED):
            if premise.standing in (Standing.CLAIMED, Standing.PROVED) and not may_grant:
                continue
            if not self._clash([*kept, premise], effort):
                kept.append(premise)
            elif premise.standing is Standing.ASSUMED:
                may_grant = False
        return [premise for premise in ranked if premise in kept]
