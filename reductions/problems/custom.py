"""The base of a problem that a teacher defines, which works out all that it can by itself."""

import inspect
import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import fields
from itertools import islice
from typing import Any, Self

import networkx as nx

from reductions.problems.fields import brief
from reductions.problems.problem import Problem

MOST_EXAMPLES = 5000


class CustomProblem(Problem[Any]):
    """Subclass it as a dataclass, whose fields are an instance, with `choices`, `flaw` and
    `examples`. A solution is a set of choices.

    For solutions of another form, define `candidates` in place of `choices`. `cnf` makes large
    instances quick to decide, and `random` supplies large ones.
    """

    def __init_subclass__(cls) -> None:
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", cls.__name__)
        cls.name = vars(cls).get("name", "-".join(words).lower())
        cls.title = vars(cls).get("title", " ".join(words))

    @classmethod
    @abstractmethod
    def examples(cls) -> Iterable[Self]:
        """Small instances, with both answers among them."""

    @classmethod
    def shapes(cls) -> Iterator[Self]:
        examples = islice(cls.examples(), MOST_EXAMPLES)
        return iter(sorted(examples, key=lambda example: tuple(example.sizes().values())))

    @classmethod
    def candidate(cls, value: Any) -> Any:
        if cls.candidates is Problem.candidates:
            return super().candidate(value)
        return list(value) if isinstance(value, Iterator) else value

    def stray(self, solution: Any) -> str | None:
        is_set = type(self).candidates is Problem.candidates
        if is_set and (strangers := solution.difference(self.choices())):
            return f"the instance has no choice {min(map(brief, strangers))}"
        return None

    def question(self) -> str:
        return inspect.cleandoc(self.__doc__ or "").partition("\n")[0]

    def data(self) -> dict[str, Any]:
        parts: dict[str, Any] = {}
        for field in fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            if isinstance(value, nx.Graph):
                prefix = "" if "edges" not in parts else f"{field.name} "
                parts[f"{prefix}vertices"] = list(value)
                parts[f"{prefix}edges"] = [list(edge) for edge in value.edges]
            else:
                parts[field.name] = _listed(value)
        return parts

    def sizes(self) -> dict[str, int]:
        sizes = {key: len(part) for key, part in self.data().items() if hasattr(part, "__len__")}
        return sizes or {"bits": sum(number.bit_length() for number in self.integers())}

    def bound(self) -> dict[str, int]:
        return {key: part for key, part in self.data().items() if type(part) is int}

    def integers(self) -> list[int]:
        return list(_integers(self.data()))


def _listed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _listed(part) for key, part in value.items()}
    if isinstance(value, Collection) and not isinstance(value, str):
        parts = [_listed(part) for part in value]
        return sorted(parts, key=str) if isinstance(value, Set) else parts
    return value


def _integers(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _integers(part)
