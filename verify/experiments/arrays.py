"""Names for the kinds of array that experiments pass around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]
Reals: TypeAlias = NDArray[np.float64]

# The shape of a stack of trials that run at once: () for a single trial, or (trials,).
Stack: TypeAlias = tuple[int, ...]
