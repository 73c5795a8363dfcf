"""The tree of format 2: a search runs again on the claim, and its observer writes the lines."""

from collections.abc import Callable, Sequence
from contextlib import closing

from reductions.certificates import contents
from reductions.engines import observer
from reductions.engines.portfolio import observable_searches
from reductions.engines.racing import race, seldom
from reductions.engines.task import Steps, Task
from reductions.sample import Sample


class NoTree(Exception):
    """Why no tree was found."""


class _Words(dict[int, str]):
    """The text of each event. Rows and variables count from 1 in a file."""

    def __missing__(self, number: int) -> str:
        self[number] = word = f" {number + 1}"
        return word


class _Draft:
    """The lines from one search, which gives up if they grow past the limit."""

    def __init__(self, sample: Sample, bound: int, max_size: int | None) -> None:
        self.task = Task(sample, bound, max_size)
        self.task.observer = self._write
        self.parts: list[str] = []
        self.size = 0
        self.whole = False
        self._words = _Words(
            {
                observer.SPLIT: "\nsplit",
                observer.CORE: "\ncore",
                observer.NARROW: "\nnarrow",
                observer.CLOSE: "\nclose",
            }
        )

    def _write(self, events: Sequence[int]) -> None:
        part = "".join(map(self._words.__getitem__, events))
        self.parts.append(part.replace("\nnarrow\nclose", "\nclose"))
        self.size += len(self.parts[-1])

    def run(self, engine: Callable[[Task], Steps], bound: int) -> Steps:
        for signal in engine(self.task):
            if self.task.best[0] < bound:
                break
            if self.size > contents.MAX_BYTES:
                self.parts.clear()
                return
            yield signal
        if self.task.best[0] < bound:
            raise NoTree("the search found a better rule, so the answer is wrong. This is a bug")
        self.whole = self.size <= contents.MAX_BYTES
        yield None


def grow_tree(
    sample: Sample, bound: int, max_size: int | None, winner: str, tick: Callable[[], object]
) -> str:
    """A tree which shows that no rule has F < `bound`. The engine named `winner` is tried most."""
    if bound <= 0:
        return "close\n"
    engines = observable_searches(Task(sample, bound, max_size), winner)
    drafts = [_Draft(sample, bound, max_size) for _ in engines]
    first, *others = (draft.run(one, bound) for draft, one in zip(drafts, engines, strict=True))
    with closing(race([first, *map(seldom, others)])) as steps:
        for _ in steps:
            tick()
            for draft in drafts:
                if draft.whole:
                    return "".join(draft.parts).lstrip() + "\n"
    raise NoTree(f"the tree would be larger than the limit of {contents.MAX_BYTES >> 20} MB")
