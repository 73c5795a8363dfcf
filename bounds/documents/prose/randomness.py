"""Settles which names of a step are random, and which of its premises hold at every outcome.

To take a constant for random only loses proofs. The other way round proves that E[X] = X. So a name
inside an average is constant only if that is certain, or else as a condition of the proof. A name
that stands in no average needs no choice: it may keep the value that it has at one outcome.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from bounds.documents.prose.knowledge import Knowledge, Letter, Outcomes, Said
from bounds.documents.prose.nouns import AMOUNT
from bounds.documents.prose.shapes import MAY_BE_RANDOM, defined, names_in, parameters
from bounds.documents.prose.uses import (
    SIZE,
    Use,
    drawn_by,
    event_sorts,
    is_average,
    is_event,
    is_unconditional,
    names_used,
    operands_of,
    opposite_averages,
    use_of,
    uses_in,
)
from bounds.kernel.syntax import is_random
from bounds.language.derivation import Premise, Standing
from bounds.logic.formulas import as_universal, is_call
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    children,
    free_variables,
    map_children,
    subterms,
)

_PARAMETER = re.compile(r"[a-dk-np-u]|alpha|beta|gamma|delta|eps|lambda|mu|nu|rho|sigma|theta")
_DATUM = re.compile(r"[gxyz]|xi|zeta|omega")
_WEIGHT = re.compile(r"[a-cpqw]|alpha|beta|gamma|eta|lambda|mu|Delta")
_COUNTER = re.compile(r"[b-dh-np-t]|ell")
_NOTATION = re.compile(r".*_bb|slice|below|upto|above|onward|restricted|blank|zero|one")
_UNSTATED = '"range of '


class _Belief(IntEnum):
    """That a name is constant. A `CUSTOMARY` one is, unless nothing else could be averaged over."""

    NO = 0
    LIKELY = 1
    SHOWN = 2  # likely, as it stands by itself opposite an average
    CUSTOMARY = 3
    SAID = 4


class Randomness:
    """The reading of one step. `said` tells where its premises come from."""

    def __init__(
        self,
        own: Sequence[Expr],
        premises: Sequence[Premise],
        said: dict[Premise, Said],
        known: Knowledge,
    ) -> None:
        self._premises, self._said, self._known = premises, said, known
        stated = [formula for premise in premises for formula in premise.statement]
        formulas = [*own, *stated]
        self._averages = [t for f in formulas for t in subterms(f) if is_average(t)]
        self._sorts = event_sorts(self._averages, formulas, known)
        self._uses = {use: node for f in formulas for use, node in uses_in(f) if self._averages}
        running = (pair for f in formulas for pair in uses_in(f) if self._averages)
        self._labelled = self._uses.keys() - {u for u, x in running if names_in(*parameters(x))}
        drawn = [name for average in self._averages for name in drawn_by(average)]
        applied = (t for name in drawn for t in subterms(name) if isinstance(t, Apply))
        self._drawn = names_used(*drawn) - names_used(
            *(x for t in applied if t.indexed for x in t.args)
        )
        self._beliefs: dict[Use, _Belief] = {}
        self._sources: dict[Use, set[Use]] = {}
        if self._averages:
            self._settle(own, stated)

    def _settle(self, own: Sequence[Expr], stated: Sequence[Expr]) -> None:
        explained = {use for premise in self._premises if (use := self._note_definition(premise))}
        firm = (p for p in self._premises if p.standing is Standing.ASSUMED)
        bodies = [as_universal(formula).body for premise in firm for formula in premise.statement]
        opposite = opposite_averages(*own, *stated)
        averaged = names_used(*(t for f in own for t in subterms(f) if is_average(t)))
        equations = (children(f) for f in bodies if isinstance(f, Relation) and f.op == "=")
        means = {
            use_of(x) for a, b in equations for x, y in ((a, b), (b, a)) if is_unconditional(y)
        }
        new = names_used(*self._averages)
        while new := self._roots(new) - self._beliefs.keys():
            for use in new:
                belief = self._belief(use, is_opposite=use in opposite, is_averaged=use in averaged)
                if use in means:
                    belief = _Belief.SAID
                elif use in explained and not (belief is _Belief.SAID or self._note(use).is_random):
                    belief = _Belief.CUSTOMARY
                is_chance = use in self._drawn or use in self._sorts
                self._beliefs[use] = _Belief.NO if is_chance else belief
            self._spread()
            for average in sorted(self._averages, key=lambda each: len(names_used(each))):
                for operand in operands_of(average):
                    self._find_chance(self._roots(names_used(operand, outside=True)))
            new = set(self._neighbours())

    def _note_definition(self, premise: Premise) -> Use | None:
        """Note what it defines a name by. Returns the name, if that is all there is to it."""
        formula = premise.statement[0] if premise.defines else None
        if not (
            formula and (head := defined(as_universal(formula).body)) and (use := use_of(head))
        ):
            return None
        sources = names_used(formula, outside=True) - names_used(*parameters(head))
        self._sources.setdefault(use, set()).update(sources - {use})
        is_recursive = use in names_used(children(as_universal(formula).body)[1])
        is_whole = all(isinstance(x, Variable) for x in parameters(head)) and not is_recursive
        is_local = premise in self._said and self._said[premise].outcomes is Outcomes.SOME
        return use if is_whole and not is_local else None

    def _neighbours(self) -> Iterator[Use]:
        """The names in what may be used at every outcome."""
        for premise in self._premises:
            names = names_used(*premise.statement, outside=True)
            least = min((self._beliefs.get(x, _Belief.SAID) for x in names), default=_Belief.SAID)
            if least < (_Belief.CUSTOMARY if premise.defines else _Belief.LIKELY):
                yield from names

    def _belief(self, use: Use, *, is_opposite: bool, is_averaged: bool) -> _Belief:
        note, node = self._note(use), self._uses.get(use)
        if node is None:  # an index, which may yet run over random variables
            return _Belief.CUSTOMARY if use.name[0].isupper() else _Belief.SAID
        name = use.name.rstrip("'")
        letter = name.partition("_")[0]
        if note.is_fixed or _NOTATION.fullmatch(name) or name.startswith(_UNSTATED):
            return _Belief.SAID
        if note.is_random or any(x.random for x in free_variables(node)) or name[0] == '"':
            return _Belief.NO
        is_sequence = getattr(node, "indexed", False)
        if use in self._labelled:  # t_0 is a letter like any other
            use, is_sequence = use._replace(is_applied=False), False
        is_plain = not note.noun or bool(AMOUNT.search(note.noun))
        is_index = not use.is_applied and use in self._limits() | self._subscripts()
        if is_index and _COUNTER.fullmatch(letter) and not MAY_BE_RANDOM.match(name):
            return _Belief.CUSTOMARY
        if name.endswith("_star"):
            return _Belief.SHOWN if is_opposite else _Belief.LIKELY
        if MAY_BE_RANDOM.match(name) and (is_index or not name.startswith("tau")):
            is_size = bool(SIZE.fullmatch(name)) and not use.is_applied and is_plain
            if is_opposite:
                return _Belief.CUSTOMARY if is_size or not is_averaged else _Belief.SHOWN
            is_count = use in self._limits() or use not in names_used(*self._averages)
            if is_size and is_count:
                return _Belief.CUSTOMARY if note.has_range else _Belief.LIKELY
            return _Belief((use in self._limits() and name != "tau") or use in self._sets())
        if is_opposite:
            is_doubtful = is_averaged and (is_sequence or _DATUM.fullmatch(letter) or not is_plain)
            return _Belief.SHOWN if is_doubtful else _Belief.CUSTOMARY
        if use.is_applied:
            return _Belief(not is_sequence or bool(_WEIGHT.fullmatch(letter)))
        if _PARAMETER.fullmatch(letter) and note.has_range and is_plain:
            return _Belief.CUSTOMARY
        compared = self._compared_with(use)
        if letter.upper() in compared and is_plain:  # the x of Pr(X <= x)
            return _Belief.CUSTOMARY
        return _Belief(any(map(MAY_BE_RANDOM.match, compared)) or not _DATUM.fullmatch(letter))

    def _compared_with(self, use: Use) -> set[str]:
        """The names opposite it, where it is one side of an event."""
        parts = (t for each in self._averages for t in (each, *subterms(each)))
        events = (x for part in parts for x in children(part) if isinstance(x, Relation))
        sides = (pair for event in events for pair in (children(event), children(event)[::-1]))
        return {name for side, other in sides if use_of(side) == use for name in names_in(other)}

    def _note(self, use: Use) -> Letter:
        """What is said of a vector is said of its entries."""
        own = self._known.letter(use.name + "()" * use.is_applied)
        is_told = own.is_fixed or own.is_random or Use(use.name, False) in self._uses
        return own if is_told or not use.is_applied else self._known.letter(use.name)

    def _limits(self) -> set[Use]:
        binders = (t for each in self._averages for t in subterms(each) if isinstance(t, Binder))
        return names_used(*(limit for b in binders for limit in (b.lower, b.upper)))

    def _sets(self) -> set[Use | None]:
        """Those that an index runs over."""
        binders = (t for each in self._averages for t in subterms(each) if isinstance(t, Binder))
        return {use_of(children(f)[1]) for b in binders for f in b.where if is_call(f, "member")}

    def _subscripts(self) -> set[Use]:
        applied = (t for each in self._averages for t in subterms(each) if isinstance(t, Apply))
        return names_used(*(index for t in applied if t.indexed for index in t.args))

    def _roots(self, uses: set[Use]) -> set[Use]:
        """These names, and those by which they are defined."""
        while more := {x for use in uses for x in self._sources.get(use, ())} - uses:
            uses = uses | more
        return uses

    def _spread(self) -> None:
        """What is defined by random terms is random."""
        for use in self._sources.keys() & self._beliefs.keys():
            if not all(self._beliefs[x] for x in self._roots({use})):
                self._beliefs[use] = _Belief.NO

    def _find_chance(self, uses: set[Use]) -> None:
        """Nobody averages a constant, so the least certain names in an average are random."""
        beliefs = {use: self._beliefs[use] for use in uses}
        if not beliefs or _Belief.NO in beliefs.values():
            return
        free = {use: b for use, b in beliefs.items() if use not in self._sources} or beliefs
        if (least := min(free.values())) is not _Belief.SAID:
            is_mean = {use.name for use in free} == {"mu"}
            belief = _Belief.LIKELY if is_mean else _Belief.NO
            self._beliefs |= {use: belief for use in free if free[use] is least}
            self._spread()

    def of(self, formula: Expr) -> Expr:
        """The formula with its events in their sort, and its random names marked."""
        if not self._averages:
            return formula
        return self._marked(formula, frozenset())

    def _marked(self, node: Expr, bound: frozenset[str]) -> Expr:
        if isinstance(node, Binder):
            index = Use(node.index.name, is_applied=False)
            if index not in self._uses and self._beliefs.get(index) is _Belief.NO:
                node = replace(node, index=replace(node.index, random=True))
            else:
                bound |= {node.index.name}
        if not (isinstance(node, Variable | Apply) and (use := use_of(node))) or use.name in bound:
            changed = map_children(node, lambda child: self._marked(child, bound))
            if isinstance(changed, Call) and changed.function == "subset":
                is_of_events = all(map(is_event, changed.args))
                return Call("implies", changed.args) if is_of_events else changed
            return changed
        node = self._named(node, bound, is_drawn=self._beliefs.get(use) is _Belief.NO)
        return replace(node, sort=self._sorts[use]) if use in self._sorts else node

    def _named(
        self, node: Variable | Apply, bound: frozenset[str], *, is_drawn: bool
    ) -> Variable | Apply:
        if isinstance(node, Variable):
            return replace(node, random=node.random or is_drawn)
        assert isinstance(node.head, Variable | Apply)
        head = self._named(node.head, bound, is_drawn=is_drawn)
        return replace(node, head=head, args=tuple(self._marked(x, bound) for x in node.args))

    def premises(self) -> Iterator[Premise]:
        """The premises in this reading, and the conditions on which it rests."""
        for premise in self._premises:
            marked = replace(premise, statement=tuple(map(self.of, premise.statement)))
            if not any(map(is_random, marked.statement)):
                yield marked
            elif premise.line or premise.standing is Standing.ASSUMED or premise.defines:
                yield from self._widened(marked, self._said.get(premise))
        doubts = (_Belief.LIKELY, _Belief.SHOWN)
        for name in sorted({use.name for use in self._beliefs if self._beliefs[use] in doubts}):
            fixed = {x.name for x in self._beliefs for y in self._roots({x}) if y.name == name}
            yield Premise(0, f"{name} is not random", (), Standing.USUAL, fixed=frozenset(fixed))

    def _widened(self, premise: Premise, said: Said | None) -> Iterator[Premise]:
        """A premise about random names, with what it says of other outcomes than the one."""
        outcomes = said.outcomes if said else Outcomes.EVERY
        names = names_used(*premise.statement, outside=True)
        # The x of "let x = 0" is not the one that `E_{x ~ D}` binds, unless it is called random.
        namesakes = {use for use in names & self._drawn if not self._note(use).is_random}
        head = defined(as_universal(premise.statement[0]).body) if premise.defines else None
        if head and use_of(head) in namesakes:
            outcomes = Outcomes.SOME
        elif namesakes and not premise.defines:
            outcomes = min(outcomes, Outcomes.LIKELY)
        if outcomes is Outcomes.SOME:
            premise = replace(premise, defines=False)
        general = premise.statement if names <= self._beliefs.keys() else ()
        if said and said.event and is_event(event := self.of(said.event)):
            general = tuple(Call("implies", (event, formula)) for formula in general)
            outcomes = Outcomes.EVERY
        if premise.standing is not Standing.ASSUMED and self._is_in_a_case():
            outcomes = Outcomes.SOME
        sure = tuple(Call("surely", (formula,)) for formula in general)
        if premise.defines or premise.standing is Standing.PERHAPS or not (sure and outcomes):
            yield premise
        elif outcomes is Outcomes.EVERY:
            yield replace(premise, statement=(*premise.statement, *sure))
        else:
            yield premise
            yield Premise(0, f"{premise.text} at every outcome", sure, Standing.USUAL)

    def _is_in_a_case(self) -> bool:
        """Whether a claim may lean on a hypothesis that holds only at some outcomes."""
        drawn = {use for use, belief in self._beliefs.items() if belief is _Belief.NO}
        return any(
            use in drawn or (use not in self._beliefs and self._note(use).is_random)
            for said in self._known.said
            if said.standing is Standing.ASSUMED and said.outcomes is not Outcomes.EVERY
            for use in names_used(said.formula, outside=True)
        )
