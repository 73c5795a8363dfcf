"""Branch and bound on Python integers: the kernel's search in readable form, and its stand-in.

A node is a rule, the rows that it still accepts, and the variables that it may add. Adding a
variable can only lose positives and exclude negatives. So no rule under a node does better than
the positives already lost plus the negatives that all of its candidates together cannot exclude.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from reductions.engines.observer import CLOSE, NARROW, SPLIT
from reductions.engines.task import Steps, Stoppable, Task
from reductions.sample import Rule

NAME = "search-python"
_CACHED_CELLS = 1 << 30
_CELLS_A_STEP = 1 << 24


class _Node(NamedTuple):
    rule: Rule
    positives: int
    negatives: int
    lost: int
    candidates: Iterable[int]


def python_search(task: Task) -> Steps:
    """Search depth first, starting from a greedy rule."""
    return _Search(task, NAME).run()


def greedy_rule(task: Task, engine: str) -> Steps:
    """Add the variable that helps most, until none helps."""
    return _Search(task, engine).greedy()


class _Search:
    def __init__(self, task: Task, engine: str) -> None:
        sample = task.sample
        self.engine = engine
        self.task = task
        self.weigh = sample.weigh
        self.column = lru_cache(_CACHED_CELLS // (sample.rows + 1024))(sample.cells.column)
        self.max_size = sample.variables if task.max_size is None else task.max_size
        self.columns_a_step = _CELLS_A_STEP // (sample.rows + 1024) + 1
        self.columns_read = 0

    def run(self) -> Steps:
        sample = self.task.sample
        negatives = sample.accepted(()) ^ sample.labels
        root = _Node((), sample.labels, negatives, 0, range(sample.variables))
        if not self.task.observer:
            yield from self.greedy()
        stack = [self.children(root)]
        while stack:
            for child in stack[-1]:
                if child is not None:
                    stack.append(self.children(child))
                    break
                yield None
            else:
                stack.pop()
        self.task.prove(self.engine, self.task.target)

    def report_children(self, candidates: list[int]) -> None:
        """The node's own rule is a leaf, and so is a child that is not visited."""
        if self.task.observer:
            splits = [event for variable in reversed(candidates) for event in (SPLIT, variable)]
            self.task.observer([NARROW, *splits, CLOSE] if splits else [CLOSE])

    def step_is_over(self) -> bool:
        self.columns_read += 1
        return self.columns_read % self.columns_a_step == 0

    def greedy(self) -> Steps:
        sample = self.task.sample
        rule: Rule = ()
        labels, accepted = sample.labels, sample.accepted(rule)
        while len(rule) < self.max_size:
            least, choice = self.weigh(accepted ^ labels), None
            for variable in range(sample.variables):
                count = self.weigh((accepted & self.column(variable)) ^ labels)
                if count < least:
                    least, choice = count, variable
                if self.step_is_over():
                    yield None
            if choice is None:
                return
            rule, accepted = (*rule, choice), accepted & self.column(choice)
            self.task.offer(self.engine, rule)

    def prices(self, node: _Node) -> Stoppable[list[tuple[int, int]]]:
        """Each useful candidate after the positives that it would lose, cheapest first."""
        room = self.task.target - node.lost
        priced = []
        for variable in node.candidates:
            column = self.column(variable)
            if node.negatives & column != node.negatives:
                price = self.weigh(node.positives & ~column)
                if price < room:
                    priced.append((price, variable))
            if self.step_is_over():
                yield None
        return sorted(priced)

    def children(self, node: _Node) -> Iterator[_Node | None]:
        """Child t takes candidate t and may add only earlier ones. None marks the end of a step."""
        if len(node.rule) == self.max_size:
            self.report_children([])
            return
        priced = yield from self.prices(node)
        rule, negatives = node.rule, node.negatives
        if self.task.max_size is None:
            # A variable that loses nothing can only help, unless it uses up the rule's size.
            for price, variable in priced:
                if price == 0 and negatives & ~self.column(variable):
                    rule, negatives = (*rule, variable), negatives & self.column(variable)
            priced = [pair for pair in priced if pair[0]]
        if node.lost + self.weigh(negatives) < self.task.target:
            self.task.offer(self.engine, rule)
        candidates = [variable for _, variable in priced]
        self.report_children(candidates)
        unavoidable = negatives
        for index, (price, variable) in enumerate(priced):
            column = self.column(variable)
            unavoidable &= column
            lost = node.lost + price
            if lost + self.weigh(unavoidable) < self.task.target:
                taken = (*rule, variable)
                if lost + self.weigh(negatives & column) < self.task.target:
                    self.task.offer(self.engine, taken)
                earlier = candidates[:index]
                yield _Node(taken, node.positives & column, negatives & column, lost, earlier)
            else:
                self.report_children([])
            if self.step_is_over():
                yield None
