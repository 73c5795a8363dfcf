"""Looks for a small finite model in which a step fails, and for the edit that mends the step."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from bounds.logic.formulas import joined, quantified
from bounds.logic.fragments import comparisons, is_scalar
from bounds.logic.terms import Binder, Expr, Formulas, Relation, children, free_variables, number
from bounds.numeric.models.binders import Debt
from bounds.prover.attempts import Effort, find_proof
from bounds.prover.goal import Goal
from bounds.prover.judgement import Judgement, Verdict, Witness
from bounds.prover.scalars import Claim
from bounds.prover.tables import model_witness
from bounds.refute.edits import edits
from bounds.refute.models.counterexamples import Counterexamples
from bounds.refute.models.definitions import letters
from bounds.refute.models.readings import Reading, in_one_dimension, unsaid

# The work of a search, in terms evaluated.
GLANCE, SEARCH = 2_500, 30_000
_EDIT_WORK = 4_000
_MOST_UNPAID = 4  # counterexamples whose debts could not be proved
_MOST_DEBTS = 12
_MOST_EDITS = 1500
_MODELS = 5
_DEBT_SECONDS = 0.5


class InModels:
    """One step under some hypotheses. `are_tied` says of them whether random terms may be."""

    def __init__(
        self,
        facts: Formulas,
        claims: Sequence[Claim],
        *,
        defining: Collection[Expr] = (),
        in_prose: bool = False,
        are_tied: Callable[[Formulas], bool] = lambda _: True,
    ) -> None:
        stated = (quantified("forall", (), c.premise, joined("and", c.conclusion)) for c in claims)
        self.written = joined("and", list(stated))
        self.reading = Reading(facts, self.written, in_prose=in_prose)
        self.claim = self.reading.of(self.written)
        self.facts = tuple(map(self.reading.of_fact, facts))
        self._defining = [self.reading.of(formula) for formula in defining]
        self._is_cut = self._is_flat = False
        self._in_prose, self._alike = in_prose, not are_tied((*self.facts, self.claim))

    @cached_property
    def _found(self) -> Counterexamples:
        ties = unsaid([*self.facts, self.claim], in_prose=self._in_prose)
        return Counterexamples(
            (*self.facts, *ties),
            self.claim,
            defining=self._defining,
            lenient=self._in_prose,
            alike=self._alike,
        )

    @property
    def is_loose(self) -> bool:
        """Whether something that is not understood was taken as an unknown, or left out."""
        return self._is_cut or self._is_flat or self.reading.is_loose(*self.facts, self.claim)

    def refutation(self, work: int, effort: Effort) -> Judgement | None:
        """The step is false in a model that is confirmed, with all its debts proved.

        In prose, a formula that makes no sense in any model was misread. Mostly a sort is wrong,
        which does not matter in one dimension. Failing that, the hypothesis is left out.
        """
        if self._needs_a_value():
            return None
        for model, debts in islice(self._found.to(self.claim, work, effort.deadline), _MOST_UNPAID):
            if len(debts) <= _MOST_DEBTS and all(_is_paid(debt, effort) for debt in debts):
                checks = self._found.search.checks
                witness = model_witness(model, self.claim, checks, self.reading.hidden)
                return Judgement(Verdict.REFUTED, _false_at(witness), witness)
        if not self._in_prose or (unclear := self._found.search.unclear) is None:
            return None
        if not self._is_flat and any(f != in_one_dimension(f) for f in (*self.facts, self.claim)):
            self._is_flat, self.claim = True, in_one_dimension(self.claim)
            self.facts = tuple(map(in_one_dimension, self.facts))
            self._defining = [*map(in_one_dimension, self._defining)]
        elif unclear in self.facts:
            self.facts, self._is_cut = tuple(f for f in self.facts if f != unclear), True
        else:
            return None
        del self._found
        return self.refutation(work, effort)

    def _needs_a_value(self) -> bool:
        """Whether one side has an explicit term, such as a limit, that no model works out.

        It has one true value, and a model would give it any.
        """
        explicit = (t for t in self.reading.hidden if isinstance(t, Binder) and _is_explicit(t))
        names = {self.reading.hidden[term] for term in explicit}
        sides = [names & free_variables(side) for side in children(self.claim)]
        return any(side != sides[0] for side in sides)

    def fails_modestly(self, effort: Effort) -> bool:
        """Whether no unsaid normalisation, such as of losses to [0, 1], would rescue the step."""
        return self._found.fails_modestly(self.claim, SEARCH, effort.deadline)

    def mendings(self, effort: Effort) -> Iterator[Relation]:
        """The edits of a refuted step that fail in no model that is found.

        The likeliest come first, and of an inequality those whose sides stay closest together.
        """
        if not isinstance(self.written, Relation):
            return
        found = self._found
        found.gather(self.claim, _MODELS, 2 * _EDIT_WORK, effort.deadline)
        survivors: Iterable[tuple[Relation, Relation]]
        survivors = self._survivors(self.written, effort.share(0.5))
        if self.written.op != "=":
            survivors = sorted(survivors, key=lambda pair: -round(found.tightness(pair[1]), 2))
        for edited, read in survivors:
            is_likely = found.survives(read) and (
                read.op != self.written.op or found.is_tight(read)
            )
            if is_likely and found.withstands(read, _EDIT_WORK, effort.deadline):
                yield edited

    def _survivors(self, claim: Relation, effort: Effort) -> Iterator[tuple[Relation, Relation]]:
        known = letters(*self.facts, self.claim)
        for edited in islice(edits(claim, inside=True, others=frozenset()), _MOST_EDITS):
            if effort.remaining <= 0:
                return
            read = self.reading.of(edited)
            read = in_one_dimension(read) if self._is_flat else read
            assert isinstance(read, Relation)
            is_known = letters(read) <= known
            if edited.left != edited.right and is_known and self._found.survives(read):
                yield from [(edited, read)] * (not self._is_idle(read))

    def _is_idle(self, claim: Relation) -> bool:
        """Whether it bounds a probability by something that is never below 1."""
        small, large = children(claim)[:: -1 if ">" in claim.op else 1]
        is_chance = claim.op != "=" and getattr(small, "function", "") == "Pr"
        return is_chance and self._found.survives(Relation("<=", number(1), large))


def refute_declared(facts: Formulas, claims: Sequence[Claim], effort: Effort) -> Judgement | None:
    """The refutation of a step whose symbols are all declared, if a small model gives one."""
    with effort.guarded():
        step = InModels(facts, claims)
        return None if step.is_loose else step.refutation(SEARCH * (1 + effort.thorough), effort)
    return None


def _is_explicit(node: Binder) -> bool:
    is_ranged = comparisons(node.where) is not None
    return is_ranged and node.index in free_variables(node.term) and is_scalar(node.term)


def _is_paid(debt: Debt, effort: Effort) -> bool:
    return find_proof(Goal(*debt), effort.share(0.5, _DEBT_SECONDS)) is not None


def _false_at(witness: Witness) -> str:
    place = f" {'where' if witness.laws else 'at'} {witness}" if witness.values else ""
    if witness.left is None:
        return f"it is false{place}"
    sides = f"the left side is {witness.left} and the right side is {witness.right}"
    if witness.left == witness.right:
        sides = f"both sides are {witness.left}"
    return f"it is false{place}: {sides}"
