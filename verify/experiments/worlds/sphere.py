"""Trials on the sphere, without noise."""

from collections.abc import Callable

import numpy as np

from verify.experiments.arrays import Flags, Reals
from verify.experiments.classes.sphere import Sphere, distance, hit_and_run
from verify.experiments.oracles import Meter
from verify.experiments.task import Failure, Task

LARGEST_BLOCK = 4096
REFEREE_WALKERS = 128


class SphereOracle(Meter):
    """Draws uniform points of the sphere, and labels them by the target."""

    def __init__(self, sphere: Sphere, target: Reals, coins: np.random.Generator) -> None:
        super().__init__(coins)
        self._sphere = sphere
        self._target = target

    def draw(self, count: int) -> Reals:
        """`count` unlabelled points."""
        self.points += count
        return self._sphere.draw(count, self.coins)

    def first(self, accept: Callable[[Reals], Flags], limit: int) -> Reals | None:
        """Draw up to `limit` points, and stop at the first that `accept` flags in its block."""
        block = 32
        while limit:
            points = self._sphere.draw(min(block, limit), self.coins)
            accepted = np.flatnonzero(accept(points))
            if len(accepted):
                self.points += int(accepted[0]) + 1
                return np.asarray(points[accepted[0]])
            self.points += len(points)
            limit -= len(points)
            block = min(4 * block, LARGEST_BLOCK)
        return None

    def near(self, v: Reals, s: float) -> Reals:
        """The first point drawn with |v.x| <= s, for a unit v. Those before it are only counted."""
        self.points += int(self.coins.geometric(self._sphere.band(s)))
        return self._sphere.draw_in_band(v, s, self.coins)

    def signed(self, points: Reals) -> Reals:
        """y x, for each point x and its label y, which is +1 or -1."""
        self.labels += points.size // self._sphere.dimension
        return np.where((points @ self._target > 0)[..., None], points, -points)


class SphereWorld:
    """The target is uniform. An output is a unit normal, or the walls of a version space."""

    def __init__(self, task: Task[Sphere], coins: np.random.Generator) -> None:
        self._eps = float(task.eps)
        self._coins = coins
        self._target = task.rules.draw(1, coins)[0]
        self.oracle = SphereOracle(task.rules, self._target, coins)

    def failed(self, output: Reals, failure: Failure) -> Flags:
        """Whether the output fails. A version space's spread is estimated, by hit-and-run."""
        if failure is not Failure.SPREAD:
            apart = distance(output, self._target)
            # Written so that an output of NaNs fails.
            return np.asarray(
                not (apart == 0 if failure is Failure.MISLABEL else apart < self._eps)
            )
        if not (output @ self._target > 0).all():
            return np.asarray(True)
        walkers = np.tile(self._target, (REFEREE_WALKERS, 1))
        walkers = hit_and_run(walkers, output, 10 * len(self._target), self._coins)
        return np.asarray(distance(walkers[1:], walkers[:-1]).mean() > self._eps)
