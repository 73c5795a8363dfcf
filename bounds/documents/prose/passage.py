"""A sentence, with those that go on from it, and the conditions that hold only there."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bounds.documents.parts import Inline
from bounds.documents.prose import qualifiers
from bounds.documents.prose.knowledge import Knowledge, Outcomes, Said, lapsed
from bounds.documents.prose.notes import in_numbers
from bounds.documents.prose.scopes import Block
from bounds.documents.prose.shapes import (
    averaged,
    bare_names,
    defined,
    head_name,
    names_in,
    parameters,
    subjects,
)
from bounds.documents.steps import Piece
from bounds.language.derivation import Standing
from bounds.language.latex.rows import has_relation
from bounds.logic.formulas import as_universal, quantified, size
from bounds.logic.terms import Expr, Relation, Variable, children, free_variables, subterms

_LONG = 12
_IF = re.compile(r"\b(?:if|when(?! \w{2,}ing\b)|unless|otherwise|provided|in (?:that|this) case)\b")
_BOTH_WAYS = re.compile(r"\biff\b|if,? and only if|equivalent|otherwise")
_EXISTS_FIRST = re.compile(
    r"(?:(?!for (?:all|every|any|each)).)*(?:there (?:exist|is|are)|for some)"
)


@dataclass
class Passage:
    """`own` is what it says, beside its `conditions`. `quantified` names range over all values."""

    own: list[Said] = field(default_factory=list)
    conditions: list[Said] = field(default_factory=list)
    quantified: set[str] = field(default_factory=set)
    words: str = ""
    caveat: str = ""
    limits: tuple[Expr, ...] = ()  # where this sentence says that letters tend
    concludes: bool = False
    is_understood: bool = False
    is_conditional: bool = False
    _hidden: set[str] = field(default_factory=set)  # names whose outer meaning "for all" hides
    _firm: set[Said] = field(default_factory=set)  # what no condition or qualifier bears on
    _so_far: list[Said] = field(default_factory=list)  # earlier sentences' claims, for all values
    _is_muddled: bool = False

    @property
    def is_open(self) -> bool:
        """Whether a sentence that starts with "Hence" is still under its conditions."""
        return bool(self.conditions or self.caveat or self.is_conditional)

    def start_sentence(self, words: str, caveat: str) -> None:
        """Note a sentence's words. An "if" counts whether or not its condition is read."""
        self.words, self.caveat = words, caveat or self.caveat
        claimed = (said for said in self.own if said.standing is Standing.CLAIMED)
        self._so_far = [
            general
            for said in claimed
            if (general := self._general(said)).standing is said.standing and general is not said
        ]
        self.is_conditional |= bool(_IF.search(words))
        if _BOTH_WAYS.search(words[1:]) or len(re.findall(r"\b(?:if|when)\b", words)) > 1:
            self._is_muddled = True

    def anew(self, known: Knowledge, names: Collection[str], *meanings: Expr) -> Knowledge:
        """Free the names for a new meaning, unless this passage has itself just spoken of them."""
        spoken = {name for said in self.own + self.conditions for name in said.names}
        return known.anew([name for name in names if name not in spoken], *meanings)

    def quantify(self, names: Iterable[str], known: Knowledge, *, every: bool) -> None:
        """A bare "for x > 0" only narrows an x that is already fixed."""
        fresh = {name for name in names if every or not known.is_about(name)}
        self.quantified |= fresh
        self._hidden |= fresh if every else set()

    def condition(self, said: Said, *, is_for: bool) -> None:
        """Add a condition. Two clauses that bound one name may belong to different formulas."""
        own = set(subjects([said.formula]))
        for other in self.conditions:
            is_alike = isinstance(other.formula, Relation) and isinstance(said.formula, Relation)
            is_apart = other.place is not said.place and other.formula != said.formula
            if isinstance(other.place, Inline):  # "a positive t with t > s" is one clause
                is_apart &= has_relation(other.place.tokens)
            self._is_muddled |= is_alike and is_apart and bool(own & set(subjects([other.formula])))
        self.is_conditional |= not is_for
        self.conditions.append(said)

    def add(self, said: Said, *, is_firm: bool = False) -> None:
        """Add a statement, which holds for all values of the names that are quantified."""
        self.concludes |= said.standing is Standing.CLAIMED
        said = replace(said, lasting=bool(qualifiers.LASTING.match(self.words)))
        self.own.append(said if said.standing is Standing.CLAIMED else self._general(said))
        if is_firm:
            self._firm.add(self.own[-1])

    def define(self, said: Said, known: Knowledge) -> Knowledge:
        """Add a definition in place of any other of that name. An update only ends the old one."""
        head = defined(said.formula)
        assert head is not None and isinstance(said.formula, Relation)
        body = said.formula.right
        if isinstance(head, Variable):
            is_update = head.name in bare_names(body)
            is_redefined = is_update or any(_defines(each, head) for each in known.said)
            known = known.anew([head.name], said.formula) if is_redefined else known
            if not is_update:
                self.own.append(replace(said, defines=True))
                self._firm.add(self.own[-1])
            return known
        if head in subterms(body):
            return known.anew(names_in(head.head))
        free = {v.name for p in parameters(head) for v in free_variables(p)}
        general = {
            n for n in free if n in self.quantified or not (head.indexed and known.is_about(n))
        }
        general &= self.quantified | names_in(body)
        general -= averaged(body)  # Bias(X) = E(X) - m is about X as a whole, not its values
        self.own.append(self._general(replace(said, defines=True), general))
        self._firm.add(self.own[-1])
        old = [each for each in known.said if _defines(each, head)]
        if general and any(as_universal(each.formula).body != said.formula for each in old):
            # What was said since the old definition was said of another function.
            since = known.said[known.said.index(old[0]) :]
            known = known.without(lambda each: head_name(head) in each.names and each in since)
        return known.without(lambda each: _defines(each, head))

    @contextmanager
    def beside(self, piece: Piece, known: Knowledge) -> Iterator[None]:
        """Take on, for a while, the conditions that stand beside a display."""
        names, count = set(self.quantified), len(self.own)
        self.quantify((v.name for v in subjects(piece.conditions)), known, every=False)
        formulas = (each for condition in piece.conditions for each in in_numbers(condition))
        place, likely = piece.place, Outcomes.LIKELY
        beside = [Said(f, names_in(f), place, Standing.ASSUMED, outcomes=likely) for f in formulas]
        explained = [replace(s, defines=True) for s in beside if _explains(s.formula, piece)]
        beside = [said for said in beside if not _explains(said.formula, piece)]
        self.own += explained
        self.conditions += beside
        yield
        if piece.conditions:
            self.own[count:] = [
                self._general(said) if said.standing is Standing.CLAIMED else said
                for said in self.own[count:]
            ]
        self.conditions = [said for said in self.conditions if said not in beside]
        self.quantified = names

    def view(self, known: Knowledge) -> Knowledge:
        """What holds inside the passage."""
        conditions = map(lapsed, self.conditions) if self._is_muddled else self.conditions
        outside = known.without(lambda said: not said.names.isdisjoint(self._hidden))
        return outside.adding((*self._so_far, *self.own, *conditions))

    def closed(self, known: Knowledge, theorem: Block | None) -> Knowledge:
        """What holds after the passage. A theorem keeps its conditions for its proof."""
        is_witnessed = self.caveat == qualifiers.FOR_SOME and _EXISTS_FIRST.match(self.words)
        is_local = self.is_conditional or (self.caveat and not is_witnessed)
        kept = []
        for said in self.own:
            general = self._general(said) if said.standing is Standing.CLAIMED else said
            kept.append(lapsed(said) if is_local and said not in self._firm else general)
        conditions = [lapsed(said) for said in self.conditions]
        if not (theorem or is_local or self._is_muddled or any(map(known.is_about, self._hidden))):
            is_kept = (
                not isinstance(s.formula, Relation) or s.formula.op != "=" for s in self.conditions
            )
            conditions = (
                [replace(s, lingers=True) for s in self.conditions] if all(is_kept) else conditions
            )
        if theorem and (self.concludes or self.conditions):
            theorem.conclusions.append(conditions if self._is_muddled else self.conditions)
            # A conclusion that lapsed would still keep its own proof from being called wrong.
            kept = [
                new
                for old, new in zip(self.own, kept, strict=True)
                if old.standing is not Standing.CLAIMED or new.standing is Standing.CLAIMED
            ]
            conditions = []
        return known.adding((*kept, *conditions))

    def _general(self, said: Said, names: Collection[str] | None = None) -> Said:
        """The statement for all values of its quantified names, or else a lapsed one."""
        if said.standing is Standing.PERHAPS:
            return said
        names = said.names & set(self.quantified if names is None else names)
        guards = [each for each in self.conditions if not each.names.isdisjoint(names)]
        others = (each for each in self.conditions if each not in guards)
        if said.standing is Standing.CLAIMED and any(each.names & said.names for each in others):
            return lapsed(said)
        if not names:
            return said
        if self._is_muddled:
            return lapsed(said)
        indices = sorted(
            (v for v in free_variables(said.formula) if v.name in names), key=lambda v: v.name
        )
        formula = quantified(
            "forall", indices, tuple(each.formula for each in guards), said.formula
        )
        return replace(said, formula=formula, names=names_in(formula))


def _explains(condition: Expr, piece: Piece) -> bool:
    """Whether it gives a long formula for one of the piece's names, as after "with"."""
    if (head := defined(condition)) is None or size(condition) < _LONG:
        return False
    is_used = any(head in set(subterms(formula)) for formula in piece.formulas)
    return is_used and head not in set(subterms(children(condition)[1]))


def _defines(said: Said, head: Expr) -> bool:
    """Whether the statement defines the same name, at the same or at all arguments."""
    indices, _, equation = as_universal(said.formula)
    old = defined(equation) if said.defines else None
    if old is None or head_name(old) != head_name(head) or type(old) is not type(head):
        return False
    shapes = ([type(p) for p in parameters(each)] for each in (old, head))
    return old == head or (bool(indices) and next(shapes) == next(shapes))
