"""Every instance in one form that the page can draw and play: choices, and demands on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any, Literal, TypeAlias

from reductions.problems import (
    SAT,
    Clique,
    DominatingSet,
    HamiltonianCycle,
    HittingSet,
    MinimumDisagreement,
    SubsetSum,
    ThreeColouring,
)
from reductions.problems.gadgets.gadget import Part, choice, demand, edge
from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import AnyProblem, Name
from reductions.problems.sat import clause_text, literal_text
from reductions.problems.set_systems import SetSystem
from reductions.problems.three_colouring import COLOURS

# When a demand is met: some member is chosen, none is, not all are, exactly two are, always, or the
# two halves of its members never agree.
Rule: TypeAlias = Literal["some", "none", "not-all", "two", "always", "differ"]

# How the pairs that a gadget makes are read, by the problem that it starts from.
_PAIRS = {
    SAT: ("{text} of {group}", "C1:x1 stands for the literal x1 of the clause C1."),
    ThreeColouring: ("{group} in colour {text}", "v:0 stands for the vertex v in colour 0."),
    HamiltonianCycle: ("{group}:{text}", "v:2 stands for the vertex v at place 2 of the cycle."),
}


@dataclass(frozen=True)
class Choice:
    """Something to switch. One with a `group` is a corner of that clause's or vertex's triangle."""

    id: int
    text: str
    group: str | None = None
    phrase: str = "{text}"

    @property
    def label(self) -> str:
        """Its short name, away from its triangle."""
        return self.text if self.group is None else f"{self.group}:{self.text}"

    @property
    def spoken(self) -> str:
        """Its name in a sentence."""
        return self.phrase.format(text=self.text, group=self.group)


@dataclass
class Demand:
    """An edge, a vertex, a clause, a set, an element or an example."""

    id: int
    label: str
    rule: Rule
    members: list[Choice]
    copies: int = 1


@dataclass
class Board:
    """One instance. Ids run on from `first_id`, so they are distinct across the page.

    `maker` is the earlier instance that gives a meaning to the names that are pairs.
    """

    instance: AnyProblem
    maker: AnyProblem | None
    first_id: int
    parts: dict[Part, Choice | Demand] = field(default_factory=dict)
    choices: dict[Name, Choice] = field(default_factory=dict)
    demands: list[Demand] = field(default_factory=list)

    @property
    def next_id(self) -> int:
        """The first id that this board has not used."""
        return self.first_id + len(self.parts)

    @property
    def notation(self) -> str | None:
        """What the short names or the digits mean, if they need explaining."""
        if isinstance(self.instance, SubsetSum) and isinstance(self.maker, SAT):
            runs = _run("x", self.maker.variables), _run("C", len(self.maker.clauses))
            named = ", and then ".join(filter(None, runs))
            return f"The digits are those of {named}." if named else None
        return _pairs(self.maker)[1] if any(c.group for c in self.choices.values()) else None

    @property
    def origins(self) -> list[str]:
        """For the numbers that a formula made, the literal or the clause of each."""
        if not isinstance(formula := self.maker, SAT):
            return [""] * len(self.choices)
        literals = [literal_text(x) for v in formula.choices() for x in (v, -v)]
        return literals + [f"spare for C{j // 2 + 1}" for j in range(2 * len(formula.clauses))]

    def add_demand(
        self, part: Part, label: str, rule: Rule, members: list[Name], copies: int = 1
    ) -> None:
        """Require something of choices already offered."""
        new = Demand(self.next_id, label, rule, [self.choices[name] for name in members], copies)
        self.parts[part] = new
        self.demands.append(new)

    def ids(self, solution: Any) -> list[int]:
        """The choices that a solution makes."""
        made = choices_made(self.instance, solution)
        return [held.id for name, held in self.choices.items() if name in made]


def makers(instances: Sequence[AnyProblem]) -> Iterator[AnyProblem | None]:
    """Each instance's `maker`."""
    maker = None
    for instance in instances:
        yield maker
        maker = instance if isinstance(instance, tuple(_PAIRS)) else maker


def _run(letter: str, count: int) -> str:
    return " to ".join(f"{letter}{j}" for j in sorted({1, count})) if count else ""


def _pairs(maker: AnyProblem | None) -> tuple[str, str]:
    return next((how for kind, how in _PAIRS.items() if isinstance(maker, kind)), ("{text}", ""))


