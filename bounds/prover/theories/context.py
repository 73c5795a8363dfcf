"""Hypotheses, and what the theories can prove from them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from bounds.elaborate.connectives import (
    apart,
    equal,
    generalised,
    implication,
    left_of,
    pieces,
    right_of,
    then,
)
from bounds.elaborate.reasoner import FAILURES
from bounds.elaborate.steps import assumed, supply, through
from bounds.kernel.logic import connect, generalise, rewrite, surely
from bounds.kernel.polynomials import normal
from bounds.kernel.syntax import AVERAGES, DERIVATIVES, canonical, is_random, pointwise
from bounds.kernel.theorem import Theorem
from bounds.logic.binders import range_of
from bounds.logic.formulas import conjuncts, is_vague, size
from bounds.logic.fragments import is_scalar, sort_of
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Relation,
    Variable,
    bind,
    children,
    free_variables,
    map_children,
)
from bounds.prover.atoms import compares_numbers, is_arithmetic
from bounds.prover.attempts import Effort
from bounds.prover.goal import Proof
from bounds.prover.prove import evaluated
from bounds.prover.theories.definitions import Definitions
from bounds.prover.theories.numbers import as_written, by_numbers
from bounds.prover.theories.unknowns import is_scalar_comparison, near, unknowns

TIERS = 3
_DEEPEST = 9
_SIDE_SECONDS = 0.5
_MOST_SYMBOLS = 1500
_UNTOUCHED = ("forall", "exists", "surely", "independent", "eqdist", *DERIVATIVES)


class Problem(NamedTuple):
    """A goal in normal form, and the facts so far. `terms` are their unknowns, the goal's first.

    `written` has the same formulas from before they were put in normal form.
    """

    goal: Expr
    facts: Sequence[Theorem]
    terms: Sequence[Expr]
    written: Sequence[Expr] = ()


Rewrite = Callable[[Expr, "Context"], Theorem | None]
Facts = Callable[[Problem, "Context"], Iterable[Theorem | None]]
Tactic = Callable[[Expr, "Context"], Theorem | None]


class Theory(NamedTuple):
    """What a module adds. The context proves any hypothesis that its theorems leave open.

    A rewrite gives `term = simpler` for a term whose parts are in normal form. `facts` are by tier:
    those of tier 0 always apply, and each later tier is asked only if the earlier ones fall short.
    A tactic proves a goal in normal form by other goals, and is tried after tier 0. An opener does
    so for a goal that compares no numbers, and is tried first. A last resort comes after all tiers.
    """

    rewrites: Sequence[Rewrite] = ()
    facts: Sequence[tuple[int, Facts]] = ()
    tactics: Sequence[Tactic] = ()
    openers: Sequence[Tactic] = ()
    last_resorts: Sequence[Tactic] = ()


@dataclass
class Shared:
    """What all the contexts of one step have in common. `proofs` are the scalar prover's."""

    theories: Sequence[Theory]
    effort: Effort
    proofs: dict[Theorem, Proof] = field(default_factory=dict)
    spellings: dict[Hashable, Expr] = field(default_factory=dict)
    pending: list[Expr] = field(default_factory=list)
    tiers: int = TIERS
    is_inductive: bool = False


