"""Each class's fast sums agree with its rules written out."""

import pickle
from fractions import Fraction

import numpy as np
import pytest

from verify.errors import RequestError
from verify.experiments.classes import sphere
from verify.experiments.classes.boolean import Cnf, Monomials
from verify.experiments.classes.cover import cover
from verify.experiments.classes.finite import Table, two_rules
from verify.experiments.classes.geometric import Rectangles, Thresholds
from verify.experiments.classes.names import class_named
from verify.experiments.classes.separators import cube_separators

CLASSES = [
    (Thresholds(7), 8),
    (Rectangles(1, 6), 22),
    (Rectangles(3, 4), 61),
    (Monomials(4).listed(), 16),
    (Cnf(3, 1).listed(), 28),
    (Cnf(3, 2).listed(), 166),
    (Cnf(3, 3).listed(), 256),
    (two_rules(Fraction(1, 3)), 2),
]


@pytest.mark.parametrize(("rules", "count"), CLASSES)
@pytest.mark.parametrize("scale", [10, 2**54])
def test_sums_are_exact(rules, count, scale):
    cells = rules.row(np.arange(len(rules)))
    assert len(np.unique(cells, axis=0)) == len(rules) == count
    assert all((rules.column(x) == cells[:, x]).all() for x in range(rules.points))
    coins = np.random.default_rng(0)
    by_point = coins.integers(-scale, scale, (3, rules.points))
    by_rule = coins.integers(0, scale, (3, count))
    assert (rules.covered(by_point) == by_point @ cells.T).all()
    assert (rules.votes(by_rule) == by_rule @ cells).all()
    differences = rules.differences(cells[1], rules.weights)
    assert (differences == (cells != cells[1]) @ rules.weights).all()


def test_rules_and_points_are_named_from_one():
    grid = Rectangles(2, 2)
    names = {grid.rule_name(rule): grid.row(rule).tolist() for rule in range(len(grid))}
    assert names["2..2 by 1..2"] == [False, False, True, True]
    assert grid.point_name(2) == "(2,1)"
    monomials = Monomials(3).listed()
    assert (monomials.rule_name(5), monomials.point_name(1)) == ("x1 x3", "100")


def test_a_class_travels_without_its_caches():
    rules = Table(np.eye(100, dtype=bool))
    before = len(pickle.dumps(rules))
    rules.covered(rules.weights)
    assert len(pickle.dumps(rules)) == before


def test_every_separator_of_a_small_cube_is_listed():
    """The counts of threshold functions, and of regions of the resonance arrangement."""
    assert [len(cube_separators(d, bias=True)) for d in (1, 2, 3, 4)] == [4, 14, 104, 1882]
    assert [len(cube_separators(d, bias=False)) for d in (2, 3, 4)] == [6, 32, 370]


@pytest.mark.parametrize("rules", [Thresholds(200), Rectangles(6, 6)])
def test_a_cover_comes_near_every_rule(rules):
    members, rows = cover(rules, Fraction(1, 10))
    nearest = rules.differences(rows, rules.weights).min(axis=0)
    assert nearest.max() <= rules.total / 10
    assert len(members) < len(rules) / 2


@pytest.mark.parametrize("d", [2, 3, 4])
@pytest.mark.parametrize("eps", [Fraction(1, 4), Fraction(1, 8)])
def test_the_normals_of_a_cover_come_near_every_separator(d, eps):
    space = sphere.Sphere(d)
    targets = space.draw(300, np.random.default_rng(0))
    assert sphere.distance(targets[:, None], space.grid(eps)).min(axis=1).max() <= eps / 2


def test_hit_and_run_spreads_uniformly_over_an_octant():
    """There each coordinate is uniform on (0, 1), by Archimedes' theorem."""
    start = sphere.unit(np.tile([1, 0.01, 0.01], (4000, 1)))
    walkers = sphere.hit_and_run(start, np.eye(3), 60, np.random.default_rng(0))
    assert (walkers > 0).all()
    quartiles = np.quantile(walkers, [0.25, 0.5, 0.75], axis=0).T
    assert np.abs(quartiles - [0.25, 0.5, 0.75]).max() < 0.04


def test_names_ignore_case_and_take_powers():
    assert len(class_named("Thresholds: 2^10", None)) == 1025


@pytest.mark.parametrize(
    "name",
    ["thresholds", "thresholds:0", "thresholds:x", "rectangles:1000", "cnf:4", "cnf:18:3", "boxes"],
)
def test_a_bad_name_says_what_would_work(name):
    with pytest.raises(RequestError, match="would work"):
        class_named(name, None)
