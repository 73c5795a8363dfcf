"""Linear separators through the origin, on the uniform distribution over the unit sphere."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np
from scipy import special

from verify.errors import RequestError
from verify.experiments.arrays import Reals
from verify.experiments.classes.finite import MAX_CELLS, FiniteClass, Table, first_occurrences

# A region of mass eps holds about this many of the points that stand in for the sphere.
POINTS_PER_EPS = 20


@dataclass(frozen=True)
class Sphere:
    """The rule with unit normal u calls x positive when u.x > 0."""

    dimension: int

    def draw(self, count: int, coins: np.random.Generator) -> Reals:
        """Uniform points of the sphere, one to a row."""
        return unit(coins.standard_normal((count, self.dimension)))

    def band(self, s: float) -> float:
        """The mass of the points x with |v.x| <= s, for a unit vector v."""
        return float(special.betainc(1 / 2, (self.dimension - 1) / 2, min(s * s, 1)))

    def draw_in_band(self, v: Reals, s: float, coins: np.random.Generator) -> Reals:
        """A uniform point among those. The square of v.x has a beta distribution."""
        share = coins.uniform(-1, 1) * self.band(s)
        square = special.betaincinv(1 / 2, (self.dimension - 1) / 2, abs(share))
        gauss = coins.standard_normal(self.dimension)
        for _ in range(2):  # one projection leaves a rounding error that a thin band would show
            gauss -= (gauss @ v) * v
        across = math.sqrt((1 - square) / (gauss @ gauss))
        point: Reals = math.copysign(math.sqrt(square), share) * v + across * gauss
        return point

    def ball(self, radius: float) -> float:
        """The share of the rules that are within this distance of a given one."""
        half = (self.dimension - 1) / 2
        return float(special.betainc(half, half, math.sin(math.pi * min(radius, 1) / 2) ** 2))

    def grid(self, eps: Fraction) -> Reals:
        """Unit normals, such that every rule is within eps/2 of one.

        They pass through the centres of a grid's cells on the faces of a cube. A cell's
        half-diagonal is sqrt(d-1)/side, and projecting onto the sphere only shortens it.
        """
        d, side = self.dimension, self._side(eps)
        face = np.array(list(product((2 * np.arange(side) + 1) / side - 1, repeat=d - 1)))
        faces = [np.insert(face, axis, sign, axis=1) for axis in range(d) for sign in (1, -1)]
        return unit(np.concatenate(faces))

    def cover(self, eps: Fraction) -> FiniteClass:
        """The rules of the `grid`, on a fixed pool of uniform points."""
        d, points = self.dimension, math.ceil(POINTS_PER_EPS / eps)
        if 2 * d * self._side(eps) ** (d - 1) * points > MAX_CELLS:
            raise RequestError(
                f"the cover of sphere:{d} is too large, at over {MAX_CELLS:,} rules times points; "
                "a lower dimension or a larger eps would work, as would qbc or perceptron"
            )
        cells = self.grid(eps) @ self.draw(points, np.random.default_rng(0)).T > 0
        return SphereCover(cells[first_occurrences(cells)])

    def _side(self, eps: Fraction) -> int:
        return math.ceil(2 * math.sqrt(self.dimension - 1) / (math.pi * eps))


class SphereCover(Table):
    """A finite class that stands in for the sphere. It is an eps/2-cover already."""


def unit(vectors: Reals) -> Reals:
    """The vectors scaled to length 1."""
    scaled: Reals = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return scaled


def distance(first: Reals, second: Reals) -> Reals:
    """The mass on which the rules with these unit normals disagree: their angle over pi."""
    apart, together = (np.linalg.norm(first + sign * second, axis=-1) for sign in (-1, 1))
    angle: Reals = 2 * np.arctan2(apart, together)
    return angle / np.pi


def hit_and_run(walkers: Reals, walls: Reals, steps: int, coins: np.random.Generator) -> Reals:
    """Move each walker about the part of the sphere where `walls @ u > 0`.

    A step picks a great circle through the walker, then a uniform point of the arc that lies
    inside. That keeps the uniform distribution, and approaches it from any other.
    """
    if len(walls) == 0:
        return unit(coins.standard_normal(walkers.shape))
    for _ in range(steps):
        gauss = coins.standard_normal(walkers.shape)
        headings = unit(gauss - (gauss * walkers).sum(axis=1, keepdims=True) * walkers)
        slopes = (walls @ headings.T) / (walls @ walkers.T)
        low = np.arctan(slopes.max(axis=0)) - np.pi / 2
        high = np.arctan(slopes.min(axis=0)) + np.pi / 2
        turns = (low + (high - low) * coins.random(len(walkers)))[:, None]
        walkers = np.cos(turns) * walkers + np.sin(turns) * headings
    return unit(walkers)