def spelled(name: Name, maker: AnyProblem | None) -> str:
    """The name of a vertex, a set or an element."""
    if isinstance(maker, SAT) and isinstance(name, int):
        return literal_text(name)
    if not isinstance(name, tuple):
        return str(name)
    if maker is None or isinstance(name[0], tuple):  # an edge
        return "–".join(spelled(end, maker) for end in name)
    return f"{'C' if isinstance(maker, SAT) else ''}{name[0]}:{spelled(name[1], maker)}"


def choices_made(instance: AnyProblem, solution: Any) -> set[Name]:
    """A solution, as names of `choices_of`."""
    if isinstance(instance, HamiltonianCycle):
        return {edge(u, v) for u, v in pairwise([*solution, solution[0]])}
    return set(solution.items() if isinstance(instance, ThreeColouring) else solution)


def choices_of(instance: AnyProblem, maker: AnyProblem | None, first_id: int) -> dict[Name, Choice]:
    """What can be switched, by name."""
    named = enumerate(_named(instance, maker), first_id)
    return {name: Choice(i, *words) for i, (name, *words) in named}


def _named(instance: AnyProblem, maker: AnyProblem | None) -> Iterator[tuple[Any, ...]]:
    for name in instance.choices():
        if isinstance(instance, SAT):
            yield from ((x, literal_text(x)) for x in (name, -name))
        elif isinstance(instance, SubsetSum):
            yield name, str(instance.numbers[name])
        elif isinstance(instance, HamiltonianCycle):
            yield edge(*name), "–".join(spelled(end, maker) for end in name)
        elif isinstance(instance, ThreeColouring):
            yield name, str(name[1]), spelled(name[0], maker), _pairs(instance)[0]
        elif isinstance(name, tuple) and maker is not None:
            group, _, text = spelled(name, maker).rpartition(":")
            yield name, text, group, _pairs(maker)[0]
        else:
            yield name, spelled(name, maker)


def board_of(instance: AnyProblem, maker: AnyProblem | None, first_id: int) -> Board:
    """The board of an instance."""
    board = Board(instance, maker, first_id, choices=choices_of(instance, maker, first_id))
    board.parts.update((choice(name), held) for name, held in board.choices.items())
    match instance:
        case SAT():
            for i, clause in enumerate(instance.clauses):
                board.add_demand(demand(i), clause_text(clause), "some", list(clause))
        case VertexSelection():
            _add_edges(board, instance)
        case ThreeColouring():
            for u, v in instance.graph.edges:
                ends = [(end, colour) for end in (u, v) for colour in COLOURS]
                label = f"{spelled(u, maker)}–{spelled(v, maker)}"
                board.add_demand(edge(u, v), label, "differ", ends)
        case HamiltonianCycle():
            for v, near in instance.graph.adjacency():
                edges = [edge(u, v) for u in near if u != v]
                board.add_demand(demand(v), spelled(v, maker), "two", edges)
        case SetSystem():
            sets = (
                instance.data()["sets"] if isinstance(instance, HittingSet) else instance.holders()
            )
            for name, members in sets.items():
                board.add_demand(demand(name), spelled(name, maker), "some", members)
        case MinimumDisagreement():
            for i, (zeros, positive, copies) in enumerate(instance.examples):
                rule: Rule = "none" if positive else "some"
                board.add_demand(demand(i), f"row {i + 1}", rule, list(zeros), copies)
    return board


def _add_edges(board: Board, instance: VertexSelection) -> None:
    def add(u: Name, v: Name, rule: Rule) -> None:
        label = f"{board.choices[u].label}–{board.choices[v].label}"
        board.add_demand(edge(u, v), label, rule, [u, v])

    if isinstance(instance, Clique):  # what it forbids is the edges that are not there
        for u, v in combinations(instance.graph, 2):
            add(u, v, "always" if instance.graph.has_edge(u, v) else "not-all")
    elif isinstance(instance, DominatingSet):
        for u, v in instance.graph.edges:
            add(u, v, "always")
        for v, near in instance.neighbourhoods().items():
            board.add_demand(demand(v), board.choices[v].label, "some", near)
    else:
        for u, v in instance.graph.edges:
            add(u, v, "some" if instance.minimises else "not-all")
