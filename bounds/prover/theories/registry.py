"""The theories, in the order in which they are asked."""

from bounds.prover.theories import arrays, instances, symbols

THEORIES = (symbols.THEORY, instances.THEORY, arrays.THEORY)
