"""Instances of NP problems and their solutions, in words and as JSON."""

from collections.abc import Iterable
from typing import Any

from reductions.problems import SAT, HamiltonianCycle, ThreeColouring
from reductions.problems.fields import count
from reductions.problems.problem import AnyProblem


def counted(number: int, things: str) -> str:
    """`1 vertex` or `5 vertices`, from the plural."""
    return count(number, "vertex" if things == "vertices" else things.removesuffix("s"), things)


def sizes_text(instance: AnyProblem) -> str:
    """`5 vertices, 6 edges, k = 3`."""
    sizes = [counted(number, things) for things, number in instance.sizes().items()]
    bound = [f"{letter} = {value:,}" for letter, value in instance.bound().items()]
    return ", ".join(sizes + bound)


def solution_data(instance: AnyProblem, solution: Any) -> Any:
    """Signed literals, a cycle, each vertex's colour, or the choices in the instance's order."""
    if isinstance(instance, SAT):
        return sorted(solution, key=abs)
    if isinstance(instance, HamiltonianCycle):
        return list(solution)
    if isinstance(instance, ThreeColouring):
        return {v: solution[v] for v in instance.graph}
    return [name for name in instance.choices() if name in solution]


def listing(words: Iterable[str], most: int, joint: str = ", ") -> str:
    """The first few words, and a count of the others."""
    words = list(words)
    rest = [f"… {len(words) - most:,} more"] if len(words) > most else []
    return joint.join(words[:most] + rest)
