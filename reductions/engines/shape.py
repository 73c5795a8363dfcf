"""What a sample's shape says about the engines that stand a chance on it.

These choices affect only time and memory. Every engine is exact on every sample that it accepts.
"""

from functools import cached_property

from reductions.columns import DenseCells
from reductions.engines.chains import Chains
from reductions.sample import Sample

# Mean variables to a chain: the sweep helps from the first, and beats bitsets past the second.
_SHORT_CHAIN = 4
_LONG_CHAIN = 24
# With at most this many zeros to a row, on average, cores are small enough to give good bounds.
_FEW_ZEROS = 12
# Bitsets are a waste on samples that are thinner and wider than this.
_CELLS_A_ZERO = 32
_FEW_VARIABLES = 100
# Limits on the copies that engines make of a sample, which bound their memory and set-up time.
_EXPANDED_CELLS = 1 << 28
_SWEEP_ZEROS = 1 << 22
_CLAUSE_ZEROS = 1 << 20
_GRID_CELLS = 1 << 25
# A probe by the local search takes a step for each so many cells, up to a limit.
_CELLS_A_PROBING_STEP = 1 << 16
_MOST_PROBING_STEPS = 6


class Shape:
    """Each measure is taken when it is first needed, since most solves end before that."""

    def __init__(self, sample: Sample, chains: Chains) -> None:
        self._sample = sample
        self._kept = chains
        self.is_sparse = not isinstance(sample.cells, DenseCells)

    def sweep_leads(self) -> bool:
        """Whether the sweep goes first, judged without reading the cells."""
        sample = self._sample
        if not sample.chains:
            return self.is_sparse
        long = self._variables > _LONG_CHAIN * (len(sample.chains) + len(self._kept.plain))
        return long or not self._expands()

    def suits_bitsets(self) -> bool:
        """Whether the bitset search should be in the race."""
        sample = self._sample
        packed = not self.is_sparse and not sample.chains
        if not (packed or self._expands()) or self._variables > _LONG_CHAIN * self._chains:
            return False
        thin = self._zeros * _CELLS_A_ZERO < sample.rows * sample.variables
        return not thin or bool(sample.chains) or sample.variables <= _FEW_VARIABLES

    def suits_sweep(self) -> bool:
        """Whether the sweep should be in the race."""
        sample = self._sample
        if self._variables >= _SHORT_CHAIN * self._chains:
            return sample.rows * self._chains <= _SWEEP_ZEROS
        return self._zeros <= min(_FEW_ZEROS * sample.rows, _SWEEP_ZEROS)

    def suits_grid(self) -> bool:
        """Whether the local search and the band search, which share a grid, are worth one."""
        sample = self._sample
        if self.is_sparse or not (sample.chains or self._variables >= _SHORT_CHAIN * self._chains):
            return False
        digits = 1 if len(set(sample.weights or ())) <= 2 else len(sample.weight_planes)
        return sample.rows * self._chains * digits <= _GRID_CELLS

    def probing_steps(self) -> int:
        """How long the local search needs to come near the best rule."""
        steps = 1 + self._sample.rows * self._chains // _CELLS_A_PROBING_STEP
        return min(steps, _MOST_PROBING_STEPS)

    def suits_maxsat(self) -> bool:
        """Whether RC2 should be in the race."""
        few = self._zeros <= min(_FEW_ZEROS * self._sample.rows, _CLAUSE_ZEROS)
        return few and not self._sample.chains

    def may_be_graph(self) -> bool:
        """Whether it is worth looking for a graph in the rows."""
        few = self._zeros <= 2 * self._sample.rows and not self._sample.chains
        return few and (self.is_sparse or self._zeros <= _CLAUSE_ZEROS)

    def _expands(self) -> bool:
        """Whether a bitset for each variable is affordable."""
        return (self._sample.rows + 1024) * self._sample.variables <= _EXPANDED_CELLS

    @cached_property
    def _zeros(self) -> int:
        return self._sample.cells.count_zeros()

    @property
    def _variables(self) -> int:
        """Those that are not dropped."""
        sample = self._sample
        if self.is_sparse:
            return sample.variables
        return sum(chain.length for chain in sample.chains.values()) + len(self._kept.plain)

    @property
    def _chains(self) -> int:
        sample = self._sample
        return sample.variables if self.is_sparse else len(sample.chains) + len(self._kept.runs)
