"""Taking turns. A turn is a step of counted work, so a race has the same winner on every run."""

from contextlib import closing
from itertools import repeat

from reductions.engines.task import WAITING, Child, Steps

# An engine that is unlikely to win takes one turn in this many.
OUTSIDER = 8


def race(engines: list[Steps]) -> Steps:
    """Give each engine a step in turn, for as long as any has one to take."""
    running = list(engines)
    try:
        while running:
            for engine in list(running):
                for signal in engine:
                    yield signal
                    if signal is not WAITING:
                        break
                else:
                    running.remove(engine)
    finally:
        for engine in engines:
            engine.close()


def rest(turns: int) -> Steps:
    """Sit out some turns."""
    yield from repeat(None, turns)


def after(turns: int, engine: Steps | Child) -> Steps:
    """An engine that joins late."""
    yield from rest(turns)
    yield from engine


def seldom(engine: Steps) -> Steps:
    """An outsider. It must not be one that waits for another process."""
    with closing(engine):
        yield from rest(OUTSIDER)
        for _ in engine:
            yield from rest(OUTSIDER)
