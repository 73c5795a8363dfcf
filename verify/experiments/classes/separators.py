"""Linear separators on the corners of a small cube."""

from itertools import product

import numpy as np

from verify.experiments.arrays import Flags
from verify.experiments.classes.finite import Table, first_occurrences


def cube_separators(d: int, *, bias: bool) -> Table:
    """The rules w.x + b > 0 on {0,1}^d, none with a corner on its plane.

    Without a bias the origin lies on every plane, so it is left out. The weights are the whole
    numbers up to 2^(d-1) in size, which yield every such rule for d <= 4.
    """
    corners = np.array(list(product((0, 1), repeat=d)))
    largest = 2 ** (d - 1)
    sums = np.array(list(product(range(-largest, largest + 1), repeat=d))) @ corners.T
    if bias:
        # A rule cuts just below a corner's sum, or calls every corner negative.
        cuts = (sums >= sums[:, [corner]] for corner in range(len(corners)))
        cells = np.concatenate([np.zeros((1, len(corners)), bool), *map(_distinct, cuts)])
    else:
        sums = sums[:, 1:]
        cells = sums[(sums != 0).all(axis=1)] > 0
    return Table(_distinct(cells))


def _distinct(cells: Flags) -> Flags:
    return cells[first_occurrences(cells)]
