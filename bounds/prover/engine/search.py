"""A best-first search through the reductions that tactics offer.

Each problem is an alternative of reductions, and each reduction a conjunction of problems. The
search always works where the least effort seems to remain, and counts effort in steps, not seconds,
so that the same goal gets the same proof on a busy machine.
"""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bounds.algebra.trees import describe
from bounds.elaborate.reasoner import FAILURES, reasoner_of
from bounds.elaborate.steps import Stuck
from bounds.elaborate.writer import Writer
from bounds.elaborate.writing import formula
from bounds.kernel.theorem import Theorem
from bounds.prover.engine.problem import Problem, Reduction, Rule, Subgoal, pose, unposed
from bounds.prover.goal import Proof
from bounds.prover.outline import EVIDENT, Outline

_STEP_COST = 1.0
_PATIENCE = 0.2
_SIDE_WEIGHT = 0.5
_IDLE_WORK = 0.15
_MAX_DEPTH = 16
_MAX_ARGUMENTS = 4
_GOAL_SPACING = 25
_ASIDE_SECONDS = 1.0
_MAX_ASIDES = 2
_MAX_GIVEN = 3
_MAX_USED = 6
_LOG = logging.getLogger(__name__)


class Ranked(NamedTuple):
    """A tactic, how long it waits for its turn, and how much longer after each offer.

    One whose offer is nearly always the right move has a `lead`, by which the others fall back.
    """

    rule: Rule
    delay: float
    spacing: float
    lead: float


@dataclass
class _Source:
    offers: Iterator[Reduction | None]
    delay: float
    spacing: float
    lead: float = 0


@dataclass(eq=False)
class _Branch:
    reduction: Reduction
    nodes: list["_Node | None"]  # of each subgoal, unless it is evident
    open: list["_Node"]
    spent: float = 0
    toll: float = _STEP_COST

    @property
    def cost(self) -> float:
        hardest, *rest = sorted((n.cost for n in self.open if not n.proof), reverse=True) or [0]
        return self.toll + _PATIENCE * self.spent + hardest + _SIDE_WEIGHT * sum(rest)


@dataclass(eq=False)
class _Node:
    size: float
    sources: list[_Source]
    cost: float
    branches: list[_Branch] = field(default_factory=list)
    proof: _Branch | None = None
    problem: Problem | None = None
    theorem: Theorem | None = None