class Context:
    """Some `facts`. Every theorem that it gives rests only on their `hypotheses`."""

    def __init__(
        self,
        shared: Shared,
        facts: Iterable[Theorem],
        parent: "Context | None" = None,
    ) -> None:
        own = [piece for fact in facts for piece in pieces(fact)]
        self.shared = shared
        self.facts: list[Theorem] = [*(parent.facts if parent else ()), *own]
        self.hypotheses = frozenset[Expr]().union(*(f.hypotheses for f in self.facts))
        self._stated = {canonical(fact.conclusion): fact for fact in self.facts}
        self.definitions: Definitions = (parent.definitions if parent else Definitions()).plus(own)
        is_same = parent is not None and self.definitions is parent.definitions
        self._parent = parent if is_same else None
        self.indices: frozenset[Variable] = parent.indices if parent else frozenset()  # opened ones
        self._new = frozenset[Variable]()  # an index, if its own facts only give that a range
        self._waiting = sorted(own if is_same else self.facts, key=_cost)
        self._known: list[Theorem] = []
        self._normal: dict[Expr, Theorem | None] = {}
        self._proved: dict[tuple[Expr, int], Theorem | None] = {}
        self._children: dict[Hashable, Context] = {}

    def given(self, *formulas: Expr) -> "Context":
        """The same, with more hypotheses."""
        return self.knowing(*map(assumed, conjuncts(*formulas)))

    def knowing(self, *facts: Theorem) -> "Context":
        """The same, with more facts."""
        if facts and facts not in self._children:
            self._children[facts] = Context(self.shared, facts, self)
        return self._children.get(facts, self)

    def opened(self, binder: Binder) -> tuple[Binder, "Context"]:
        """The binder with an index that is new here, and the context in which that is in range."""
        ours = apart(binder, *self.hypotheses)
        inside = self.given(*range_of(pointwise(ours, ours.term)))
        if inside is not self:
            inside.indices = self.indices | {ours.index}
        is_range = all(
            is_scalar_comparison(f) and ours.index in free_variables(f) for f in ours.where
        )
        if inside is not self and is_range:
            inside._new = frozenset([ours.index])
        return ours, inside

    @cached_property
    def averaged(self) -> "Context":
        """What may be used inside an expectation: nothing that holds at one outcome only."""
        kept = [fact for fact in self.facts if not any(map(is_random, fact.hypotheses))]
        return self if len(kept) == len(self.facts) else Context(self.shared, kept)

    @property
    def known(self) -> list[Theorem]:
        """The facts in normal form. While that is being worked out, the simpler ones."""
        inherited = self._parent.known if self._parent else []
        waiting, self._waiting = self._waiting, []
        for fact in waiting:
            self._known += pieces(self.restated(self._kept(fact) or fact, fact))
        return [*inherited, *self._known]

    def _kept(self, fact: Theorem) -> Theorem | None:
        """A definition's own equation, with all but its head in normal form."""
        for rule in self.definitions.rules:
            if rule.fact is fact and not rule.indices and (equation := rule.at(rule.head)):
                sides = (self.inside(rule.head), self.normal(rule.body))
                changed = {left_of(side): right_of(side) for side in sides if side}
                goal = Relation("=", *(changed.get(x, x) for x in (rule.head, rule.body)))
                return rewrite(goal, equation, *filter(None, sides))
        return None

    def restated(self, theorem: Theorem, source: Theorem | None = None) -> Theorem:
        """The theorem in normal form. What is kept of a definition is that already."""
        equation = self.normal(theorem.conclusion) if source in (None, theorem) else None
        return rewrite(right_of(equation), theorem, equation) if equation else theorem

    def form(self, node: Expr) -> Expr:
        """The normal form of a term or a formula."""
        return right_of(equation) if (equation := self.normal(node)) else node

    def normal(self, node: Expr) -> Theorem | None:
        """That a term or a formula equals its normal form, unless it is in that form."""
        if node not in self._normal:
            self._normal[node] = None  # so that a circle of rewrites ends
            with suppress(*FAILURES):
                found = self._normalised(node)
                is_useful = found and right_of(found) != node
                if found and is_useful and size(right_of(found)) <= _MOST_SYMBOLS:
                    self._normal[node] = found
        return self._normal[node]

    def _normalised(self, node: Expr) -> Theorem | None:
        if is_vague(node) and not (is_arithmetic(node) or isinstance(node, Relation)):
            return None
        inner = None
        if not (step := self.met(self.definitions.at(node))):
            inner = self.inside(node)
            node = right_of(inner) if inner else node
            step = next(filter(None, map(self.met, self._rewrites(node, bool(inner)))), None)
        if step is None:
            return inner
        step = step if left_of(step) == node else then(equal(node, node), step)
        step = then(step, self.normal(right_of(step)))
        return then(inner, step) if inner else step

    def _rewrites(self, node: Expr, is_changed: bool) -> Iterator[Theorem | None]:
        if is_changed:
            yield self.definitions.at(node)
        is_count = isinstance(node, Binder) and node.index not in free_variables(node.term)
        if (is_scalar(node) and not is_count) or self.shared.effort.remaining < -1:
            return
        for change in (change for theory in self.shared.theories for change in theory.rewrites):
            with suppress(*FAILURES):
                yield change(node, self)
        if not (is_arithmetic(node) or sort_of(node) is Sort.EVENT):
            key = (sort_of(node), normal(node).polynomial)
            if (first := self.shared.spellings.setdefault(key, node)) != node:
                is_renamed = canonical(first) == canonical(node)
                yield equal(node, first) if is_renamed else self._respelled(node, first)

    def _respelled(self, node: Expr, first: Expr) -> Theorem | None:
        return through(node, first) if isinstance(node, Apply | Call | Binder) else None

    def inside(self, node: Expr) -> Theorem | None:
        """That a node equals itself with its parts in normal form."""
        if getattr(node, "function", getattr(node, "kind", "")) in _UNTOUCHED:
            return None
        if isinstance(node, Binder):
            return self._under(node)
        is_average = isinstance(node, Call) and node.function in AVERAGES
        parts = node.args if isinstance(node, Apply) else children(node)
        found = {p: e for p in parts if (e := (self.averaged if is_average else self).normal(p))}
        if not found:
            return None
        changed = map_children(node, lambda part: right_of(found[part]) if part in found else part)
        if isinstance(node, Apply):  # a number may share its letter with a function
            changed = Apply(node.head, children(changed)[1:], node.indexed, node.sort)
        return equal(
            node, changed, *(map(surely, found.values()) if is_average else found.values())
        )

    def _under(self, node: Binder) -> Theorem | None:
        ours, inside = self.opened(node)
        steps = []
        if body := inside.normal(ours.term):
            steps = [equal(node, ours), termwise(ours, body)]
            ours = bind(ours.kind, right_of(body), ours.index, ours.lower, ours.upper, ours.where)
        if limits := [*filter(None, map(self.normal, (node.lower, node.upper)))]:
            lower, upper = self.form(node.lower), self.form(node.upper)
            moved = bind(ours.kind, ours.term, ours.index, lower, upper, ours.where)
            steps.append(equal(ours if body else node, moved, *limits))
        return then(*steps) if steps else None

    def met(self, law: Theorem | None, tiers: int = 1) -> Theorem | None:
        """The law, if its conditions are proved here, each briefly and with so many tiers."""
        proofs = []
        for goal in sorted(law.hypotheses - self.hypotheses, key=_order) if law else ():
            most = _SIDE_SECONDS if tiers <= 1 else self.shared.effort.remaining
            if not (proof := self.prove(goal, tiers, self.shared.effort.share(0.7, most))):
                return None
            proofs.append(proof)
        return law and supply(law, *proofs)

    def prove(self, goal: Expr, tiers: int = 1, effort: Effort | None = None) -> Theorem | None:
        """Any formula, with the first so many tiers of facts. Tactics need more than one."""
        shared = self.shared
        if fact := self._stated.get(canonical(goal)):
            return fact if fact.conclusion == goal else rewrite(goal, fact)
        if compares_numbers(goal) and (evident := evaluated(goal)):
            return evident.theorem
        if self._parent and self._new and self._new.isdisjoint(free_variables(goal)):
            proof = self._parent.prove(goal, tiers, effort)
            # A comparison of numbers may yet follow from the range being filled.
            if proof or not is_scalar_comparison(goal):
                return proof
        key, outer = (goal, min(tiers, shared.tiers)), (shared.effort, shared.tiers)
        if key not in self._proved:
            if canonical(goal) in map(canonical, shared.pending) or len(shared.pending) > _DEEPEST:
                return None
            shared.pending.append(goal)
            shared.effort, shared.tiers = effort or shared.effort, key[1]
            try:
                self._proved[key] = self._prove(goal) if shared.effort.remaining > 0 else None
            except FAILURES:
                self._proved[key] = None
            finally:
                shared.pending.pop()
                shared.effort, shared.tiers = outer
        return self._proved[key]

    def _prove(self, goal: Expr) -> Theorem | None:
        tiers = self.shared.tiers
        match goal:
            case Call("and", parts):
                return self.met(connect(goal, *map(assumed, parts)), tiers)
            case Call("implies", (condition, conclusion)):
                proof = self.given(condition).prove(conclusion, tiers)
                return proof and self.met(implication(condition, proof))
            case Call("surely", (formula,)):
                proof = self.averaged.prove(formula, tiers)
                return proof and surely(proof)
            case Binder(kind="forall"):
                ours, inside = self.opened(goal)
                proof = inside.prove(ours.term, tiers)
                return proof and self.met(generalised(goal, ours, proof))
        if proof := self._by_a_chain(goal):
            return proof
        known = self.known  # before the goal, or a term in both would be left as it is in a fact
        equation = self.normal(goal)
        proof = self._prove_normal(right_of(equation) if equation else goal, known)
        return rewrite(goal, proof, equation) if proof and equation else proof

    def _by_a_chain(self, goal: Expr) -> Theorem | None:
        """A step whose sides are those of some facts needs none of them looked into."""
        if len(self.shared.pending) > 1 or not compares_numbers(goal):
            return None
        sides = {side for fact in self.facts for side in children(fact.conclusion)}
        if not sides.issuperset(children(goal)) or is_scalar_comparison(goal):
            return None
        return as_written(goal, self.facts, self.shared.effort.share(0.3), self.shared.proofs)

    def _prove_normal(self, goal: Expr, known: Sequence[Theorem]) -> Theorem | None:
        if isinstance(goal, Relation) and goal.op == "=" and goal.left == goal.right:
            return equal(goal.left, goal.right)
        shared = self.shared
        openers = (opener for theory in shared.theories for opener in theory.openers)
        if not compares_numbers(goal) and (proof := self._first(openers, goal)):
            return proof
        facts = near(goal, known)
        is_aside = shared.tiers == 1 and len(shared.pending) > 1
        if shared.tiers == 1 and is_scalar_comparison(goal):
            return by_numbers(goal, facts, shared.effort, shared.proofs, is_aside)
        for tier in takewhile(lambda _: shared.effort.remaining > 0, range(shared.tiers)):
            more = self.facts_for(goal, [*facts, *known] if tier == 1 else facts, tier)
            if tier == 0 or len(more) > len(facts):
                facts = more
                effort = shared.effort.share(0.9 if tier == shared.tiers - 1 else 0.4)
                if is_scalar_comparison(goal) and all(
                    is_scalar_comparison(fact.conclusion) for fact in facts
                ):
                    effort = shared.effort
                if proof := by_numbers(goal, facts, effort, shared.proofs, is_aside):
                    return proof
            tactics = (tactic for theory in shared.theories for tactic in theory.tactics)
            if tier == 0 and shared.tiers > 1 and (proof := self._first(tactics, goal)):
                return proof
        resorts = (tactic for theory in shared.theories for tactic in theory.last_resorts)
        return self._first(resorts, goal) if shared.tiers == TIERS else None

    def follows(self, goal: Expr, *theorems: Theorem | None) -> Theorem | None:
        """A goal in normal form, by arithmetic from some theorems and the facts of tier 0."""
        if not (more := [p for each in theorems if each for p in pieces(self.restated(each))]):
            return None
        facts = self.facts_for(goal, [*self.known, *more], 0)
        return by_numbers(goal, facts, self.shared.effort.share(0.5), self.shared.proofs)

    def _first(self, tactics: Iterable[Tactic], goal: Expr) -> Theorem | None:
        for tactic in tactics:
            with suppress(*FAILURES):
                if self.shared.effort.remaining > 0 and (proof := self.met(tactic(goal, self))):
                    return proof
        return None

    def facts_for(self, goal: Expr, facts: Sequence[Theorem], tier: int) -> list[Theorem]:
        """The facts, with those of a tier. Tier 0 is then asked about the terms that they bring."""
        found = {fact.conclusion: fact for fact in facts}
        written = [*self.shared.pending[-1:], *(fact.conclusion for fact in self.facts)]
        for wanted in dict.fromkeys((tier, 0)):
            for source in [f for t in self.shared.theories for k, f in t.facts if k == wanted]:
                terms = tuple(dict.fromkeys(unknowns(goal, *found)))
                with suppress(*FAILURES):
                    for law in source(Problem(goal, [*found.values()], terms, (*written,)), self):
                        if law and law.conclusion not in found and (fact := self.met(law)):
                            written.append(fact.conclusion)
                            for piece in pieces(self.restated(fact)):
                                found.setdefault(piece.conclusion, piece)
        return list(found.values())


def termwise(binder: Binder, equation: Theorem) -> Theorem:
    """That a binder keeps its value when its term is rewritten, by an equation on its range."""
    term = right_of(equation)
    changed = bind(binder.kind, term, binder.index, binder.lower, binder.upper, binder.where)
    return equal(binder, changed, generalise(pointwise(binder, term), equation))


def _cost(fact: Theorem) -> tuple[bool, int]:
    return not is_scalar_comparison(fact.conclusion), size(fact.conclusion)


def _order(formula: Expr) -> tuple[int, str]:
    return size(formula), repr(formula)
