"""Every instance in one form that the page can draw and play: choices, and demands on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, TypeAlias

from reductions.problems import SAT, Clique, HittingSet, MinimumDisagreement, ThreeColouring
from reductions.problems.gadgets.gadget import Part, choice, demand, edge
from reductions.problems.graphs import VertexSelection
from reductions.problems.problem import AnyProblem, Name
from reductions.problems.sat import clause_text, literal_text
from reductions.problems.set_systems import SetSystem
from reductions.problems.three_colouring import COLOURS

# When a demand is met: some member is chosen, none is, not all are, always, or the two halves of
# its members never agree.
Rule: TypeAlias = Literal["some", "none", "not-all", "always", "differ"]


@dataclass(frozen=True)
class Choice:
    """Something to switch. One with a `group` is a corner of that clause's or vertex's triangle."""

    id: int
    text: str
    group: str | None = None

    @property
    def label(self) -> str:
        """Its name, away from its triangle."""
        return self.text if self.group is None else f"{self.group}:{self.text}"


@dataclass
class Demand:
    """An edge, a clause, a set, an element or an example."""

    id: int
    label: str
    rule: Rule
    members: list[Choice]
    copies: int = 1


@dataclass
class Board:
    """One instance. Ids run on from `first_id`, so they are distinct across the page."""

    instance: AnyProblem
    first_id: int
    parts: dict[Part, Choice | Demand] = field(default_factory=dict)
    choices: dict[Name, Choice] = field(default_factory=dict)
    demands: list[Demand] = field(default_factory=list)

    @property
    def next_id(self) -> int:
        """The first id that this board has not used."""
        return self.first_id + len(self.parts)

    def add_choice(self, name: Name, text: str, group: str | None = None) -> None:
        """Offer a choice."""
        self.parts[choice(name)] = self.choices[name] = Choice(self.next_id, text, group)

    def add_demand(
        self, part: Part, label: str, rule: Rule, members: list[Name], copies: int = 1
    ) -> None:
        """Require something of choices already offered."""
        new = Demand(self.next_id, label, rule, [self.choices[name] for name in members], copies)
        self.parts[part] = new
        self.demands.append(new)


def choice_names(
    instance: AnyProblem, origin: AnyProblem
) -> Iterator[tuple[Name, str, str | None]]:
    """Each choice's name, text and group. `origin` tells what a name made by a gadget means."""
    if isinstance(instance, SAT):
        for variable in instance.choices():
            yield from ((x, literal_text(x), None) for x in (variable, -variable))
        return
    for name in instance.choices():
        if not isinstance(name, tuple):
            yield name, str(name), None
        elif isinstance(origin, SAT):
            yield name, literal_text(name[1]), f"C{name[0]}"
        else:
            yield name, str(name[1]), str(name[0])


def board_of(instance: AnyProblem, origin: AnyProblem, first_id: int) -> Board:
    """The board of an instance that was made from `origin`."""
    board = Board(instance, first_id)
    for name, text, group in choice_names(instance, origin):
        board.add_choice(name, text, group)
    match instance:
        case SAT():
            for i, clause in enumerate(instance.clauses):
                board.add_demand(demand(i), clause_text(clause), "some", list(clause))
        case VertexSelection():
            _add_edges(board, instance)
        case ThreeColouring():
            for u, v in instance.graph.edges:
                ends = [(end, colour) for end in (u, v) for colour in COLOURS]
                board.add_demand(edge(u, v), f"{u}–{v}", "differ", ends)
        case SetSystem():
            sets = (
                instance.data()["sets"] if isinstance(instance, HittingSet) else instance.holders()
            )
            for name, members in sets.items():
                board.add_demand(demand(name), str(name), "some", members)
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
    else:
        for u, v in instance.graph.edges:
            add(u, v, "some" if instance.minimises else "not-all")