class Searcher:
    """Looks for a proof of any one of some subgoals, and tries the earlier ones harder."""

    def __init__(
        self, tactics: Sequence[Ranked], goals: Iterator[Subgoal], deadline: float, depth: int = 0
    ) -> None:
        self._depth = depth
        self._tactics = tactics
        self._deadline = deadline
        self._nodes: dict[Problem, _Node | None] = {}
        offers = (Reduction("", (subgoal,), _only) for subgoal in goals)
        self._root = _Node(0, [_Source(offers, 0, _GOAL_SPACING)], 0)

    @property
    def exhausted(self) -> bool:
        """Whether nothing is left to try."""
        return self._root.cost == math.inf

    def step(self) -> bool:
        """Make one move, and say whether the proof is complete."""
        self._advance(self._root, [])
        return self._root.proof is not None

    def run(self, seconds: float) -> Proof | None:
        """Go on for a while, and give the proof of a subgoal if the kernel accepts one."""
        pause = time.monotonic() + seconds
        while not (self._root.proof and (theorem := self._written(self._root))):
            if self.exhausted or time.monotonic() >= pause:
                return None
            self.step()
        arguments = []
        node: _Node | None = self._root
        while node and node.proof:
            arguments.append(node.proof.reduction.argument)
            node = node.proof.nodes[0] if node.proof.nodes else None
        named = [argument for argument in dict.fromkeys(arguments) if argument]
        argument = "; ".join(named[:_MAX_ARGUMENTS]) or EVIDENT
        return Proof(argument, theorem, steps=partial(_outlines, self._root))

    def reject(self) -> None:
        """Give up the proof that was found, for one under another choice of the facts."""
        assert self._root.proof
        self._root.proof.spent, self._root.theorem = math.inf, None
        _update(self._root)

    def _written(self, node: _Node, above: tuple[_Node, ...] = ()) -> Theorem | None:
        """The kernel's proof. A branch that gives none is dropped, and the search goes on."""
        while node.theorem is None and (branch := node.proof):
            path = (*above, node)
            if any(child in path for child in branch.open):  # a drop has left a circle
                branch.spent = math.inf
            elif all(self._written(child, path) for child in branch.open):
                try:
                    node.theorem = self._justified(node.problem, branch)
                except FAILURES as error:
                    _LOG.debug("dropped %r", branch.reduction.argument, exc_info=error)
                    branch.spent = math.inf
            if node.theorem is None:
                _update(node)
        return node.theorem

    def _justified(self, problem: Problem | None, branch: _Branch) -> Theorem:
        subgoals = branch.reduction.subgoals
        proofs = [
            unposed(subgoal, (n.problem, n.theorem) if n and n.problem and n.theorem else None)
            for subgoal, n in zip(subgoals, branch.nodes, strict=True)
        ]
        if problem is None:
            return proofs[0]
        writer = Writer(
            reasoner_of(problem.region),
            problem.claim,
            subgoals,
            proofs,
            self._aside,
            self._deadline,
        )
        return writer.finished(branch.reduction.justify(writer))

    def _aside(self, subgoal: Subgoal) -> Theorem:
        """A proof of a side condition, by a short search of its own."""
        seconds = min(_ASIDE_SECONDS, self._deadline - time.monotonic())
        searcher = Searcher(self._tactics, iter([subgoal]), self._deadline, self._depth + 1)
        if self._depth >= _MAX_ASIDES or (proof := searcher.run(seconds)) is None:
            raise Stuck("a side condition is not proved")
        return proof.theorem

    def _advance(self, node: _Node, path: list[_Node]) -> float:
        """Take one step at the most promising place under the node, and say what it cost."""
        path, work = [*path, node], 0.0
        source = min(node.sources, key=lambda s: s.delay, default=None)
        branch = min(node.branches, key=lambda b: b.cost, default=None)
        if branch and (not source or branch.cost <= node.size + source.delay):
            waiting = [child for child in branch.open if not child.proof]
            if len(path) > _MAX_DEPTH or any(child in path for child in waiting):
                branch.spent = math.inf
            elif waiting:
                work = self._advance(min(waiting, key=lambda child: child.cost), path)
                branch.spent += work
        elif source:
            work = self._draw(node, source)
        _update(node)
        return work

    def _draw(self, node: _Node, source: _Source) -> float:
        try:
            reduction = next(source.offers)
        except (StopIteration, ArithmeticError):
            node.sources.remove(source)
            return _IDLE_WORK
        branch = self._branch(reduction) if reduction else None
        if branch and any(branch.open == other.open for other in node.branches):
            branch = None
        work = 1 if branch or not reduction else _IDLE_WORK
        source.delay += source.spacing * work
        if branch:
            node.branches.append(branch)
        if branch and source.lead:
            branch.toll -= max(0, branch.cost - node.size)
            for other in node.sources:
                other.delay += source.lead
        return work

    def _branch(self, reduction: Reduction) -> _Branch | None:
        """The reduction's open problems, unless one of them is seen to be false."""
        nodes: list[_Node | None] = []
        for subgoal in reduction.subgoals:
            try:
                problem = pose(subgoal, self._deadline)
                node = self._node(problem) if problem else None
            except ArithmeticError:
                return None
            if problem and not node:
                return None
            nodes.append(node)
        remaining = list(dict.fromkeys(node for node in nodes if node))
        return _Branch(reduction, nodes, remaining)

    def _node(self, problem: Problem) -> _Node | None:
        if problem not in self._nodes:
            self._nodes[problem] = None
            if not problem.samples.refute(problem.claim):
                sources = [
                    _Source(t.rule(problem), t.delay, t.spacing, t.lead) for t in self._tactics
                ]
                size = difficulty(problem)
                self._nodes[problem] = _Node(size, sources, size, problem=problem)
        return self._nodes[problem]


def _update(node: _Node) -> None:
    node.branches = [b for b in node.branches if b.cost < math.inf]
    if node.theorem is None:
        node.proof = next((b for b in node.branches if all(n.proof for n in b.open)), None)
    costs = [node.size + s.delay for s in node.sources] + [b.cost for b in node.branches]
    node.cost = min(costs, default=math.inf)


def _outlines(node: _Node) -> tuple[Outline, ...]:
    """The subgoals of a node's proof, without the side conditions that are plain from its facts."""
    assert node.proof
    reduction, region = node.proof.reduction, node.problem and node.problem.region
    found: list[Outline] = []
    for subgoal, child in zip(reduction.subgoals, node.proof.nodes, strict=True):
        new = [f for f in subgoal.facts if region and f not in region.facts and not region.shows(f)]
        given = ", ".join(map(describe, new[-_MAX_GIVEN:]))
        role = reduction.roles.get(subgoal, "")
        if child and child.proof and child.problem and child.theorem:
            argument, parts = child.proof.reduction.argument, _outlines(child)
            used = [f for f in child.problem.facts if formula(f) in child.theorem.hypotheses]
            if used and not parts and len(used) <= _MAX_USED:
                argument += f", from {', '.join(map(describe, used))}"
            argument = argument or "it is enough to show this"
            found.append(Outline(describe(child.problem.claim), argument, parts, given, role))
        elif role or not found or not (region and region.shows(subgoal.claim)):
            found.append(Outline(describe(subgoal.claim), EVIDENT, (), given, role))
    return tuple(found)


def _only(writer: Writer) -> Theorem:
    return writer.proofs[0]


def difficulty(problem: Problem) -> float:
    """A guess at the effort that a problem needs."""
    term = problem.cleared.term
    functions = sum(a.kind not in ("unknown", "group") for a in term.nested_atoms if a.variables)
    return 2 * len(term.variables) + 2.5 * functions + math.sqrt(len(term.parts))
